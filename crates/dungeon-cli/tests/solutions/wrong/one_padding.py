# expect: The solution said 1.
# expect: Its output on this grid ends:\n    needs [1, 1
# expect: `one-padding`
def calculateMinimumHP(dungeon):
    needs = [1] * (len(dungeon[0]) + 1)
    for row in reversed(dungeon):
        for x in reversed(range(len(row))):
            needs[x] = max(1, min(needs[x], needs[x + 1]) - row[x])
    print("needs", needs)
    return needs[0]
