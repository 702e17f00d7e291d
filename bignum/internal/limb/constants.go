package limb

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
)

// A termRatio sets p/q, with q > 0, to term k of a series over term k-1.
type termRatio func(k int64, p, q *big.Int)

// A block stands for consecutive terms, relative to the one before them: the
// last is p/q and their sum is t/q.
type block struct{ p, q, t big.Int }

// extend appends the terms of next, which it overwrites.
func (b *block) extend(next *block) {
	next.t.Mul(&next.t, &b.p)
	b.t.Add(b.t.Mul(&b.t, &next.q), &next.t)
	b.p.Mul(&b.p, &next.p)
	b.q.Mul(&b.q, &next.q)
}

// split sums the terms from <= k < to by binary splitting.
func (ratio termRatio) split(from, to int64) *block {
	if to-from > 48 {
		b := ratio.split(from, (from+to)/2)
		b.extend(ratio.split((from+to)/2, to))
		return b
	}
	b, next := new(block), new(block)
	b.p.SetInt64(1)
	b.q.SetInt64(1)
	for k := from; k < to; k++ {
		ratio(k, &next.p, &next.q)
		next.t.Set(&next.p)
		b.extend(next)
	}
	return b
}

// sum returns num/den, a partial sum of the series that starts with 1, within
// 2^-prec of the whole. No ratio may exceed 1/2 in size, so that the tail is at
// most the last term, and that is checked exactly.
func (ratio termRatio) sum(prec int) (num, den *big.Int) {
	var p, q big.Int
	ratio(1000, &p, &q)
	gain := float64(q.BitLen() - p.BitLen())
	if gain < 32 {
		top, _ := p.Float64()
		bottom, _ := q.Float64()
		gain = math.Log2(math.Abs(bottom / top))
	}
	terms := int64(float64(prec)/gain) + 2
	b := ratio.split(1, terms)
	for b.q.BitLen()-b.p.BitLen() <= prec {
		more := terms + terms/32 + 1
		b.extend(ratio.split(terms, more))
		terms = more
	}
	return b.t.Add(&b.t, &b.q), &b.q
}

// setRatio sets the fraction z to num/den, truncated. It overwrites num.
func setRatio(z []Word, num, den *big.Int) {
	setInt(z, num.Quo(num.Lsh(num, uint(len(z)*Bits)), den))
}

// setArctangent sets z to atan(p/q) for p <= q, or to 2·atanh(p/q) for p <= q/3.
// Both series have positive terms, so z is too small, by less than 2 ulps.
//
//	atanh x = x · sum x^2k/(2k+1)
//	atan x = x/(1+x²) · sum (2k)!!/(2k+1)!! · (x²/(1+x²))^k
func setArctangent(z []Word, p, q *big.Int, hyperbolic bool) {
	if len(z) <= shortSeries && q.BitLen() < Bits && p.Cmp(q) < 0 {
		sumArctangent(z, Word(p.Uint64()), Word(q.Uint64()), hyperbolic)
		return
	}
	top, bottom := new(big.Int).Mul(p, p), new(big.Int).Mul(q, q)
	first, odd := new(big.Int).Mul(p, q), int64(0)
	if hyperbolic {
		first.Lsh(first, 1)
		odd = 1
	} else {
		bottom.Add(bottom, top)
	}
	var factor big.Int
	num, den := termRatio(func(k int64, p, q *big.Int) {
		p.Mul(top, factor.SetInt64(2*k-odd))
		q.Mul(bottom, factor.SetInt64(2*k+1))
	}).sum(len(z) * Bits)
	setRatio(z, num.Mul(num, first), den.Mul(den, bottom))
}

// shortSeries is the length up to which summing term by term beats binary splitting.
const shortSeries = 36

// sumArctangent is [setArctangent] for 0 < p < q < 2^63, by the plain series on one limb more.
// From p/q = 1/2 on it uses atan(p/q) = π/4 - atan((q-p)/(q+p)).
//
// Error, in ulps of that limb: each power is short by under 1.5 from its own divisions and 1/4 of
// what the one before was, so a term by under 2. There are under 1200, and π/4 and the rest add 4.
func sumArctangent(z []Word, p, q Word, hyperbolic bool) {
	const slack = 1 << 12
	var buf [3 * (shortSeries + 1)]Word
	n := len(z) + 1
	sum, power, term := buf[:n], buf[n:2*n], buf[2*n:3*n]
	steep := 2*p > q
	if steep {
		p, q = q-p, q+p
	}
	DivWord(power, p, power, q)
	copy(sum, power)
	steps := 2
	if q < 1<<(Bits/2) {
		p, q, steps = p*p, q*q, 1
	}
	for k := Word(3); len(power) > 0; k += 2 {
		for range steps {
			DivWord(power, MulWord(power, power, p), power, q)
		}
		for len(power) > 0 && power[len(power)-1] == 0 {
			power = power[:len(power)-1]
		}
		low, rest := sum[:len(power)], sum[len(power):]
		if DivWord(term[:len(power)], 0, power, k); hyperbolic || k&2 == 0 {
			AddWord(rest, Add(low, low, term))
		} else {
			SubWord(rest, Sub(low, low, term))
		}
	}
	if steep {
		Sub(sum, QuarterPi(n), sum)
	}
	if SubWord(sum, slack); hyperbolic {
		Add(sum, sum, sum)
	}
	copy(z, sum[1:])
}

// A constant is a fraction that is computed once for each class of lengths. The
// class depends on the length asked for alone, so the limbs never depend on
// earlier calls.
type constant [4 * Bits]struct {
	once  sync.Once
	limbs []Word
}

// get returns n limbs. compute gets at least one limb more, and may be wrong by
// up to 2^60 ulps.
func (c *constant) get(n int, compute func(z []Word)) []Word {
	shift := max(3, bits.Len(uint(n))-3)
	class := &c[4*(shift-3)+n>>shift]
	class.once.Do(func() {
		class.limbs = make([]Word, (n>>shift+1)<<shift)
		compute(class.limbs)
	})
	return class.limbs[len(class.limbs)-n:]
}

var ln2, quarterPi constant

// Ln2 returns log 2 in n shared limbs, within 2 ulps.
func Ln2(n int) []Word { return ln2.get(n, computeLn2) }

// QuarterPi returns π/4 in n shared limbs, within 2 ulps.
func QuarterPi(n int) []Word { return quarterPi.get(n, computeQuarterPi) }

// computeLn2 uses log 2 = 18 atanh(1/26) - 2 atanh(1/4801) + 8 atanh(1/8749).
func computeLn2(z []Word) {
	t := make([]Word, len(z))
	term := func(q int64) []Word {
		setArctangent(t, big.NewInt(1), big.NewInt(q), true)
		return t
	}
	MulWord(z, term(26), 9)
	Sub(z, z, term(4801))
	AddMulWord(z, term(8749), 4)
}

// computeQuarterPi uses Ramanujan's series
// 4/π = sum (-1)^k (1123 + 21460k) (4k)! / (k!^4 · 256^k · 882^(2k+1)).
func computeQuarterPi(z []Word) {
	var factor big.Int
	num, den := termRatio(func(k int64, p, q *big.Int) {
		p.Mul(p.SetInt64(-(4*k-1)*(4*k-3)), factor.SetInt64((2*k-1)*(1123+21460*k)))
		q.Mul(q.SetInt64(k*k), factor.SetInt64(k*32*882*882))
		q.Mul(q, factor.SetInt64(1123+21460*(k-1)))
	}).sum(len(z) * Bits)
	setRatio(z, den.Mul(den, big.NewInt(882)), num.Mul(num, big.NewInt(1123)))
}

// There are Steps steps, and each is StepBits bits smaller than the one before.
const (
	Steps    = 12
	StepBits = 8
)

var logSteps, atanSteps [Steps]constant

// Step returns log(1+t) or atan t for t = 2^-(i+1)StepBits in n shared limbs, within 2 ulps.
func Step(i, n int, hyperbolic bool) []Word {
	steps := &atanSteps
	if hyperbolic {
		steps = &logSteps
	}
	return steps[i].get(n, func(z []Word) { setAngle(z, big.NewInt(1), uint((i+1)*StepBits), hyperbolic) })
}

// setAngle sets z to log(1+t) or atan t for t = p/2^shift, as [setArctangent] does.
func setAngle(z []Word, p *big.Int, shift uint, hyperbolic bool) {
	q := new(big.Int).Lsh(big.NewInt(1), shift)
	if hyperbolic { // log(1 + p/q) = 2 atanh(p/(2q+p))
		q.Add(q.Lsh(q, 1), p)
	}
	setArctangent(z, p, q, hyperbolic)
}
