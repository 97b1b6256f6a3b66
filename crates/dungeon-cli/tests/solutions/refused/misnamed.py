# expect: def calculateMinimumHP(self, dungeon)
class Solution:
    def minimum_hp(self, dungeon):
        return 1
