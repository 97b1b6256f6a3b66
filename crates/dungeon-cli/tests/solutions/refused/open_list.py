# expect: SyntaxError
class Solution:
    def calculateMinimumHP(self, dungeon:
        return 1
