package calculus

import (
	"context"
	"math"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// Integral encloses the integral of f from lo to hi, by adaptive Gauss-Legendre
// quadrature. An end may be num.Inf or num.NegInf, a wide ball or a structure.
//
// The function may be complex, and may have kinks and jumps. At an exact end,
// and at fractions inside the range, it may be singular like a power or a
// logarithm. An integral that certainly diverges gives [bignum.ErrDomain].
func Integral(ctx context.Context, a num.Arith, f num.Func, lo, hi num.Number) (num.Number, error) {
	return Options{}.Integral(ctx, a, f, lo, hi)
}

// Integral is [Integral] with options.
func (o Options) Integral(ctx context.Context, a num.Arith, f num.Func, lo, hi num.Number) (num.Number, error) {
	from, fromRest, err := anchor(a, f, lo)
	if err != nil {
		return nil, err
	}
	to, toRest, err := anchor(a, f, hi)
	if err != nil {
		return nil, err
	}
	rest := a.Sub(toRest, fromRest)
	if num.IsScalar(rest) {
		o.Tolerance = o.Tolerance.Max(num.Radius(rest))
	}
	sign, certain := a.WithPrec(finestPrec(a, from, to)).Compare(to, from)
	if !certain {
		return nil, giveUp(a, "the ends of the integral cannot be told apart")
	}
	if sign == 0 {
		return rest, nil
	}
	if sign < 0 {
		from, to = to, from
	}
	total, err := o.between(ctx, a, f, from, to)
	if err != nil {
		return nil, err
	}
	return a.Add(a.Mul(total, num.Int(int64(sign))), rest), nil
}

// anchor returns an exact or infinite point next to the end, and the integral from that point to the end.
func anchor(a num.Arith, f num.Func, end num.Number) (point, rest num.Number, err error) {
	switch end.(type) {
	case num.Exact, num.Infinity:
		return end, num.Int(0), nil
	}
	value := a.Complex(end)
	switch {
	case num.Err(end) != nil:
		return nil, nil, num.Err(end)
	case !value.IsFinite():
		return nil, nil, giveUp(a, "an end of the integral is not known to be finite")
	case !a.Analytic && !value.Im.ContainsZero():
		return nil, nil, bignum.Domainf("the ends of an integral must be real")
	}
	mid := value.Re.Mid()
	if point = mid; math.Abs(mid.Log2()) < 1<<16 || mid.IsZero() {
		q, _ := mid.Rat()
		point = num.FromRat(q)
	}
	// The integral from mid to x is (x - mid) times a mean of f, and its derivative is f.
	rest = a.Apply(func(a num.Arith, x num.Number, n int) []num.Number {
		coeffs := []num.Number{num.Int(0)}
		if !num.IsZero(a.Sub(x, mid)) {
			coeffs[0] = a.Mul(a.Sub(x, mid), f(a, a.Hull(mid, x)))
		}
		if n > 1 {
			for j, c := range series.Taylor(a, f, x, n-1) {
				coeffs = append(coeffs, a.Quo(c, num.Int(int64(j+1))))
			}
		}
		return coeffs
	}, end)
	if num.Err(rest) != nil {
		return nil, nil, undefinedAt(a, rest, mid)
	}
	if !rest.IsFinite() {
		return nil, nil, giveUp(a, "the integrand cannot be bounded at the end %s, which is not an exact number: "+
			"substitute a variable in which the singular end is a fraction", place(mid))
	}
	return point, rest, nil
}

// finestPrec is a precision that resolves all the structure that f can show between the ends.
func finestPrec(a num.Arith, ends ...num.Number) uint {
	prec := a.Prec + 4*probeBits
	for _, end := range ends {
		if end.IsFinite() && !num.IsZero(end) {
			prec += uint(min(math.Abs(num.Norm(end).Log2()), 1<<12))
		}
	}
	return prec
}

// between integrates from lo to a greater hi. Whenever planning meets points
// where f is singular or broken, it starts again with the range cut there.
func (o Options) between(ctx context.Context, a num.Arith, f num.Func, lo, hi num.Number) (num.Number, error) {
	var cuts []num.Exact
	for spent := 0; ; {
		q := &quadrature{agenda: newAgenda(ctx, a, o.Tolerance), f: f, finest: finestPrec(a, lo, hi), lo: lo, hi: hi, cuts: cuts}
		q.spent = spent
		from := lo
		for _, cut := range cuts {
			q.addRange(from, cut)
			from = cut
		}
		q.addRange(from, hi)
		err := q.run()
		if len(q.breaks) == 0 && err == nil {
			return q.finish()
		}
		if len(q.breaks) == 0 || q.overspent() {
			return nil, err
		}
		cuts, spent = append(cuts, q.breaks...), q.spent
		slices.SortFunc(cuts, num.Exact.Cmp)
		cuts = slices.CompactFunc(cuts, func(x, y num.Exact) bool { return x.Cmp(y) == 0 })
	}
}

// addRange puts lo < x < hi on the agenda, in the charts that suit its ends.
func (q *quadrature) addRange(lo, hi num.Number) {
	exact, zero, up, down := q.a.WithPrec(q.finest), num.Int(0), num.Int(1), num.Int(-1)
	switch {
	case !hi.IsFinite():
		pivot := num.Number(up)
		if lo.IsFinite() {
			pivot = exact.Max(up, exact.Scale(lo, 1))
		}
		q.addTail(ray{zero, up}, pivot)
		q.addRange(lo, pivot)
		return
	case !lo.IsFinite():
		pivot := exact.Min(down, exact.Scale(hi, 1))
		q.addTail(ray{zero, down}, exact.Neg(pivot))
		q.addRange(pivot, hi)
		return
	}
	length := exact.Sub(hi, lo)
	atLo := singularEnd(q.a, q.f, lo, hi) || q.brokenAt(lo, 1)
	atHi := singularEnd(q.a, q.f, hi, lo) || q.brokenAt(hi, -1)
	switch {
	case atLo && atHi:
		q.addSingular(ray{lo, up}, exact.Scale(length, -1))
		q.addSingular(ray{hi, down}, exact.Scale(length, -1))
	case atLo:
		q.addSingular(ray{lo, up}, length)
	case atHi:
		q.addSingular(ray{hi, down}, length)
	default:
		q.addRegular(exact.Ball(lo), exact.Ball(hi))
	}
}

// manyScales is the ratio of its ends, in bits, from which a range is integrated in the logarithm.
const manyScales = 4

func (q *quadrature) addRegular(lo, hi bignum.Ball) {
	one, far := bignum.Int(1), bignum.Int(1<<(2*manyScales))
	switch {
	case lo.IsPositive() && lo.Scale(manyScales).Less(hi):
		q.addPanel(ray{num.Int(0), num.Int(1)}.logChart, q.log(lo), q.log(hi), 0)
	case hi.IsNegative() && lo.Less(hi.Scale(manyScales)):
		q.addPanel(ray{num.Int(0), num.Int(-1)}.logChart, q.log(hi.Neg()), q.log(lo.Neg()), 0)
	case lo.Less(one) && far.Less(hi):
		q.addRegular(lo, one)
		q.addRegular(one, hi)
	case lo.Less(far.Neg()) && one.Neg().Less(hi):
		q.addRegular(lo, one.Neg())
		q.addRegular(one.Neg(), hi)
	default:
		q.addPanel(linearChart, lo, hi, 0)
	}
}
