// As pasted from a page that indents its code.
    func calculateMinimumHP(dungeon [][]int) int {
        cols := len(dungeon[0])
        needs := make([]int, cols+1)
        for col := range needs {
            needs[col] = 1 << 60
        }
        needs[cols-1] = 1
        for row := len(dungeon) - 1; row >= 0; row-- {
            for col := cols - 1; col >= 0; col-- {
                needs[col] = max(1, min(needs[col], needs[col+1])-dungeon[row][col])
            }
        }
        return needs[0]
    }
