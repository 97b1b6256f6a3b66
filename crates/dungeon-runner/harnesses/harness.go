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

// A harnessCopier gives a copy of the cells. It uses the same memory each time and allocates
// nothing, even if the solution has changed or reordered the last copy's rows.
type harnessCopier func() [][]int

func harnessNewCopier(cells [][]int32) harnessCopier {
	rows := make([][]int, len(cells))
	for row := range cells {
		rows[row] = make([]int, len(cells[row]))
	}
	grid := make([][]int, len(cells))
	return func() [][]int {
		for row := range cells {
			grid[row] = rows[row]
			for col, cell := range cells[row] {
				grid[row][col] = int(cell)
			}
		}
		return grid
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
		freshGrid := harnessNewCopier(cells)
		grid := freshGrid()
		start := harnessClock()
		health := harnessSolve(grid)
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
			harnessfmt.Println("\n@dungeon memory", harnessWeigh(harnessNewCopier(cells)))
		}
		harnessRun(cells, first, second)
	}
}
