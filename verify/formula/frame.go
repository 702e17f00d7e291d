package formula

import (
	"context"
	"math/bits"
	"sync"
	"sync/atomic"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A level says how often a value changes. Above rowLevel come the variables of
// the functions x -> EXPR, one level for each that is inside another.
type level int

const (
	constantLevel level = iota
	slowLevel           // parameters that keep their value over many rows
	rowLevel            // other parameters
	maxLevel      level = 64
)

// A levelSet holds the levels of the variables that a value depends on.
type levelSet uint64

func only(l level) levelSet     { return 1 << (l - 1) }
func (s levelSet) level() level { return level(bits.Len64(uint64(s))) }

// A frame holds the variables of one evaluation of a formula (the root) or of a function's body.
type frame struct {
	ctx    context.Context
	a      num.Arith
	parent *frame
	level  level
	args   []num.Number // in the root
	x      num.Number   // in a body
	memos  []memo
	branch branch // in the root
	mode   mode
}

// A mode is a way to evaluate a formula.
type mode uint8

const (
	enclosing mode = iota
	strict         // an unbounded value is a failure, so that it has a place
	symbolic       // nothing is rounded; see Formula.Expand
)

// at returns the frame that holds the variables of level l.
func (f *frame) at(l level) *frame {
	for f.level > max(l, rowLevel) {
		f = f.parent
	}
	return f
}

// A code computes a value. A failure is a num.Failure that has its place.
type code func(f *frame, a num.Arith) num.Number

// mark gives a failure of the operation at s its place.
func (s span) mark(f *frame, x num.Number) num.Number {
	switch y := x.(type) {
	case num.Failure:
		return num.Fail(s.locate(y.Err))
	case bignum.Ball, bignum.Complex:
		if f.mode == strict && !x.IsFinite() {
			return num.Fail(s.locate(bignum.Imprecisef("cannot tell this from a pole, a cut or the edge of a domain")))
		}
	}
	return x
}

// A memo remembers the value of one subexpression at each precision. That value
// depends on the key alone, so it does not matter which call comes first.
type memo struct {
	latest    atomic.Pointer[memoEntry]
	computing sync.Mutex
}

type memoKey struct {
	prec uint
	mode mode
}

type memoEntry struct {
	memoKey
	value num.Number
	older *memoEntry
}

func (m *memo) find(key memoKey) num.Number {
	for entry := m.latest.Load(); entry != nil; entry = entry.older {
		if entry.memoKey == key {
			return entry.value
		}
	}
	return nil
}

// value returns what run gives in the frame home(), with at least the precision of f and of a.
func (m *memo) value(f *frame, a num.Arith, home func(prec uint) *frame, run code) num.Number {
	const step = 64
	key := memoKey{f.a.Prec, f.mode}
	if a.Prec > key.prec {
		key.prec = (a.Prec + step - 1) / step * step
	}
	if value := m.find(key); value != nil {
		return value
	}
	m.computing.Lock()
	defer m.computing.Unlock()
	value := m.find(key)
	if value == nil {
		where := home(key.prec)
		if value = run(where, where.a.WithPrec(key.prec)); f.ctx.Err() == nil {
			m.latest.Store(&memoEntry{key, value, m.latest.Load()})
		}
	}
	return value
}

// A binder is what the compiler knows of a frame.
type binder struct {
	variable string
	timesPi  bool  // the name stands for π times the variable
	origin   *expr // or for this plus the variable
	kind     kind
	memos    int
}

func (b *binder) isSubstituted() bool { return b.timesPi || b.origin != nil }

func (b *binder) newMemos() []memo {
	if b.memos == 0 {
		return nil
	}
	return make([]memo, b.memos)
}

// rootFrame starts an evaluation.
func (b *binder) rootFrame(ctx context.Context, a num.Arith, args []num.Number, m mode) *frame {
	return &frame{ctx: ctx, a: a, level: rowLevel, args: args, memos: b.newMemos(), mode: m}
}

// hoist makes e be computed once for each value of the variables it depends on.
// It is then computed in their frame, so it is no part of a probe off the real
// axis in a variable that it does not contain.
func (c *compiler) hoist(e *expr) {
	if e.trivial {
		return
	}
	e.trivial = true
	run, l, root := e.run, e.uses.level(), c.binders[0]
	if l == constantLevel && !e.holdsFrame {
		m := new(memo)
		e.run = func(f *frame, a num.Arith) num.Number {
			f = f.at(rowLevel)
			return m.value(f, a, func(prec uint) *frame { return root.rootFrame(f.ctx, num.At(prec), nil, f.mode) }, run)
		}
		return
	}
	owner := c.binders[max(l, rowLevel)-rowLevel]
	slot := owner.memos
	owner.memos++
	e.run = func(f *frame, a num.Arith) num.Number {
		f = f.at(l)
		return f.memos[slot].value(f, a, func(uint) *frame { return f }, run)
	}
}
