package pipeline

import (
	"context"
	"fmt"
	"iter"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// bytesInFlight keeps large documents, whose trees are many times their size, from being worked on at once.
const bytesInFlight = 8 << 20

// inOrder works on the inputs on all cores, and yields the results in the
// inputs' order. It stops at the first error.
func inOrder[In, Out any](inputs iter.Seq2[In, error], size func(In) int, work func(In) (Out, error)) iter.Seq2[Out, error] {
	type task struct {
		input  In
		weight int64
		output Out
		err    error
		done   chan struct{}
	}
	return func(yield func(Out, error) bool) {
		workers := runtime.GOMAXPROCS(0)
		// The queues let the other workers go on past one slow task.
		todo, ordered, room := make(chan *task, 8*workers), make(chan *task, 8*workers), semaphore.NewWeighted(bytesInFlight)
		running, stop := context.WithCancel(context.Background())
		defer stop()
		go func() {
			defer close(ordered)
			defer close(todo)
			for input, err := range inputs {
				t := &task{input: input, weight: int64(min(size(input), bytesInFlight)), err: err, done: make(chan struct{})}
				if room.Acquire(running, t.weight) != nil {
					return
				}
				select {
				case ordered <- t:
					todo <- t
				case <-running.Done():
					return
				}
			}
		}()
		for range workers {
			go func() {
				for t := range todo {
					if t.err == nil && running.Err() == nil {
						t.output, t.err = withoutPanic(work, t.input)
					}
					close(t.done)
				}
			}()
		}
		for t := range ordered {
			<-t.done
			if !yield(t.output, t.err) || t.err != nil {
				return
			}
			room.Release(t.weight)
		}
	}
}

// withoutPanic keeps a bug in a worker from ending the program that uses the library.
func withoutPanic[In, Out any](work func(In) (Out, error), input In) (output Out, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	return work(input)
}
