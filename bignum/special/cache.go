package special

import (
	"slices"
	"sync"
)

// A growingCache holds one table for each key and lengthens it on demand. An entry
// must depend only on its key and index, so that results do not depend on the order of calls.
type growingCache[K comparable, T any] struct {
	mu     sync.RWMutex
	tables map[K][]T
}

// get returns at least count entries; entries(from, to) computes missing ones.
func (c *growingCache[K, T]) get(key K, count int, entries func(from, to int) []T) []T {
	c.mu.RLock()
	table := c.tables[key]
	c.mu.RUnlock()
	if len(table) >= count {
		return table
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tables == nil {
		c.tables = map[K][]T{}
	}
	table = c.tables[key]
	if have := len(table); have < count {
		table = slices.Concat(table, entries(have, max(count, have+have/2)))
		c.tables[key] = table
	}
	return table
}
