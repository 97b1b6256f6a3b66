# expect: The solution said 5.
CAP = 10**18


def calculateMinimumHP(dungeon):
    needs = [inf] * (len(dungeon[0]) - 1) + [1, inf]
    for row in reversed(dungeon):
        for x in reversed(range(len(row))):
            needs[x] = max(1, min(needs[x], needs[x + 1]) - row[x])
    return min(needs[0], CAP)


CAP = calculateMinimumHP([[-4]])
