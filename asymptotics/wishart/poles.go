package wishart

import (
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A pole is a term β/(λ - z) of Q together with its conjugate.
type pole struct {
	offset   bignum.Complex // z less a real centre that all poles share
	beta     num.Number
	weighted num.Number // β·ṽ
	own      num.Number // the square of the two terms
}

// newPole returns the pole α·x/(λ - z) at a root off the axis.
//
// As ∫ dm/((λ-z)(λ-w)) = (ṽ(z) - ṽ(w))/(z - w), its square is 2·Re(α²·poleSquare) + 2·|β|²·Im ṽ/Im z.
func (s *system) newPole(a num.Arith, offset bignum.Complex, r root, alpha num.Number) pole {
	v := s.targetTaylor(a, r.x, 2)
	p := pole{offset: offset, beta: a.Mul(alpha, r.x), weighted: a.Mul(alpha, a.Add(a.Mul(r.x, v[0]), s.noise))}
	same := a.Re(a.Mul(a.Sqr(alpha), s.poleSquare(a, r.x, r.slope, v[1])))
	p.own = a.Scale(a.Add(same, a.Quo(a.Im(a.Mul(p.weighted, conj(p.beta))), offset.Im)), 1)
	return p
}

// interpolationPole returns the term α·x₀/λ, as two halves.
func (s *system) interpolationPole(a num.Arith, alpha num.Number) (p pole, square num.Number, err error) {
	if square, err = s.ridgeSquare(a, zero); err != nil {
		return p, nil, err
	}
	r, err := s.solve(a, zero, nil)
	if err != nil {
		return p, nil, err
	}
	half := a.Scale(alpha, -1)
	weighted := a.Mul(half, a.Add(a.Mul(r.x, s.targetTaylor(a, r.x, 1)[0]), s.noise))
	return pole{beta: a.Mul(half, r.x), weighted: weighted, own: a.Mul(a.Sqr(alpha), square)}, square, nil
}

// farBits is the base-2 logarithm of the ratio of offsets from which poles act on each other through moments.
const farBits = 3

// squareOf returns ∫ Q² dm for the sum Q of the poles:
//
//	Σ_j own_j + 4·Re Σ_j (β_j·ṽ_j·C[β] - β_j·C[βṽ]),
//
// where C[w] = Σ w_k/(z_j - z_k) runs over the earlier poles and their conjugates.
// Poles are taken by growing offset, and those far inside enter by their moments,
// so that a contour across many scales costs no more per pole than a short one.
func (s *system) squareOf(a num.Arith, poles []pole, goal uint) (num.Number, error) {
	slices.SortStableFunc(poles, func(p, q pole) int { return p.offset.AbsUpper().Cmp(q.offset.AbsUpper()) })
	terms := int(goal)/farBits + 2
	var (
		total             num.Number = zero
		betas, weighteds             = newMoments(terms), newMoments(terms)
		inner             int
		kernel, near, far []num.Number // 1/(z_j - z_k), β_k, β_k·ṽ_k
	)
	for _, p := range poles {
		near, far = append(near, p.beta, conj(p.beta)), append(far, p.weighted, conj(p.weighted))
	}
	for j, p := range poles {
		if err := s.ctx.Err(); err != nil {
			return nil, err
		}
		for ; inner < j && atMost(poles[inner].offset.AbsUpper(), p.offset.AbsLower().Scale(-farBits)); inner++ {
			zs := powers(a, poles[inner].offset, terms)
			betas.add(a, poles[inner].beta, zs)
			weighteds.add(a, poles[inner].weighted, zs)
		}
		kernel = kernel[:0]
		for _, q := range poles[inner:j] {
			kernel = append(kernel, p.offset.Sub(q.offset, a.Prec).Inv(a.Prec), p.offset.Sub(q.offset.Conj(), a.Prec).Inv(a.Prec))
		}
		ofBeta, ofWeighted := complexDot(a, kernel, near[2*inner:2*j]), complexDot(a, kernel, far[2*inner:2*j])
		if inner > 0 {
			ys := powers(a, a.Inv(p.offset), terms+1)[1:]
			ofBeta, ofWeighted = a.Add(ofBeta, betas.at(a, ys)), a.Add(ofWeighted, weighteds.at(a, ys))
		}
		cross := a.Re(a.Sub(a.Mul(p.weighted, ofBeta), a.Mul(p.beta, ofWeighted)))
		total = a.Sum(total, p.own, a.Scale(cross, 2))
	}
	return total, nil
}

// moments hold Σ w_k·z_k^m over poles and their conjugates, and a bound of Σ|w_k|.
type moments struct {
	sums []num.Number
	mass num.Number
}

func newMoments(count int) *moments { return &moments{num.Repeat(zero, count), zero} }

func (m *moments) add(a num.Arith, weight num.Number, powers []num.Number) {
	weight = a.Scale(weight, 1)
	for k, power := range powers {
		m.sums[k] = a.Add(m.sums[k], a.Re(a.Mul(weight, power)))
	}
	m.mass = a.Add(m.mass, num.Noise(weight, unit, false))
}

// at returns Σ w_k/(z - z_k) from the powers z^-1, z^-2, ...
//
// Error bound: |z_k/z| <= u = 2^-farBits, so after K terms at most Σ|w_k|·u^K/((1-u)·|z|) remains.
func (m *moments) at(a num.Arith, inversePowers []num.Number) num.Number {
	rest := num.Norm(inversePowers[0]).Scale(1 - farBits*int64(len(m.sums)))
	return a.Add(complexDot(a, inversePowers, m.sums), num.Noise(m.mass, rest, true))
}

// complexDot is Dot for complex scalars xs, fused where ys are scalars too.
func complexDot(a num.Arith, xs, ys []num.Number) num.Number {
	if anyOf(isStructure, ys...) {
		return a.Dot(xs, ys)
	}
	var re, im bignum.Accumulator
	re.Reset(a.Prec)
	im.Reset(a.Prec)
	for i := range xs {
		x, y := a.Complex(xs[i]), a.Complex(ys[i])
		re.AddMul(x.Re, y.Re)
		re.SubMul(x.Im, y.Im)
		im.AddMul(x.Re, y.Im)
		im.AddMul(x.Im, y.Re)
	}
	return bignum.Complex{Re: re.Ball(), Im: im.Ball()}
}
