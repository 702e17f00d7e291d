package prove_test

import (
	"testing"

	"specverify/verify/prove"
)

func BenchmarkProve(b *testing.B) {
	for name, text := range map[string]string{
		"log-convex":   "symzeta(alpha, tau) * symzeta(alpha, tau, deriv=2) > symzeta(alpha, tau, deriv=1)^2; alpha=1.2..4; tau=0.1..0.5",
		"overlearning": "circle.limit_optimal(tau, nu, kappa) > 1; tau=0.05..0.5; nu=1.2..1.8; kappa=1..3",
		"ridge":        "wishart.eta_eff(eta, nu, n) > eta; eta=0..1; nu=1.2..3; n=10..100",
		"diagonal":     "gamma((x + y)/2)^2 <= gamma(x)*gamma(y); x=1..3; y=1..3",
	} {
		b.Run(name, func(b *testing.B) {
			p := problem(b, text)
			for b.Loop() {
				result, _ := prove.Prove(b.Context(), p)
				b.ReportMetric(float64(result.Boxes), "boxes")
			}
		})
	}
}
