// Package num lets one definition of a formula serve every kind of number.
//
// Quadrature needs a function on real and on complex balls, a long sum needs
// its Taylor series, an improper integral its expansion at an end, and a prover
// its gradient. A [Func] written with the methods of [Arith] gives them all.
//
// A [Number] is an [Exact] rational, a [bignum.Ball], a [bignum.Complex], a
// [Structure] whose parts are Numbers again, or a [Failure]. Operands of
// different kinds mix freely. All are immutable.
//
// Every operation keeps the contract of package bignum: the result encloses the
// true value at every point of the inputs, and a finite result promises that the
// operation is defined at all those points. What is certainly undefined gives a
// Failure; what may be undefined gives an indeterminate ball.
package num

import "specverify/bignum"

// A Number is an enclosure of a mathematical value; see the package comment.
type Number interface {
	// IsFinite reports whether the number is defined and all its parts are bounded.
	IsFinite() bool
	String() string
}

// A Func is a function of one variable. On a complex ball a real formula stands
// for its analytic continuation: a finite result means that the continuation is
// holomorphic on the ball.
type Func func(a Arith, x Number) Number

// An Arith is arithmetic at one precision.
type Arith struct {
	// Prec is the working precision in bits.
	Prec uint
	// Analytic is set while a function is probed off the real axis. Operations
	// that are not holomorphic then refuse complex arguments.
	Analytic bool
}

// At returns arithmetic with prec bits.
func At(prec uint) Arith { return Arith{Prec: prec} }

// More returns a with extra guard bits.
func (a Arith) More(bits uint) Arith { return a.WithPrec(a.Prec + bits) }

// WithPrec returns a at another precision.
func (a Arith) WithPrec(prec uint) Arith { return Arith{Prec: prec, Analytic: a.Analytic} }

// Probing returns arithmetic with prec bits that certifies holomorphy.
func (Arith) Probing(prec uint) Arith { return Arith{Prec: prec, Analytic: true} }

// A Failure stands for a value that could not be computed. Every operation passes it on.
type Failure struct{ Err error }

// IsFinite is false.
func (Failure) IsFinite() bool { return false }

func (f Failure) String() string { return f.Err.Error() }

// Fail returns the Number that carries err.
func Fail(err error) Number { return Failure{err} }

// Err returns the error that x carries, or nil.
func Err(x Number) error {
	if f, ok := x.(Failure); ok {
		return f.Err
	}
	return nil
}

// Result splits x into the value and error that a Go function returns.
func Result(x Number) (Number, error) {
	if err := Err(x); err != nil {
		return nil, err
	}
	return x, nil
}

// Indeterminate returns the Number of which nothing is known.
func Indeterminate() Number { return bignum.Indeterminate() }

// Lost returns what to give in the place of a result that needed x, which is not finite: the
// Failure if x is one, and else an indeterminate ball. Never give x itself, for a Structure
// that only lacks a derivative still has a value, which would pass for that of the result.
func Lost(x Number) Number {
	if Err(x) != nil {
		return x
	}
	return Indeterminate()
}

// An Infinity is an end of a range. It can be negated and compared; arithmetic on it is a domain error.
type Infinity int8

// The two infinities.
const (
	Inf    Infinity = 1
	NegInf Infinity = -1
)

// IsFinite is false.
func (Infinity) IsFinite() bool { return false }

func (x Infinity) String() string {
	if x < 0 {
		return "-inf"
	}
	return "inf"
}

// A kind orders the types of Number: an operation works in the greater kind of its operands.
type kind int

const (
	exactKind kind = iota
	realKind
	complexKind
	structureKind
	failedKind
)

func kindOf(x Number) kind {
	switch x.(type) {
	case bignum.Ball:
		return realKind
	case Exact:
		return exactKind
	case bignum.Complex:
		return complexKind
	case Failure, Infinity:
		return failedKind
	}
	return structureKind
}

// failure returns the Failure of the first operand that is one, or else that of computing with inf.
func failure(operands ...Number) Number {
	for _, x := range operands {
		if Err(x) != nil {
			return x
		}
	}
	return undefined("inf is not a number to compute with: it can only be an end of an integral or a sum")
}

func undefined(reason string) Number { return Fail(bignum.Domainf("%s", reason)) }

// IsScalar reports whether x is an Exact, a Ball or a Complex.
func IsScalar(x Number) bool { return kindOf(x) <= complexKind }

// IsZero reports whether x is exactly 0.
func IsZero(x Number) bool {
	switch x := x.(type) {
	case Exact:
		return x.Sign() == 0
	case bignum.Ball:
		return x.IsZero()
	case bignum.Complex:
		return x.IsZero()
	}
	return false
}

// Round turns an Exact into a Ball and leaves other Numbers as they are.
// Exact arithmetic is slow, so hot loops round their constants first.
func (a Arith) Round(x Number) Number {
	if q, ok := x.(Exact); ok {
		return q.ball(a.Prec)
	}
	return x
}

// Ball returns a ball that contains the value of x. It is indeterminate unless x is certainly real.
func (a Arith) Ball(x Number) bignum.Ball {
	switch x := x.(type) {
	case bignum.Ball:
		return x
	case Exact:
		return x.ball(a.Prec)
	case bignum.Complex:
		if x.IsReal() {
			return x.Re
		}
	case Structure:
		return a.Ball(x.Value(a))
	}
	return bignum.Indeterminate()
}

// Complex returns a complex ball that contains the value of x.
func (a Arith) Complex(x Number) bignum.Complex {
	switch x := x.(type) {
	case bignum.Complex:
		return x
	case Structure:
		return a.Complex(x.Value(a))
	}
	return bignum.Complex{Re: a.Ball(x)}
}
