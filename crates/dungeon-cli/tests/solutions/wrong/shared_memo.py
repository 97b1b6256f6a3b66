# expect: right in a new process
# expect: a class attribute
class Solution:
    memo = {}

    def calculateMinimumHP(self, dungeon, y=0, x=0):
        if (y, x) not in self.memo:
            steps = [(b, a) for b, a in [(y + 1, x), (y, x + 1)] if dungeon[b:] and dungeon[0][a:]]
            onward = min((self.calculateMinimumHP(dungeon, *step) for step in steps), default=1)
            self.memo[y, x] = max(1, onward - dungeon[y][x])
        return self.memo[y, x]
