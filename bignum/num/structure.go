package num

import (
	"sync/atomic"

	"specverify/bignum"
)

// A Level names the variable of a Structure. Structures nest by level: the
// parts of one belong to lower levels, so a derivative inside a derivative
// never confuses the two variables.
type Level uint64

var lastLevel atomic.Uint64

// NewLevel returns a level above all earlier ones.
func NewLevel() Level { return Level(lastLevel.Add(1)) }

// A Structure describes a function of a variable of its own, such as a Taylor
// series, and depends linearly on its parts. Users call the methods of [Arith],
// which pass only operands of the same or a lower level and never a Failure.
type Structure interface {
	Number
	Level() Level
	// Value encloses the values of the function by a Number of a lower level.
	Value(a Arith) Number
	// Sign returns 1 or -1 if the real part certainly has that sign.
	Sign(a Arith) (int, bool)
	// Map applies f to each part.
	Map(f func(part Number) Number) Number
	Add(a Arith, y Number) Number
	Mul(a Arith, y Number) Number
	// Compose returns f^(j)(x)/j! for j < n, where x is the Structure.
	Compose(a Arith, f Taylor, n int) []Number
}

// An Elementary Structure has its own way, faster or more general than Compose,
// for powers, exponentials and logarithms.
type Elementary interface {
	Structure
	// Pow takes a real scalar y.
	Pow(a Arith, y Number) Number
	Exp(a Arith) Number
	Expm1(a Arith) Number
	Log(a Arith) Number
	Log1p(a Arith) Number
}

// An Asymptotic Structure describes a function as its variable nears a limit,
// where the function may tend to a pole or to infinity.
type Asymptotic interface {
	Structure
	// Bounded reports whether the function is certainly bounded.
	Bounded() bool
	// Vanishes reports whether it certainly tends to 0.
	Vanishes() bool
	// Plain reports whether all parts are real scalars.
	Plain() bool
}

// An Integer Structure stands for integers of one parity, so a negative number has powers along it.
type Integer interface {
	Structure
	// Parity returns the Number that takes those integer values, and -1 to their power.
	Parity() (value, sign Number)
}

// A Periodic Structure may keep the sine and cosine of an unbounded value as they are.
type Periodic interface {
	Structure
	SinCos(a Arith) (sin, cos Number, ok bool)
}

// Unbounded reports whether x, or its value, is an expansion that may be unbounded.
func Unbounded(x Number) bool {
	e, ok := expansionOf(x)
	return ok && !e.Bounded()
}

// Vanishes reports whether x, or its value, is an expansion that tends to 0.
func Vanishes(x Number) bool {
	e, ok := expansionOf(x)
	return ok && e.Vanishes()
}

// expansionOf looks through Taylor series and the like for an expansion.
func expansionOf(x Number) (Asymptotic, bool) {
	for kindOf(x) == structureKind {
		if e, ok := x.(Asymptotic); ok {
			return e, true
		}
		x = x.(Structure).Value(At(64))
	}
	return nil, false
}

// plain reports whether x is an expansion of a real function with no other
// variable. Only then may a ball stand for a factor that oscillates or jumps.
func plain(x Number) bool {
	e, ok := x.(Asymptotic)
	return ok && e.Plain()
}

// LevelOf returns the level of a Structure, and 0 for any other Number.
func LevelOf(x Number) Level {
	if kindOf(x) != structureKind {
		return 0
	}
	return x.(Structure).Level()
}

func outermost(x, y Number) (outer Structure, other Number) {
	if LevelOf(x) < LevelOf(y) {
		x, y = y, x
	}
	return x.(Structure), y
}

// Map returns x with f applied to each of its scalar leaves.
func Map(x Number, f func(leaf Number) Number) Number {
	switch kindOf(x) {
	case failedKind:
		return x
	case structureKind:
		return x.(Structure).Map(func(part Number) Number { return Map(part, f) })
	default:
		return f(x)
	}
}

// IsComplex reports whether any leaf of x is a complex ball.
func IsComplex(x Number) bool {
	if k := kindOf(x); k != structureKind {
		return k == complexKind
	}
	found := false
	Map(x, func(leaf Number) Number {
		found = found || kindOf(leaf) == complexKind
		return leaf
	})
	return found
}

// Norm bounds the magnitude of every leaf of x.
func Norm(x Number) bignum.Mag { return largest(x, magnitude) }

// Radius bounds the radius of every leaf of x.
func Radius(x Number) bignum.Mag {
	return largest(x, func(leaf Number) bignum.Mag {
		switch leaf := leaf.(type) {
		case bignum.Ball:
			return leaf.Rad()
		case bignum.Complex:
			return leaf.Rad()
		}
		return bignum.Mag{}
	})
}

func magnitude(leaf Number) bignum.Mag {
	if z, ok := leaf.(bignum.Complex); ok {
		return z.AbsUpper()
	}
	return At(64).Ball(leaf).AbsUpper()
}

func largest(x Number, size func(leaf Number) bignum.Mag) bignum.Mag {
	if !x.IsFinite() {
		return bignum.MagInf()
	}
	if IsScalar(x) {
		return size(x)
	}
	var bound bignum.Mag
	Map(x, func(leaf Number) Number {
		bound = bound.Max(size(leaf))
		return leaf
	})
	return bound
}

// Noise returns a Number of the shape of bound whose leaves are centred on 0,
// with radius factor·|leaf|. An error bound that is linear in a function holds
// for each part of a Structure, and this is how it is added to one.
func Noise(bound Number, factor bignum.Mag, isComplex bool) Number {
	if kindOf(bound) == failedKind {
		return Indeterminate()
	}
	return Map(bound, func(leaf Number) Number {
		if !leaf.IsFinite() {
			return Indeterminate()
		}
		ball := bignum.Ball{}.Widen(magnitude(leaf).MulUp(factor))
		if isComplex {
			return bignum.Complex{Re: ball, Im: ball}
		}
		return ball
	})
}
