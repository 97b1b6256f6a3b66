class Solution(object):
    def calculateMinimumHP(self, dungeon):
        return 0


class Solution(object):
    def calculateMinimumHP(self, dungeon):
        needs = [sys.maxint] * (len(dungeon[0]) - 1) + [1]
        for row in dungeon[::-1]:
            for x in xrange(len(row) - 1, -1, -1):
                needs[x] = max(min(needs[x : x + 2]) - row[x], 1)
        return needs[0]
