package pipeline

import (
	"fmt"
	"iter"
	"runtime"
)

// inOrder works on the inputs on all cores, and yields the results in the
// inputs' order. It stops at the first error.
func inOrder[In, Out any](inputs iter.Seq2[In, error], work func(In) (Out, error)) iter.Seq2[Out, error] {
	type task struct {
		input  In
		output Out
		err    error
		done   chan struct{}
	}
	return func(yield func(Out, error) bool) {
		workers := runtime.GOMAXPROCS(0)
		// The queues bound the memory in flight, and let the other workers go on past one slow task.
		todo, ordered, stop := make(chan *task, 8*workers), make(chan *task, 8*workers), make(chan struct{})
		defer close(stop)
		go func() {
			defer close(ordered)
			defer close(todo)
			for input, err := range inputs {
				t := &task{input: input, err: err, done: make(chan struct{})}
				select {
				case ordered <- t:
					todo <- t
				case <-stop:
					return
				}
			}
		}()
		for range workers {
			go func() {
				for t := range todo {
					if t.err == nil && !isClosed(stop) {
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
		}
	}
}

func isClosed(channel <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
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
