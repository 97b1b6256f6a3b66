# expect: no_base_case.py", line 6
# expect: RecursionError
class Solution:
    @cache
    def need(self, y):
        return self.need(y + 1)

    def calculateMinimumHP(self, dungeon):
        return self.need(0)
