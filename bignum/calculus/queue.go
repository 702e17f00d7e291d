package calculus

import "slices"

// A queue hands out its largest item first, and among equals the newest, so
// that a search that cannot tell its items apart goes depth first and fails soon.
type queue[T any] struct {
	items   []T
	compare func(x, y T) int
}

func (q *queue[T]) push(item T) {
	at, _ := slices.BinarySearchFunc(q.items, item, func(old, item T) int {
		if q.compare(old, item) > 0 {
			return 1
		}
		return -1
	})
	q.items = slices.Insert(q.items, at, item)
}

func (q *queue[T]) pop() (item T, ok bool) {
	last := len(q.items) - 1
	if last < 0 {
		return item, false
	}
	item, q.items = q.items[last], q.items[:last]
	return item, true
}
