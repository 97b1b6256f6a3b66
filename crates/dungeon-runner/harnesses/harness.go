// Serves a Go solution, by the protocol in this crate's README. It shares the solution's package,
// so each of its names and imports starts with "harness".
package main

import (
	harnessbufio "bufio"
	harnessbinary "encoding/binary"
	harnessfmt "fmt"
	harnessos "os"
	harnessregexp "regexp"
	harnessdebug "runtime/debug"
	harnesstime "time"
)

var harnessStart = harnesstime.Now()

// harnessClock tells the time since some fixed moment. Windows replaces it.
var harnessClock = func() harnesstime.Duration { return harnesstime.Since(harnessStart) }

// harnessGrid is a copy of the cells. The solution gets `given`, and may change or reorder it.
type harnessGrid struct {
	cells       [][]int32
	rows, given [][]int
}

func harnessCopy(cells [][]int32) harnessGrid {
	grid := harnessGrid{cells, make([][]int, len(cells)), make([][]int, len(cells))}
	for row := range cells {
		grid.rows[row] = make([]int, len(cells[row]))
	}
	grid.restore()
	return grid
}

// restore undoes whatever a call did to the grid, and allocates nothing.
func (grid harnessGrid) restore() {
	for row, cells := range grid.cells {
		grid.given[row] = grid.rows[row]
		for col, cell := range cells {
			grid.given[row][col] = int(cell)
		}
	}
}

// The solution's arrays stay out of the caller's frame.
//
//go:noinline
func harnessSolve(grid [][]int) float64 {
	return float64(DUNGEON_CALL)
}

// harnessRun makes so many calls, and says how they went.
func harnessRun(cells [][]int32, first, calls int) {
	var taken harnesstime.Duration
	var answers []byte
	for call := 0; call < calls; call++ {
		cells[0][0] = int32(first + call)
		grid := harnessCopy(cells)
		start := harnessClock()
		health := harnessSolve(grid.given)
		taken += harnessClock() - start
		answers = append(answers, harnessfmt.Sprintf("\t%.17g", health)...)
	}
	harnessfmt.Printf("\n@dungeon answers %d%s\n", taken, answers)
}

// harnessReportPanic is deferred. It prints a panic with the solution's own last few frames.
func harnessReportPanic() {
	if cause := recover(); cause != nil {
		harnessfmt.Println("panic:", cause)
		own := harnessregexp.MustCompile(`submitted\.go:\d+`)
		for _, frame := range own.FindAll(harnessdebug.Stack(), 4) {
			harnessfmt.Printf("    at %s\n", frame)
		}
		harnessfmt.Println("\n@dungeon threw")
	}
}

func main() {
	defer harnessReportPanic()
	// Endless recursion would otherwise fill a gigabyte before it failed.
	harnessdebug.SetMaxStack(128 << 20)
	harnessfmt.Println("\n@dungeon ready")
	requests := harnessbufio.NewReader(harnessos.Stdin)
	var cells [][]int32
	var kind string
	var first, second int
	for {
		if _, err := harnessfmt.Fscanln(requests, &kind, &first, &second); err != nil {
			return
		}
		if kind == "grid" {
			cells = make([][]int32, first)
			for row := range cells {
				cells[row] = make([]int32, second)
				// Go names the machine's own byte order only from version 1.21. If the cells are
				// cut short, no request follows them.
				harnessbinary.Read(requests, harnessbinary.LittleEndian, cells[row])
			}
			continue
		}
		if kind == "weigh" {
			harnessfmt.Println("\n@dungeon memory", harnessWeigh(harnessCopy(cells)))
		}
		harnessRun(cells, first, second)
	}
}
