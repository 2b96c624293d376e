package cli

import (
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
)

// PrepareProcess makes the settings that belong to the whole process, and so not to Main.
func PrepareProcess() {
	// A closed pipe becomes a write error with a message, not a silent death.
	signal.Ignore(syscall.SIGPIPE)
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
}

// paceCollector allows a fixed amount of garbage on a small heap, so that one
// chart is never collected, and a small share on a large one, which is mostly
// held output. GOGC alone can only do one or the other.
func paceCollector() {
	const percent, headroom = 25, 20 << 20
	debug.SetGCPercent(percent)
	// Its pages are never touched, so it counts for the collector but takes no memory.
	ballast := make([]byte, headroom*100/percent)
	go func() {
		<-make(chan struct{})
		runtime.KeepAlive(ballast)
	}()
}
