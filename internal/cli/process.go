package cli

import (
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
)

// PrepareProcess makes the settings that belong to the whole process, and so not to Main.
func PrepareProcess() {
	// A closed pipe becomes a write error with a message, not a silent death.
	signal.Ignore(syscall.SIGPIPE)
	widenStdin()
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
}

// paceCollector sets GOGC after each collection, since no one value fits. One
// chart should never be collected. Held text can be large but costs the collector
// nothing, so it gets little room for garbage; large parsed trees get about the usual amount.
func paceCollector() {
	const (
		mostPercent  = 400
		leastGarbage = 9 << 20
		smallHeap    = 16 << 20
	)
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	var adjust func(struct{})
	afterNextCollection := func() { runtime.AddCleanup(new(*int), adjust, struct{}{}) }
	adjust = func(struct{}) {
		metrics.Read(samples)
		live, scanned := samples[0].Value.Uint64(), samples[1].Value.Uint64()
		garbage := max(leastGarbage, min(scanned, live)-min(scanned, live, smallHeap), live/5)
		debug.SetGCPercent(int(min(100*garbage/max(live, 1), mostPercent)))
		afterNextCollection()
	}
	debug.SetGCPercent(mostPercent)
	afterNextCollection()
}
