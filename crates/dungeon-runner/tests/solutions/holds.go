var (
	inData = &[50_000]byte{}
	onHeap = make([]byte, 49_000)
	held   []byte
)

func inPlace(dungeon [][]int, litters bool) int {
	need := 1
	for row := len(dungeon) - 1; row >= 0; row-- {
		if litters {
			held = make([]byte, 4000)
		}
		for col := len(dungeon[row]) - 1; col >= 0; col-- {
			if row+1 < len(dungeon) {
				need = min(need, dungeon[row+1][col])
			}
			need = max(1, need-dungeon[row][col])
			dungeon[row][col] = need
		}
		need = 1 << 30
	}
	return dungeon[0][0]
}

func dive(dungeon [][]int, depth int) int {
	if depth == 0 {
		return inPlace(dungeon, false)
	}
	return dive(dungeon, depth-1)
}

func calculateMinimumHP(dungeon [][]int) int {
	way := dungeon[0][0]
	inData[0], onHeap[0] = 1, 1
	if way == -301 {
		held = make([]byte, 40_000)
	}
	if way == -303 {
		return dive(dungeon, 4000)
	}
	return inPlace(dungeon, way == -302)
}
