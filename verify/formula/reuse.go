package formula

import (
	"slices"
	"sync"
	"sync/atomic"

	"specverify/bignum"
	"specverify/bignum/num"
)

// keptSetUps is how many set-ups one site remembers.
const keptSetUps = 32

// setUps lists the latest first. A list is never changed, so reading it needs no lock.
type setUps struct {
	adding sync.Mutex
	recent atomic.Pointer[[]*setUp]
}

func (s *setUps) list() []*setUp {
	if list := s.recent.Load(); list != nil {
		return *list
	}
	return nil
}

func (s *setUps) find(a num.Arith, keys []num.Number) *setUp {
	for _, u := range s.list() {
		if u.a == a && slices.EqualFunc(u.keys, keys, sameScalar) {
			return u
		}
	}
	return nil
}

// add returns the set-up that is there by now, or else a new one.
func (s *setUps) add(a num.Arith, keys []num.Number) *setUp {
	s.adding.Lock()
	defer s.adding.Unlock()
	u, older := s.find(a, keys), s.list()
	if u == nil {
		u = &setUp{a: a, keys: slices.Clone(keys)}
		s.recent.Store(new(append([]*setUp{u}, older[:min(len(older), keptSetUps-1)]...)))
	}
	return u
}

type setUp struct {
	a     num.Arith
	keys  []num.Number
	once  sync.Once
	value num.Number
}

// reuse returns build(c.a, value of key), which is shared between calls with the
// same value. If key is not a scalar that changes less often than the call, ok is
// false and the function should do without. That is known from the formula and
// its scope, never from earlier calls, so results do not depend on their order.
func reuse[T any](c *call, key arg[num.Number], build func(a num.Arith, key num.Number) T) (value T, ok bool) {
	return reuseAll(c, func(a num.Arith) T { return build(a, key.of(c)) }, key)
}

// reuseAll is reuse for a set-up that depends on several arguments, and on no others.
func reuseAll[T any](c *call, build func(a num.Arith) T, keys ...arg[num.Number]) (value T, ok bool) {
	s, a, xs := c.site, c.a, make([]num.Number, 0, 8)
	for i, key := range keys {
		if xs = append(xs, key.of(c)); s.levels[slices.Index(s.names, key.name)] >= s.level || !sameScalar(xs[i], xs[i]) {
			return value, false
		}
	}
	u := s.setUps.find(a, xs)
	if u == nil {
		u = s.setUps.add(a, xs)
	}
	u.once.Do(func() { u.value = box(build(a)) })
	return unbox[T](u.value), true
}

// sameScalar reports whether x and y are the same fraction or the same finite real ball.
func sameScalar(x, y num.Number) bool {
	switch x := x.(type) {
	case num.Exact:
		y, ok := y.(num.Exact)
		return ok && x.Cmp(y) == 0
	case bignum.Ball:
		y, ok := y.(bignum.Ball)
		return ok && x.IsFinite() && x.Contains(y) && y.Contains(x)
	}
	return false
}
