// Go's own clock ticks only every 0.5 to 16 ms on Windows, so the performance counter replaces it.
package main

import (
	harnesssyscall "syscall"
	harnesstime "time"
	harnessunsafe "unsafe"
)

func init() {
	kernel := harnesssyscall.NewLazyDLL("kernel32.dll")
	counter := kernel.NewProc("QueryPerformanceCounter")
	frequency := kernel.NewProc("QueryPerformanceFrequency")
	var ticks, ticksPerSecond int64
	// Neither call can fail on any version of Windows that Go runs on.
	frequency.Call(uintptr(harnessunsafe.Pointer(&ticksPerSecond)))
	harnessClock = func() harnesstime.Duration {
		harnesssyscall.SyscallN(counter.Addr(), uintptr(harnessunsafe.Pointer(&ticks)))
		return harnesstime.Duration(float64(ticks) * 1e9 / float64(ticksPerSecond))
	}
}
