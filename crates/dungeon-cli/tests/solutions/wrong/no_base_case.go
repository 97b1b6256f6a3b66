// expect: fatal error: stack overflow\nVerdict: crashed
func calculateMinimumHP(dungeon [][]int) int {
	return calculateMinimumHP(dungeon) + 1
}
