package lattice

import (
	"context"
	"math"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/special"
)

// A regime says which kernel limits the learning curve, by the sign of α_T - d - 2α_S.
type regime int

const (
	rough     regime = -1 // the teacher
	boundary  regime = 0
	saturated regime = 1 // the student
)

// smoothness returns α_T - d and 2α_S. A Gaussian counts as infinitely smooth.
func (m Model) smoothness(a num.Arith) (teacher, student num.Number, err error) {
	if err := m.validate(a, math.MaxInt32); err != nil {
		return nil, nil, err
	}
	teacher, student = num.Inf, num.Inf
	t, teacherIsMatern := matern(m.Teacher, m.D)
	if teacherIsMatern {
		teacher = a.Sub(t.Alpha, num.Int(int64(m.D)))
	}
	if s, ok := matern(m.Student, m.D); ok {
		student = a.Scale(s.Alpha, 1)
	} else if !teacherIsMatern {
		return nil, nil, bignum.Domainf("with two Gaussian kernels the loss falls faster than any power of n")
	}
	return teacher, student, nil
}

func (m Model) regime(a num.Arith) (regime, error) {
	teacher, student, err := m.smoothness(a)
	if err != nil {
		return 0, err
	}
	sign, ok := a.Compare(teacher, student)
	if !ok {
		return 0, bignum.Imprecisef("cannot tell whether the teacher's alpha - d equals twice the student's alpha")
	}
	return regime(sign), nil
}

// Exponent returns β = min(α_T - d, 2α_S)/d in loss ~ C·n^-β·(log n)^k.
func (m Model) Exponent(a num.Arith) (num.Number, error) {
	teacher, student, err := m.smoothness(a)
	if err != nil {
		return nil, err
	}
	return num.Result(a.Quo(a.Min(teacher, student), num.Int(int64(m.D))))
}

// LogPower returns k in loss ~ C·n^-β·(log n)^k: 1 if α_T - d = 2α_S, and otherwise 0.
func (m Model) LogPower(a num.Arith) (num.Number, error) {
	r, err := m.regime(a)
	if err != nil {
		return nil, err
	}
	if r == boundary {
		return one, nil
	}
	return zero, nil
}

// Constant returns C in loss ~ C·n^-β·(log n)^k, without ridge or noise.
//
// The loss is a Riemann sum over τ = q/m, whose integrand behaves like
// a_T·Λ·|τ|^(2α_S-α_T) at 0, where T ~ a_T·|k|^-α_T and Λ = E(α_S)² + E(2α_S).
// With a rough teacher that is integrable. On the boundary it gives a logarithm.
// Beyond, the frequencies near 0 take over.
func (m Model) Constant(ctx context.Context, a num.Arith) (num.Number, error) {
	if err := m.validate(a, MaxDimension); err != nil {
		return nil, err
	}
	a = a.More(guardBits)
	r, err := m.regime(a)
	if err != nil {
		return nil, err
	}
	teacher, student := transform(a, m.Teacher, m.D, one), transform(a, m.Student, m.D, one)
	alphaT, alphaS := a.Scale(teacher.order(a), 1), a.Scale(student.order(a), 1)
	d := num.Int(int64(m.D))
	var factor num.Number
	switch {
	case len(student.poles) == 0:
		// A Gaussian student gives each class to its lowest frequency: every alias is missed, and is mistaken for it.
		factor = a.Scale(a.Neg(cubePower(a, m.D, a.Neg(alphaT), num.Ratio(1, 2))), int64(m.D+1))
	case r == rough:
		factor, err = cell{m.D, alphaT, alphaS}.integral(ctx, a)
	case r == boundary:
		halfD := a.Scale(d, -1)
		factor = a.Quo(a.Pow(a.Pi(), halfD), special.Gamma(a, a.Add(halfD, one)))
	default:
		factor, err = headSum(ctx, a, m.D, teacher, student.poles[0])
	}
	if err != nil {
		return nil, err
	}
	if r != rough {
		sums, err := epstein(ctx, a, m.D, alphaS, a.Scale(alphaS, 1))
		if err != nil {
			return nil, err
		}
		factor = a.Mul(factor, a.Add(a.Sqr(sums[0]), sums[1]))
	}
	return num.Result(a.Mul(teacher.scale, factor))
}

// cubePower returns the integral of |τ|^e over [0, side]^d if e > -d. If e < -d
// it returns minus the integral over the rest of the positive orthant.
//
// In the pyramid whose greatest coordinate is r, τ = (r, r·u). So both are
// d·side^(d+e)/(d+e) times the mean of (1+|u|²)^-p over u in [0,1]^(d-1), with p = -e/2.
// That is d^-p·Σ (p)_n/n!·E[v^n], where v = Σ(1-u_i²)/d <= ρ = (d-1)/d.
//
// Error bound: term n is at most b_n = |(p)_n|·ρ^n/n!, and b_(k+1)/b_k <= r = ρ·max(1, (|p|+n)/(n+1))
// for k >= n. So the terms from n on sum to at most b_n/(1-r).
func cubePower(a num.Arith, d int, e, side num.Number) num.Number {
	dim, p := num.Int(int64(d)), a.Neg(a.Scale(e, -1))
	rho := num.Ratio(int64(d-1), int64(d))
	// moments[k][n] is E[(v₁+...+v_k)^n]/n!, the k-fold convolution of E[v₁^n]/n!, which is stored backwards in single.
	moments := make([][]num.Number, d)
	var sum, rising, bound, axis num.Number = zero, one, one, one
	var single []num.Number
	for n := int64(0); bound.IsFinite(); n++ {
		ratio := a.Mul(rho, a.Max(one, a.Quo(a.Add(a.Abs(p), num.Int(n)), num.Int(n+1))))
		if n > 0 && a.Ball(ratio).Less(bignum.Int(1)) && num.Norm(bound).Cmp(num.Norm(sum).Scale(-int64(a.Prec))) <= 0 {
			bound = a.Quo(bound, a.Sub(one, ratio))
			break
		}
		single = append([]num.Number{axis}, single...)
		moments[0] = append(moments[0], num.Int(max(0, 1-n)))
		for k := 1; k < d; k++ {
			moments[k] = append(moments[k], a.Dot(moments[k-1], single))
		}
		sum = a.Add(sum, a.Mul(rising, moments[d-1][n]))
		next := a.Round(a.Add(p, num.Int(n)))
		rising, bound = a.Mul(rising, next), a.Product(bound, next, rho, num.Ratio(1, n+1))
		axis = a.Round(a.Mul(axis, num.Ratio(2, (2*n+3)*int64(d)))) // E[(1-u²)^n] = Π 2k/(2k+1)
	}
	mean := a.Mul(a.Pow(dim, a.Neg(p)), a.Add(sum, plusOrMinus(bound)))
	degree := a.Add(dim, e)
	return a.Quo(a.Product(dim, a.Pow(side, degree), mean), degree)
}
