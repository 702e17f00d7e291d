package formula

import (
	"slices"
	"sync"

	"specverify/bignum"
	"specverify/bignum/num"
)

// keptSetUps is how many set-ups one site remembers.
const keptSetUps = 32

type setUps struct {
	mu     sync.Mutex
	recent []*setUp
}

type setUp struct {
	a     num.Arith
	keys  []num.Number
	value func() num.Number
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
	s, a, xs := c.site, c.a, make([]num.Number, len(keys))
	for i, key := range keys {
		if xs[i] = key.of(c); s.levels[slices.Index(s.names, key.name)] >= s.level || !sameScalar(xs[i], xs[i]) {
			return value, false
		}
	}
	s.setUps.mu.Lock()
	recent := s.setUps.recent
	i := slices.IndexFunc(recent, func(u *setUp) bool { return u.a == a && slices.EqualFunc(u.keys, xs, sameScalar) })
	if i < 0 {
		fresh := &setUp{a, xs, sync.OnceValue(func() num.Number { return box(build(a)) })}
		i, recent = 0, append([]*setUp{fresh}, recent[:min(len(recent), keptSetUps-1)]...)
		s.setUps.recent = recent
	}
	s.setUps.mu.Unlock()
	return unbox[T](recent[i].value()), true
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
