package ladder

import (
	"math/big"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

// Terms sets up a model at the precision of a. The result gives the loss of one mode under a profile, as an
// analytic function of the mode's place.
type Terms func(a num.Arith) func(asymptotics.Profile) num.Func

const (
	slackBits    = 16 // the overestimate that package calculus absorbs without help
	maxExtraBits = 1 << 13
)

// Budget returns the arithmetic and the options with which to sum or integrate the terms of the
// profile h up to last, for a result of the precision of a.
//
// A user's profile gives 1 - h only by subtraction. Where h is near 1 that loses digits, and on a wide
// ball it loses everything: bounds on the terms then exceed the whole loss by a power of N. So both are
// sampled, and the work gets that many more bits, with a tolerance that asks for no more than before.
// The samples only choose parameters.
func Budget(a num.Arith, h asymptotics.Profile, terms Terms, last *big.Int) (num.Arith, calculus.Options) {
	if _, custom := h.(asymptotics.Custom); !custom || last.BitLen() < 10 {
		return a, calculus.Options{}
	}
	rough := a.WithPrec(64)
	term := terms(rough)(h)
	bound := largestShare(last, func(x bignum.Mag) bignum.Mag {
		if wide := term(rough, x.Ball().Widen(x.Scale(-3))); wide.IsFinite() {
			return num.Norm(wide)
		}
		return bignum.Mag{}
	})
	// A first pass sees only the terms that survive the subtraction. The second sees all that are larger.
	var total bignum.Mag
	var extra uint
	for range 2 {
		fine := rough.More(extra)
		term := terms(fine)(h)
		total = largestShare(last, func(x bignum.Mag) bignum.Mag { return fine.Ball(term(fine, x.Ball())).AbsLower() })
		if total.IsZero() || bound.Cmp(total.Scale(slackBits)) <= 0 {
			return a, calculus.Options{}
		}
		extra = uint(min(bound.Log2()-total.Log2(), maxExtraBits))
	}
	return a.More(extra), calculus.Options{Tolerance: total.Scale(-int64(a.Prec))}
}

// largestShare estimates the sum of size up to last by the largest x·size(x) at powers of 2.
func largestShare(last *big.Int, size func(x bignum.Mag) bignum.Mag) (share bignum.Mag) {
	for bits, stride := int64(last.BitLen()-1), int64(last.BitLen()/64+2); bits > 0; bits -= stride {
		x := bignum.MagPow2(bits)
		share = share.Max(size(x).MulUp(x))
	}
	return share
}
