# expect: syntax.py", line 3
class Solution:
    def calculateMinimumHP(self, dungeon)
        return 1
