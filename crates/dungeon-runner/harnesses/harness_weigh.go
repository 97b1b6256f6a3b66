// The memory of a Go solution has three parts. Its global variables are listed by the compiler.
// Its stack is painted before a call, and searched afterwards. Its heap is sampled: one goroutine
// repeats the call, while another stops it at random moments and collects the garbage.
package main

import (
	harnessfmt "fmt"
	harnessrand "math/rand"
	harnessos "os"
	harnessexec "os/exec"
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
	harnessGCPercent  = 10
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

var harnessSamples [96]int

// This file's name sorts before the solution's, so these are set before the solution's variables.
var (
	harnessBallast       []byte
	harnessBeforeLoading = harnessLiveBytes()
)

// harnessLiveBytes collects the garbage and returns what is left, plus a constant.
//
// By the time that the heap's size can be read, the solution has gone on allocating. The
// collector's next goal stays put, and is the live heap plus harnessGCPercent. The ballast, which
// is never touched, keeps that goal above the collector's minimums.
func harnessLiveBytes() int {
	if len(harnessos.Args) == 1 {
		// Only a process that will be weighed gets an argument.
		return 0
	}
	if harnessBallast == nil {
		harnessBallast = make([]byte, 128<<20)
		harnessdebug.SetGCPercent(harnessGCPercent)
	}
	harnessruntime.GC()
	return int(harnessStats().NextGC * 100 / (100 + harnessGCPercent))
}

func harnessStats() (stats harnessruntime.MemStats) {
	harnessruntime.ReadMemStats(&stats)
	return stats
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

// harnessOneCall returns the stack that a call uses, and all that it allocates.
func harnessOneCall(grid harnessGrid) (stack, allocated int) {
	var here byte
	const depth = harnessUnpaintedBytes + harnessPaintedBytes
	area := (*[harnessPaintedBytes]byte)(harnessunsafe.Add(harnessunsafe.Pointer(&here), -depth))
	before := harnessStats().TotalAlloc
	for at := range area {
		area[at] = harnessPaint
	}
	// This starts a new time slice, since an interruption would leave its mark on the stack.
	harnessruntime.Gosched()
	grid.solve()
	untouched := 0
	for untouched < len(area) && area[untouched] == harnessPaint {
		untouched++
	}
	return len(area) - untouched, int(harnessStats().TotalAlloc - before)
}

// harnessSample repeats the call, and returns the most live bytes that it was seen with.
func harnessSample(grid harnessGrid) int {
	var calls, isEnough int32
	done := make(chan bool)
	go func() {
		defer harnessReportPanic()
		for harnessatomic.LoadInt32(&isEnough) == 0 {
			grid.restore()
			grid.solve()
			harnessatomic.AddInt32(&calls, 1)
		}
		done <- true
	}()
	// The samples are spread ever more widely, until they span a whole call.
	for pause := 2 * harnesstime.Millisecond; ; pause *= 2 {
		for sample := range harnessSamples {
			harnesstime.Sleep(harnesstime.Duration(harnessrand.Int63n(int64(pause))))
			harnessSamples[sample] = harnessLiveBytes()
		}
		if harnessatomic.LoadInt32(&calls) >= 2 {
			break
		}
	}
	harnessatomic.StoreInt32(&isEnough, 1)
	<-done
	harnesssort.Ints(harnessSamples[:])
	return harnessSamples[len(harnessSamples)-1-harnessOutliers]
}

// harnessStartThreads leaves the runtime with spare threads, since starting one takes 2 kB of heap.
func harnessStartThreads() {
	for thread := 0; thread < 16; thread++ {
		go func() {
			harnessruntime.LockOSThread()
			harnesstime.Sleep(20 * harnesstime.Millisecond)
			harnessruntime.UnlockOSThread()
		}()
	}
	harnesstime.Sleep(40 * harnesstime.Millisecond)
}

// harnessWeigh returns the message about a call's memory. The solution's variables took `loaded`
// bytes of the heap.
func harnessWeigh(grid harnessGrid, loaded int) string {
	harnessStartThreads()
	harnessGrowStack(harnessPaintedBytes)
	// What the runtime keeps in pools goes only at the second collection.
	harnessLiveBytes()
	before := harnessLiveBytes()
	stack, allocated := harnessOneCall(grid)
	if stack == harnessPaintedBytes {
		return "unweighed its stack is deeper than 12 MB"
	}
	// The runtime's own records grow as it collects, so the samples are compared with what is alive
	// after them. That leaves out what a call keeps in global variables.
	kept := harnessLiveBytes() - before
	heap := harnessAtLeastZero(kept + harnessSample(grid) - harnessLiveBytes())
	harnessruntime.KeepAlive(grid)
	margin := harnessStrayBytes + heap/10
	// A sample may include what the call before left behind, so one call's total is its limit.
	if heap >= allocated {
		heap = allocated
		margin = harnessStrayBytes
	}
	globals, err := harnessGlobalBytes()
	if err != nil {
		return harnessfmt.Sprint("unweighed `go list` failed: ", err)
	}
	return harnessfmt.Sprint("memory ", heap+stack, harnessAtLeastZero(loaded+globals), margin)
}

// harnessAtLeastZero stands in for `max`, which old versions lack and a solution may redefine.
func harnessAtLeastZero(bytes int) int {
	if bytes < 0 {
		return 0
	}
	return bytes
}
