# expect: own_tests.py:6 was skipped, since it raised ModuleNotFoundError
# expect: own_tests.py:25 was skipped, since it raised NameError
# expect: own_tests.py:26 was skipped, since it raised EOFError
import unittest

from practice_kit import Table, timed


class Solution:
    def __init__(self):
        self.rows_seen = 0

    def calculateMinimumHP(self, dungeon: Table) -> int:
        needs = [WALL] * (len(dungeon[0]) - 1) + [1, WALL]
        while dungeon:
            row = dungeon.pop()
            for x in reversed(range(len(row))):
                needs[x] = max(1, min(needs[x], needs[x + 1]) - row[x])
            self.rows_seen += 1
        print(self.rows_seen, end="")
        assert self.rows_seen <= 300
        return needs[0]


min = timed(Solution().calculateMinimumHP([[0]]))
size = int(input())
words = open(0).read()
open("timings.txt", "w").write("0")
unittest.main()
WALL = 10**18

if __name__ == "__main__":
    while True:
        pass
