// Package asymptotics defines what the models of learning curves share: the
// spectral profiles of learning algorithms, and the spectra they act on.
// Its subpackages hold one model each.
//
// Equation numbers are those of Velikanov, Panov and Yarotsky, "Generalization
// error of spectral algorithms" (arXiv:2403.11696).
package asymptotics

import (
	"cmp"
	"math/big"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A Profile is the function h of a spectral algorithm (7): the share of the
// target that it learns along an eigenvector of the kernel matrix.
type Profile interface {
	// At returns h(λ) and the residual 1 - h(λ), each without cancellation where the profile allows.
	At(a num.Arith, lambda num.Number) (h, residual num.Number)
	// Validate checks the parameters.
	Validate(a num.Arith) error
}

var one = num.Int(1)

// KRR is kernel ridge regression, h = λ/(λ+η). The ridge may be negative.
type KRR struct{ Eta num.Number }

// At implements Profile.
func (p KRR) At(a num.Arith, lambda num.Number) (h, residual num.Number) {
	if num.IsZero(p.Eta) && a.Inv(lambda).IsFinite() {
		return Interpolation{}.At(a, lambda)
	}
	shifted := a.Add(lambda, p.Eta)
	if num.IsZero(shifted) {
		pole := num.Fail(bignum.Domainf("krr has a pole at the eigenvalue %s, which is -eta", Describe(lambda)))
		return pole, pole
	}
	inverse := a.Inv(shifted)
	return a.Mul(lambda, inverse), a.Mul(p.Eta, inverse)
}

// Validate implements Profile.
func (p KRR) Validate(a num.Arith) error { return requireNumber(a, "eta", p.Eta) }

// GF is gradient flow stopped at a time t >= 0, h = 1 - exp(-tλ).
type GF struct{ Time num.Number }

// At implements Profile.
func (p GF) At(a num.Arith, lambda num.Number) (h, residual num.Number) {
	return fromLogResidual(a, a.Neg(a.Mul(p.Time, lambda)))
}

// Validate implements Profile.
func (p GF) Validate(a num.Arith) error { return Require(a, "t", p.Time, AtLeast, 0) }

// fromLogResidual returns 1 - e^x and e^x. The one nearer 0 is computed, and the other follows without cancellation.
func fromLogResidual(a num.Arith, x num.Number) (h, residual num.Number) {
	if size := a.Complex(x).AbsUpper(); size.Cmp(bignum.MagPow2(0)) <= 0 {
		h = a.Neg(a.Expm1(x))
		return h, a.Sub(one, h)
	}
	residual = a.Exp(x)
	return a.Sub(one, residual), residual
}

// Cutoff keeps the eigenvalues λ >= Threshold and drops the others. Where a tie
// cannot be decided, h is the whole of [0, 1].
type Cutoff struct{ Threshold num.Number }

// At implements Profile.
func (p Cutoff) At(a num.Arith, lambda num.Number) (h, residual num.Number) {
	gap := a.Sub(lambda, p.Threshold)
	sign, certain := a.SignOf(gap)
	ball, isBall := gap.(bignum.Ball)
	switch {
	case certain && sign < 0:
		return num.Exact{}, one
	case certain, isBall && ball.IsNonNegative():
		return one, num.Exact{}
	}
	// The product is 0 wherever a function with a jump is finite, and has no derivatives.
	h = a.Add(a.Mul(a.Sign(gap), num.Exact{}), a.Hull(num.Exact{}, one))
	return h, h
}

// Validate implements Profile.
func (p Cutoff) Validate(a num.Arith) error { return requireNumber(a, "threshold", p.Threshold) }

// Interpolation fits the data exactly: h = 1.
type Interpolation struct{}

// At implements Profile.
func (Interpolation) At(a num.Arith, lambda num.Number) (h, residual num.Number) {
	residual = a.Mul(lambda, num.Exact{}) // 0, unless λ is undefined
	return a.Sub(one, residual), residual
}

// Validate implements Profile.
func (Interpolation) Validate(num.Arith) error { return nil }

// Optimal stands for the minimiser of the loss functional that receives it.
type Optimal struct{}

// At fails: the optimal profile has no values apart from a model.
func (Optimal) At(num.Arith, num.Number) (h, residual num.Number) {
	h = num.Fail(bignum.Domainf("optimal has no values of its own: it is the minimiser of the loss that receives it"))
	return h, h
}

// Validate implements Profile.
func (Optimal) Validate(num.Arith) error { return nil }

// Custom is the profile given by any function h.
type Custom struct{ H num.Func }

// At implements Profile.
func (p Custom) At(a num.Arith, lambda num.Number) (h, residual num.Number) {
	h = p.H(a, lambda)
	return h, a.Sub(one, h)
}

// Validate implements Profile.
func (p Custom) Validate(num.Arith) error {
	if p.H == nil {
		return bignum.Domainf("the profile has no function")
	}
	return nil
}

func requireNumber(a num.Arith, name string, x num.Number) error {
	if x == nil {
		return bignum.Domainf("%s is missing", name)
	}
	return num.Err(a.Add(x, one))
}

// MaxStepBits limits the steps of GD and HeavyBall to 2^MaxStepBits, about 1e1233.
const MaxStepBits = 4096

func requireSteps(a num.Arith, steps *big.Int) error {
	if steps == nil {
		return bignum.Domainf("steps is missing")
	}
	var tooMany error
	if steps.BitLen() > MaxStepBits {
		tooMany = bignum.Domainf("steps is beyond the limit of 2^%d", MaxStepBits)
	}
	return cmp.Or(Require(a, "steps", num.FromBigInt(steps), AtLeast, 0), tooMany)
}
