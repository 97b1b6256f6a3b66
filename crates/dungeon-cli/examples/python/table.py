"""Keeps the need of every cell."""

import math


class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        rows, cols = len(dungeon), len(dungeon[0])
        needs = [[math.inf] * (cols + 1) for _ in range(rows + 1)]
        needs[rows][cols - 1] = 1
        for row in reversed(range(rows)):
            for col in reversed(range(cols)):
                onward = min(needs[row + 1][col], needs[row][col + 1])
                needs[row][col] = max(1, onward - dungeon[row][col])
        return int(needs[0][0])
