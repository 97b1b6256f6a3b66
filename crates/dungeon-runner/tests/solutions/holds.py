import fractions

SET_ASIDE = bytearray(100_000)


def leave_cycle():
    cycle = [bytearray(4000)]
    cycle.append(cycle)


def in_place(dungeon, litters):
    below = None
    for cells in reversed(dungeon):
        if litters:
            leave_cycle()
        need = inf if below else 1
        for col in reversed(range(len(cells))):
            need = cells[col] = max(1, min(need, below[col] if below else inf) - cells[col])
        below = cells
    return need


def dive(dungeon, depth):
    return dive(dungeon, depth - 1) if depth else in_place(dungeon, False)


def calculateMinimumHP(dungeon):
    import unittest

    way = dungeon[0][0]
    block = bytearray(40_000 if way == -301 else 0)
    return dive(dungeon, 4000) if way == -303 else in_place(dungeon, way == -302)
