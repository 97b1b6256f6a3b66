// The memory of a Go solution has three parts. Its global variables are listed by the compiler.
// Its stack is painted before a call, and searched afterwards. Its heap is sampled: one goroutine
// repeats the call, while another stops it at random moments and collects the garbage. Go's
// memory profile records every allocation here, and so tells the solution's from all others.
package main

import (
	harnessfmt "fmt"
	harnessrand "math/rand"
	harnessos "os"
	harnessexec "os/exec"
	harnesspath "path"
	harnessregexp "regexp"
	harnessruntime "runtime"
	harnessdebug "runtime/debug"
	harnesssort "sort"
	harnessstrconv "strconv"
	harnessatomic "sync/atomic"
	harnesstime "time"
	harnessunsafe "unsafe"
)

const (
	harnessSamples    = 96
	harnessStrayBytes = 500

	// So many of the largest samples are dropped. The collector has to guess which values in an
	// interrupted frame are pointers, and now and then it keeps some garbage.
	harnessOutliers = 3

	harnessPaint        = 0xa5
	harnessPaintedBytes = 12 << 20

	// The top of the stack is not painted or counted. The harness's own frames lie there, and so do
	// the allocator's, whose depth varies from call to call.
	harnessUnpaintedBytes = 800
)

// This file's name sorts before the solution's, so this runs before the solution's variables are set.
var _ = harnessSetProfile()

// harnessSetProfile has every allocation recorded if this process will be weighed, which an
// argument says, and none if it will be timed. Go 1.19 ignores GODEBUG's setting for this.
func harnessSetProfile() int {
	harnessruntime.MemProfileRate = 0
	if len(harnessos.Args) > 1 {
		harnessruntime.MemProfileRate = 1
	}
	return harnessruntime.MemProfileRate
}

// harnessHeap collects the garbage. It returns how much of the solution's heap is left, and how
// much the solution has ever allocated.
func harnessHeap() (alive, allocated int) {
	harnessruntime.GC()
	var records []harnessruntime.MemProfileRecord
	for count, fits := 0, false; !fits; {
		records = make([]harnessruntime.MemProfileRecord, 2*count)
		count, fits = harnessruntime.MemProfile(records, true)
	}
	for _, record := range records {
		if harnessIsOwn(record.Stack()) {
			alive += int(record.InUseBytes())
			allocated += int(record.AllocBytes)
		}
	}
	return alive, allocated
}

// harnessIsOwn tells whether any of these return addresses is in the solution's file.
func harnessIsOwn(stack []uintptr) bool {
	for _, address := range stack {
		file, _ := harnessruntime.FuncForPC(address - 1).FileLine(address - 1)
		if harnesspath.Base(file) == "submitted.go" {
			return true
		}
	}
	return false
}

// harnessGlobalBytes adds up the sizes of the package's data in the compiler's listing.
func harnessGlobalBytes() (int, error) {
	list := harnessexec.Command("go", "list", "-export", "-gcflags=-S",
		"harness.go", "harness_weigh.go", "submitted.go")
	listing, err := list.CombinedOutput()
	data := harnessregexp.MustCompile(` S(?:NOPTR)?(?:BSS|DATA) .*size=(\d+)`)
	total := 0
	for _, found := range data.FindAllSubmatch(listing, -1) {
		size, _ := harnessstrconv.Atoi(string(found[1]))
		total += size
	}
	return total, err
}

// harnessGrowStack makes room for the paint. Go would otherwise move the stack as it grew.
//
//go:noinline
func harnessGrowStack(bytes int) byte {
	var frame [1 << 16]byte
	if bytes > 0 {
		frame[bytes%len(frame)] = harnessGrowStack(bytes - len(frame))
	}
	return frame[0]
}

// harnessStack returns the bytes of stack that a call uses.
func harnessStack(freshGrid harnessCopier) int {
	// The profiler's frames would count too.
	harnessruntime.MemProfileRate = 0
	harnessGrowStack(harnessPaintedBytes)
	grid := freshGrid()
	var here byte
	const depth = harnessUnpaintedBytes + harnessPaintedBytes
	area := (*[harnessPaintedBytes]byte)(harnessunsafe.Add(harnessunsafe.Pointer(&here), -depth))
	for at := range area {
		area[at] = harnessPaint
	}
	// This starts a new time slice, since an interruption would leave its mark on the stack.
	harnessruntime.Gosched()
	harnessSolve(grid)
	untouched := 0
	for untouched < len(area) && area[untouched] == harnessPaint {
		untouched++
	}
	return len(area) - untouched
}

// harnessSample repeats the call, and returns the most live bytes that it was seen with.
func harnessSample(freshGrid harnessCopier) int {
	// If the solution set off collections, the runtime's records of them would count as its own.
	usual := harnessdebug.SetGCPercent(-1)
	defer harnessdebug.SetGCPercent(usual)
	var calls int32
	most := make(chan int, 1)
	go func() {
		samples := make([]int, harnessSamples)
		// The samples are spread ever more widely, until they span a whole call.
		for pause := 2 * harnesstime.Millisecond; ; pause *= 2 {
			for sample := range samples {
				harnesstime.Sleep(harnesstime.Duration(harnessrand.Int63n(int64(pause))))
				samples[sample], _ = harnessHeap()
			}
			if harnessatomic.LoadInt32(&calls) >= 2 {
				break
			}
		}
		harnesssort.Ints(samples)
		most <- samples[harnessSamples-1-harnessOutliers]
	}()
	for len(most) == 0 {
		harnessSolve(freshGrid())
		harnessatomic.AddInt32(&calls, 1)
	}
	return <-most
}

// harnessWeigh returns the text of the message `memory`.
func harnessWeigh(freshGrid harnessCopier) string {
	loaded, before := harnessHeap()
	harnessSolve(freshGrid())
	_, after := harnessHeap()
	allocated := after - before

	heap := harnessSample(freshGrid) - loaded
	if heap < 0 {
		// The call has freed some of what the file set aside.
		heap = 0
	}
	margin := harnessStrayBytes + heap/10
	// A sample may include what the call before left behind, so one call's total is its limit.
	if heap >= allocated {
		heap = allocated
		margin = harnessStrayBytes
	}
	stack := harnessStack(freshGrid)
	if stack == harnessPaintedBytes {
		return "its stack is deeper than 12 MB"
	}
	globals, err := harnessGlobalBytes()
	if err != nil {
		return harnessfmt.Sprint("`go list` failed: ", err)
	}
	return harnessfmt.Sprint(heap+stack, loaded+globals, margin)
}
