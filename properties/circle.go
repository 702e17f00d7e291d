package properties

import (
	"context"
	"errors"
	"fmt"

	"specverify/asymptotics"
	"specverify/asymptotics/circle"
	"specverify/asymptotics/nmno"
	"specverify/bignum/num"
	"specverify/verify/formula"
)

// profileChoices are profiles that change their behaviour near the eigenvalue y.
var profileChoices = []string{
	"krr(y)", "gf(1/y)", "interpolation", "cutoff(y)", "gd(0.01, floor(1/y))", "heavyball(0.01, 0.9, floor(1/y))",
	"krr(-y/pi)", "x -> x^2/(x^2 + y^2)", "x -> min(1, x/y)",
}

func circleProperties() []Property {
	nu, kappa, sigma2, scale := Real("nu", "1.05", "6"), Real("kappa", "0.01", "12"), Real("sigma2", "0", "3"), Real("scale", "1", "3")
	alpha, tau, k, n := Real("alpha", "1.001", "30"), Real("tau", "0.001", "0.999"), Integer("k", -300, 300), Integer("n", 1, 100)
	y, h := Magnitude("y", -6, 0), OneOf("h", profileChoices...)
	const loss = "circle.loss(h, nu, kappa, n, sigma2, scale)"
	return []Property{
		Holds("circle.log-convexity",
			"symzeta(alpha, tau, deriv=1)^2 < symzeta(alpha, tau) * symzeta(alpha, tau, deriv=2)", Real("alpha", "1.001", "8"), tau),
		Holds("circle.overlearning-sign",
			"sign(kappa + 1 - nu) <= sign(kappa + 1 - nu) * circle.limit_optimal(tau, nu, kappa)", nu, kappa, tau),
		Holds("circle.overlearning-sign-finite",
			"sign(kappa + 1 - nu) <= sign(kappa + 1 - nu) * circle.optimal(k, nu, kappa, n)", nu, kappa, k, n),
		Equal("circle.deformation-refines", "circle.deformation(alpha, k, n)",
			"circle.deformation(alpha, k, 2*n) + circle.deformation(alpha, k + n, 2*n)", alpha, k, n),
		Equal("circle.limit-optimal", "circle.limit_optimal(tau, nu, kappa)",
			"symzeta(nu + kappa + 1, tau) * symzeta(nu, tau) / (symzeta(kappa + 1, tau) * symzeta(2*nu, tau))", nu, kappa, tau),
		Encloses("circle.limit-optimal-balls", "circle.limit_optimal(tau, nu, kappa)", nu, kappa, tau),
		Encloses("circle.optimal-balls", "circle.optimal(k, nu, kappa, n, sigma2, scale)", nu, kappa, k, n, sigma2, scale),
		MeanValue("circle.loss-slope", "circle.loss(h, 1.5, kappa, n, sigma2)", kappa, Integer("n", 1, 20), sigma2, Real("y", "0.5", "2"),
			OneOf("h", "krr(y)", "gf(y)", "cutoff(y)", "optimal")).Costly(2),
		MeanValue("circle.long-loss-slope", "circle.loss(krr(0.001), 1.5, kappa, 10000)", Real("kappa", "0.5", "2")).Costly(40),
		MeanValue("circle.limit-optimal-slope", "circle.limit_optimal(tau, nu, kappa)", nu, kappa, tau).Costly(2),
		MeanValue("circle.kink-slope", "circle.loss(x -> min(1, x/y), 1.5, 1, n)", Integer("n", 3, 20), Real("y", "1", "2")),
		Equal("circle.nothing-learned", "circle.loss(gf(0), nu, kappa, n, sigma2)", "zeta(kappa + 1) - 1/2",
			nu, kappa, Integer("n", 1, 1e15), sigma2).Costly(10),
		Holds("circle.optimum", "circle.loss(optimal, nu, kappa, n, sigma2, scale) <= "+loss, nu, kappa, n, sigma2, scale, y, h).Costly(4),
		longSum("circle.long-sum", loss, func(ctx context.Context, s Sample, h asymptotics.Profile, directTerms int) (num.Number, error) {
			return circle.Model{
				Nu: s.Number("nu"), Kappa: s.Number("kappa"), N: s.Number("n"), Sigma2: s.Number("sigma2"), Scale: s.Number("scale"),
				DirectTerms: directTerms,
			}.Loss(ctx, s.Arith(), h)
		}, nu, kappa, sigma2, scale),
	}
}

func nmnoProperties() []Property {
	nu, kappa, sigma2 := Real("nu", "1.05", "6"), Real("kappa", "0.01", "12"), Real("sigma2", "0.01", "3")
	y, h := Magnitude("y", -6, 0), OneOf("h", profileChoices...)
	t, tuned := Magnitude("t", -2, 2), OneOf("h", "gf(t)", "cutoff(t)")
	const loss = "nmno.loss(h, nu, kappa, n, sigma2, discrete)"
	return []Property{
		Holds("nmno.optimum", "nmno.loss(optimal, nu, kappa, n, sigma2, discrete) <= "+loss,
			nu, kappa, Integer("n", 1, 1e9), sigma2, y, h).Costly(10),
		Holds("nmno.optimal-constant", "nmno.constant(optimal, nu, kappa, sigma2) < nmno.constant(h, nu, kappa, sigma2)",
			nu, kappa, sigma2, t, tuned),
		Equal("nmno.optimal-ridge", "nmno.constant(optimal, nu, nu - 1, sigma2)", "nmno.constant(krr(sigma2), nu, nu - 1, sigma2)", nu, sigma2),
		Encloses("nmno.constant-balls", "nmno.constant(h, nu, kappa, sigma2)", nu, kappa, sigma2, t, tuned),
		longSum("nmno.long-sum", loss, func(ctx context.Context, s Sample, h asymptotics.Profile, directTerms int) (num.Number, error) {
			return nmno.Model{
				Spectrum: asymptotics.Discrete{Nu: s.Number("nu"), Kappa: s.Number("kappa")}, N: s.Number("n"), Sigma2: s.Number("sigma2"),
				DirectTerms: directTerms,
			}.Loss(ctx, s.Arith(), h)
		}, nu, kappa, sigma2),
	}
}

// longSum returns the property that a loss by Euler-Maclaurin, forced on short runs too, overlaps its
// sum term by term. It adds the variables n, y and h.
func longSum(name, text string, loss func(ctx context.Context, s Sample, h asymptotics.Profile, directTerms int) (num.Number, error), vars ...Var) Property {
	const mostTerms = 2000
	return Custom(name, text, func(ctx context.Context, s Sample) error {
		scope, args := s.scope()
		profile, err := formula.CompileAs[asymptotics.Profile]("h", scope)
		if err != nil {
			return err
		}
		a := s.Arith()
		h, err := profile.Eval(ctx, a, args)
		if err != nil {
			return err
		}
		long, longErr := loss(ctx, s, h, 4)
		direct, directErr := loss(ctx, s, h, mostTerms)
		if err := errors.Join(longErr, directErr); err != nil {
			return err
		}
		if x, y := a.Ball(long), a.Ball(direct); !x.Overlaps(y) || x.AccurateBits() < min(y.AccurateBits(), int(a.Prec))-24 {
			return fmt.Errorf("Euler-Maclaurin gives %v, and the direct sum %v", long, direct)
		}
		return nil
	}, append(vars, Integer("n", 200, mostTerms), Magnitude("y", -6, 0), OneOf("h", append(profileChoices, "optimal")...))...).Costly(10)
}
