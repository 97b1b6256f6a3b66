"""Overwrites each cell of the dungeon with its need."""


class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        last_row, last_col = len(dungeon) - 1, len(dungeon[0]) - 1
        for row in range(last_row, -1, -1):
            for col in range(last_col, -1, -1):
                if row < last_row and col < last_col:
                    onward = min(dungeon[row + 1][col], dungeon[row][col + 1])
                elif row < last_row:
                    onward = dungeon[row + 1][col]
                elif col < last_col:
                    onward = dungeon[row][col + 1]
                else:
                    onward = 1
                dungeon[row][col] = max(1, onward - dungeon[row][col])
        return dungeon[0][0]
