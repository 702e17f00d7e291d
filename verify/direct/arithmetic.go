// Package direct computes learning curves straight from their definitions, with
// explicit matrices, in math/big and github.com/ALTree/bigfloat.
//
// It shares no code and no derivation with the rest of the module, so that it can
// disagree with it. It bounds no error: agreement is numerical evidence, not proof.
// All functions are safe for concurrent use.
package direct

import (
	"math"
	"math/big"
	"sync"

	"github.com/ALTree/bigfloat"
)

// piCache guards bigfloat's cache of pi, which grows without synchronisation.
// Its first contents serve all calls well below 1024 bits; these only read it.
var piCache sync.RWMutex

// readOnlyPrec is such a precision. Exp works at up to twice its argument's
// precision, and Pow and Log add guard bits.
const readOnlyPrec = 256

func guardPi(prec uint) (release func()) {
	if prec <= readOnlyPrec {
		piCache.RLock()
		return piCache.RUnlock
	}
	piCache.Lock()
	return piCache.Unlock
}

// Exp returns e^x at the precision of x.
func Exp(x *big.Float) *big.Float {
	defer guardPi(x.Prec())()
	return bigfloat.Exp(x)
}

// Log returns the logarithm of a positive x, at the precision of x.
func Log(x *big.Float) *big.Float {
	defer guardPi(x.Prec())()
	return bigfloat.Log(x)
}

// Pow returns x^y for a positive x, at the precision of x.
func Pow(x, y *big.Float) *big.Float {
	defer guardPi(x.Prec())()
	return bigfloat.Pow(x, y)
}

// A precision is a number of bits; its methods return new numbers rounded to it.
type precision uint

func (p precision) zero() *big.Float               { return new(big.Float).SetPrec(uint(p)) }
func (p precision) int(n int) *big.Float           { return p.zero().SetInt64(int64(n)) }
func (p precision) rat(x *big.Rat) *big.Float      { return p.zero().SetRat(x) }
func (p precision) neg(x *big.Float) *big.Float    { return p.zero().Neg(x) }
func (p precision) add(x, y *big.Float) *big.Float { return p.zero().Add(x, y) }
func (p precision) sub(x, y *big.Float) *big.Float { return p.zero().Sub(x, y) }
func (p precision) mul(x, y *big.Float) *big.Float { return p.zero().Mul(x, y) }
func (p precision) quo(x, y *big.Float) *big.Float { return p.zero().Quo(x, y) }

func (p precision) negligible(term, sum *big.Float) bool {
	return term.Sign() == 0 || term.MantExp(nil) < sum.MantExp(nil)-int(p)
}

// sin sums the Taylor series, for |x| up to about pi.
func (p precision) sin(x *big.Float) *big.Float {
	sum, term, factor := x, x, p.neg(p.mul(x, x))
	for k := 2; !p.negligible(term, x); k += 2 {
		term = p.quo(p.mul(term, factor), p.int(k*(k+1)))
		sum = p.add(sum, term)
	}
	return sum
}

// pi iterates x + sin x, which triples the correct bits at each step.
func (p precision) pi() *big.Float {
	x := p.zero().SetFloat64(math.Pi)
	for bits := precision(50); bits < p; bits *= 3 {
		x = p.add(x, p.sin(x))
	}
	return x
}

// oneMinusExp returns 1 - e^-t for t > 0, by its series where the difference cancels.
func (p precision) oneMinusExp(t *big.Float) *big.Float {
	if t.Cmp(p.int(1)) > 0 {
		return p.sub(p.int(1), Exp(p.neg(t)))
	}
	sum, term := t, t
	for k := 2; !p.negligible(term, sum); k++ {
		term = p.quo(p.mul(term, t), p.int(-k))
		sum = p.add(sum, term)
	}
	return sum
}
