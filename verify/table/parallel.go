package table

import (
	"context"
	"iter"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Batches grow until one takes about batchTime, so that handing them over costs
// little and a slow row is still emitted as soon as it is done.
const (
	batchTime     = 2 * time.Millisecond
	largestBatch  = 512
	batchesPerJob = 16
)

type batch[In, Out any] struct {
	inputs  []In
	outputs []Out
	done    chan struct{}
}

// Map applies work to every input on the given number of goroutines, and passes
// the results to emit in the order of the inputs, one at a time. Memory does not
// grow with the number of inputs. It stops at emit's first error or when ctx ends.
func Map[In, Out any](ctx context.Context, jobs int, inputs iter.Seq[In], work func(context.Context, In) Out, emit func(Out) error) error {
	return MapBatches(ctx, jobs, inputs, work, func(outputs []Out) error {
		for _, out := range outputs {
			if err := emit(out); err != nil {
				return err
			}
		}
		return nil
	})
}

// MapBatches is like [Map], but emits together the results that were computed within a few milliseconds.
func MapBatches[In, Out any](ctx context.Context, jobs int, inputs iter.Seq[In], work func(context.Context, In) Out, emit func([]Out) error) error {
	jobs = max(1, jobs)
	group, ctx := errgroup.WithContext(ctx)
	// Both queues hold the same batches, so ordered is the only one that fills up.
	ordered := make(chan *batch[In, Out], jobs*batchesPerJob)
	waiting := make(chan *batch[In, Out], cap(ordered)+1)
	var size atomic.Int64
	size.Store(1)

	group.Go(func() error {
		defer close(ordered)
		defer close(waiting)
		for chunk := range chunks(inputs, &size) {
			b := &batch[In, Out]{inputs: chunk, done: make(chan struct{})}
			select {
			case ordered <- b:
				waiting <- b
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
		return nil
	})
	for range jobs {
		group.Go(func() error {
			for b := range waiting {
				size.Store(b.run(ctx, work))
			}
			return nil
		})
	}
	group.Go(func() error {
		for b := range ordered {
			<-b.done
			if err := emit(b.outputs); err != nil {
				return err
			}
			if len(b.outputs) < len(b.inputs) {
				return context.Cause(ctx)
			}
		}
		return nil
	})
	return group.Wait()
}

// run computes the outputs, dropping any that cancellation may have cut short,
// and returns a good size for later batches.
func (b *batch[In, Out]) run(ctx context.Context, work func(context.Context, In) Out) int64 {
	defer close(b.done)
	start := time.Now()
	b.outputs = make([]Out, 0, len(b.inputs))
	for _, in := range b.inputs {
		if ctx.Err() != nil {
			break
		}
		if out := work(ctx, in); ctx.Err() == nil {
			b.outputs = append(b.outputs, out)
		}
	}
	n := int64(len(b.inputs))
	return max(1, min(n*int64(batchTime)/int64(time.Since(start)+1), 4*n, largestBatch))
}

// chunks groups inputs into slices of the current size.
func chunks[In any](inputs iter.Seq[In], size *atomic.Int64) iter.Seq[[]In] {
	return func(yield func([]In) bool) {
		var chunk []In
		for in := range inputs {
			if chunk = append(chunk, in); int64(len(chunk)) < size.Load() {
				continue
			}
			if !yield(chunk) {
				return
			}
			chunk = make([]In, 0, size.Load())
		}
		if len(chunk) > 0 {
			yield(chunk)
		}
	}
}

// Indices yields from, from+1, ..., to-1.
func Indices(from, to int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for i := from; i < to; i++ {
			if !yield(i) {
				return
			}
		}
	}
}
