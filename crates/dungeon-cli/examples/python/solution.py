"""A solution as it is submitted to a judge."""

import math


class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        cols = len(dungeon[0])
        needs = [math.inf] * (cols + 1)
        needs[cols - 1] = 1
        for row in reversed(dungeon):
            for col in reversed(range(cols)):
                needs[col] = max(1, min(needs[col], needs[col + 1]) - row[col])
        return int(needs[0])
