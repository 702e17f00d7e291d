package asymptotics

import (
	"context"

	"specverify/bignum/calculus"
	"specverify/bignum/num"
)

// FlowPair returns the profile that a pair of gradient flows reaches, (55) to (58).
// One flow is dw/dt = -∇L(w). The other follows it with the control g, as
// du/dt = -(1 + g(t))·∇L(w), and ends at
//
//	h(λ) = λ·∫₀^∞ (1 + g(t))·exp(-λt) dt,  λ > 0.
//
// The profile can be used for as long as ctx lasts.
func FlowPair(ctx context.Context, g num.Func) Profile {
	return Custom{H: func(a num.Arith, lambda num.Number) num.Number {
		if err := Require(a, "the eigenvalue", lambda, Above, 0); err != nil {
			return num.Fail(err)
		}
		transform, err := calculus.Integral(ctx, a, func(a num.Arith, t num.Number) num.Number {
			return a.Mul(a.Add(one, g(a, t)), a.Exp(a.Neg(a.Mul(lambda, t))))
		}, num.Exact{}, num.Inf)
		if err != nil {
			return num.Fail(err)
		}
		return a.Mul(lambda, transform)
	}}
}
