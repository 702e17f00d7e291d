package prove

import (
	"context"
	"sync"
)

// A queue examines tasks on several goroutines, but records them first in, first out.
// Children join it when their parent is recorded, so the order is the same for any number of jobs.
type queue struct {
	examine func(task) outcome
	record  func(outcome) error
	budget  int // how many more tasks may start

	mutex   sync.Mutex
	entries []*entry // those not yet recorded
	started int      // how many of them, from the front, have started
	err     error
}

type entry struct {
	task    task
	outcome *outcome
}

// drain works from root until nothing is left, the budget is spent, record fails or ctx ends.
// It returns the tasks that were not recorded.
func (q *queue) drain(ctx context.Context, jobs int, root task) ([]task, error) {
	q.entries = []*entry{{task: root}}
	progress := sync.NewCond(&q.mutex)
	var workers sync.WaitGroup
	for range max(1, jobs) {
		workers.Go(func() { q.work(ctx, progress) })
	}
	workers.Wait()
	left := make([]task, len(q.entries))
	for i, e := range q.entries {
		left[i] = e.task
	}
	return left, q.err
}

func (q *queue) work(ctx context.Context, progress *sync.Cond) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for q.err == nil {
		switch {
		case q.budget > 0 && q.started < len(q.entries):
			q.step(ctx)
			progress.Broadcast()
		case q.started > 0:
			progress.Wait()
		default:
			return
		}
	}
}

// step examines the next task outside the lock, and records what is then done at the front.
func (q *queue) step(ctx context.Context) {
	e := q.entries[q.started]
	q.started, q.budget = q.started+1, q.budget-1
	q.mutex.Unlock()
	out := q.examine(e.task)
	q.mutex.Lock()
	if q.err == nil {
		e.outcome, q.err = &out, context.Cause(ctx) // an outcome that the end of ctx may have cut short is not recorded
	}
	for q.err == nil && q.started > 0 && q.entries[0].outcome != nil {
		first := q.entries[0].outcome
		q.entries[0] = nil
		q.entries, q.started, q.err = q.entries[1:], q.started-1, q.record(*first)
		for _, child := range first.children {
			q.entries = append(q.entries, &entry{task: child})
		}
	}
}
