"""Keeps one row of needs, and overwrites it for each row of the dungeon."""

import math


class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        cols = len(dungeon[0])
        needs = [math.inf] * (cols + 1)
        needs[cols - 1] = 1
        for cells in reversed(dungeon):
            for col in reversed(range(cols)):
                needs[col] = max(1, min(needs[col], needs[col + 1]) - cells[col])
        return int(needs[0])
