package calculus

import (
	"context"
	"math/big"
	"slices"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/bignum/series"
)

// A summation is one long sum in progress.
type summation struct {
	*agenda
	f           num.Func
	options     Options
	reach       int64 // the radius of the discs on which f must be holomorphic
	order       int   // the highest derivative used, an even number
	direct      []block
	directTerms num.Exact
	smooth      []smoothBlock
	realOnly    *bool // whether f refuses complex input; nil until it matters
	endless     bool  // whether f can be integrated to infinity
}

func newSummation(ctx context.Context, a num.Arith, f num.Func, o Options) *summation {
	s := &summation{agenda: newAgenda(ctx, a, o.Tolerance), f: f, options: o}
	// A longer reach means more direct terms next to a pole, but shorter Taylor series.
	s.reach = int64(s.a.Prec)*2/5 + 8
	if o.DirectTerms > 0 {
		s.reach = min(s.reach, int64(s.a.Prec+spareBits)/7+2)
	}
	s.order = eulerOrder(s.reach, s.a.Prec+spareBits)
	return s
}

// spareBits allows for bounds on f that exceed its values.
const spareBits = 24

// addBlock puts the terms of b on the agenda.
func (s *summation) addBlock(b block) {
	count := b.count()
	extra := b.extraBits()
	rough := s.a.WithPrec(s.probePrec + extra)
	values := s.f(rough, rough.Hull(b.first, b.last))
	s.add(s.a.Mul(values, count), func() error {
		left, right := b.halves()
		sample := s.f(s.a.More(extra), left.last)
		if !sample.IsFinite() {
			return undefinedAt(s.a, sample, left.last)
		}
		s.observe(sample)
		if count.Cmp(num.Int(min(s.reach, s.options.shortSum(s.a.Prec)))) <= 0 || s.spend(b.first) != nil {
			s.tolerance = s.toleranceWith(sample)
			return s.addDirect(b)
		}
		if values.IsFinite() && s.planSmooth(smoothBlock{block: b, isComplex: num.IsComplex(values), extra: extra}, sample) {
			return nil
		}
		if s.settleCrudely(values, sample, count) {
			return nil
		}
		s.addBlock(right)
		s.addBlock(left)
		return nil
	})
}

// halves splits b in the middle, or at the geometric mean if it spans many scales.
func (b block) halves() (left, right block) {
	middle := b.first.Add(b.last).Mul(num.Ratio(1, 2)).Floor()
	near, far := max(num.Norm(b.first).Log2(), 0), max(num.Norm(b.last).Log2(), 0)
	switch {
	case b.first.Sign() < 0 && b.last.Sign() > 0:
		middle = num.Int(0)
	case far > near+manyScales/2:
		middle = powerOfTwo(int64((near + far + 1) / 2))
	case near > far+manyScales/2:
		middle = powerOfTwo(int64((near + far + 1) / 2)).Neg()
	}
	return block{b.first, middle}, block{middle.Add(num.Int(1)), b.last}
}

func powerOfTwo(bits int64) num.Exact {
	return num.FromBigInt(new(big.Int).Lsh(big.NewInt(1), uint(bits)))
}

func (s *summation) addDirect(b block) error {
	s.direct, s.directTerms = append(s.direct, b), s.directTerms.Add(b.count())
	if s.directTerms.Cmp(num.Int(MaxDirectTerms)) > 0 {
		return bignum.Undecidedf("the terms do not vary smoothly near %s, and more than %d of them would have to be added one by one",
			place(b.first), MaxDirectTerms)
	}
	return nil
}

// planSmooth tries to bound the Euler-Maclaurin remainder on b.
func (s *summation) planSmooth(b smoothBlock, sample num.Number) bool {
	tolerance := s.toleranceWith(s.a.Mul(sample, b.count()))
	if s.realOnly == nil || !*s.realOnly {
		b.remainder = b.cauchyRemainder(s.a.Probing(s.probePrec+b.extra), s.f, bignum.Int(s.reach))
	}
	// Where f cancels, its bounds far exceed its values, and only a longer reach makes up for that.
	if far := s.a.Ball(b.count()).Mid().Scale(-3); b.remainder != nil && b.remainder.size(s.order).Cmp(tolerance) > 0 && bignum.Int(2*s.reach).Less(far) {
		b.remainder = b.cauchyRemainder(s.a.Probing(s.probePrec+b.extra), s.f, far)
	}
	if b.remainder == nil && s.realOnly == nil {
		fine := s.a.More(b.extra)
		s.realOnly = new(refusesComplex(fine, s.f, fine.Ball(b.first.Add(b.count().Mul(num.Ratio(375, 983))))))
	}
	if b.remainder == nil && *s.realOnly {
		b.remainder = b.taylorRemainder(s.a.WithPrec(s.probePrec+b.extra), s.f, s.order)
	}
	if b.remainder == nil || b.remainder.size(s.order).Cmp(tolerance) > 0 {
		return false
	}
	s.tolerance, s.smooth = tolerance, append(s.smooth, b)
	return true
}

// tail encloses the sum of the terms beyond 2^bits.
//
// That is the integral of f(x) + (x - ⌊x⌋)·f'(x) from 2^bits on. Without a
// derivative it is the integral of f(⌈x⌉), and ⌈x⌉ lies in x + [0, 1].
func (s *summation) tail(bits int64) endValue {
	a, e := s.a, series.NewEnd(bits, shortExpansion)
	x, step := a.Inv(e.T()), a.Hull(num.Int(0), num.Int(1))
	y := a.Horner(series.Taylor(a, s.f, x, 2), step)
	if !y.IsFinite() {
		y = s.f(a, a.Add(x, step))
	}
	return tailIntegral(a, e, y)
}

// bestTail returns tail, or a costlier enclosure if the terms cannot be followed as far out as tail needs.
func (s *summation) bestTail() func(bits int64) endValue {
	switch {
	case oscillates(s.a, s.f, sumWave):
		return func(bits int64) endValue { return s.tail(bits).or(oscillatingSum(s.ctx, s.a, s.f, bits)) }
	case s.cancels():
		return func(bits int64) endValue {
			e := series.NewEnd(bits, tailOrder(s.a.Prec))
			return s.tail(bits).or(expansionSum(s.ctx, s.a, e, s.f(s.a, s.a.Inv(e.T())), bits))
		}
	}
	return s.tail
}

// cancels reports whether the terms follow a power law that their bounds on a
// long block miss by far, as happens in a quotient of gamma functions.
func (s *summation) cancels() bool {
	const bits = 20
	a, e := s.a.WithPrec(probeBits), series.NewEnd(bits, shortExpansion)
	tail := tailIntegral(a, e, s.f(a, a.Inv(e.T())))
	if !tail.value.IsFinite() || tail.steep {
		return false
	}
	block := bignum.Complex{Re: a.Ball(powerOfTwo(bits + 2))}.Widen(bignum.MagPow2(bits - 2))
	return num.Norm(s.f(a.Probing(a.Prec), block)).Cmp(num.Norm(tail.value).Scale(10*bits)) > 0
}

// addSeries puts the terms from first on on the agenda.
func (s *summation) addSeries(first num.Exact, tail func(bits int64) endValue) {
	bits := s.addEnd(improperEnd{
		name: "the sum", at: num.Inf, enclose: tail,
		strip: func(from, to int64) { s.addBlock(block{powerOfTwo(from).Add(num.Int(1)), powerOfTwo(to)}) },
	}, int64(max(num.Norm(first).Log2(), 0))+2)
	s.addBlock(block{first, powerOfTwo(bits)})
}

// finish plans all blocks and adds them up. Smooth blocks that touch are summed as one run.
func (s *summation) finish() (num.Number, error) {
	if err := s.run(); err != nil {
		return nil, err
	}
	slices.SortFunc(s.smooth, func(x, y smoothBlock) int { return x.first.Cmp(y.first) })
	total := s.a.Round(s.settled)
	for rest := s.smooth; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].first.Sub(rest[n-1].last).Cmp(num.Int(1)) == 0 {
			n++
		}
		run, whole := rest[:n], block{rest[0].first, rest[n-1].last}
		if rest = rest[n:]; whole.count().Cmp(num.Int(s.options.shortSum(s.a.Prec)/4)) <= 0 {
			s.direct = append(s.direct, whole)
			continue
		}
		value, err := s.eulerMaclaurin(whole, run)
		if err != nil {
			return nil, err
		}
		total = s.a.Add(total, value)
	}
	rounded := func(a num.Arith, k num.Number) num.Number { return a.Round(s.f(a, k)) }
	for _, b := range s.direct {
		value, err := directSum(s.ctx, s.a.More(b.extraBits()), rounded, b)
		if err != nil {
			return nil, err
		}
		total = s.a.Add(total, value)
	}
	return total, nil
}

// extraBits is the precision it takes to tell the points of b apart, where that is notable.
func (b block) extraBits() uint {
	if extra := bitsBetween(num.Norm(b.first).Max(num.Norm(b.last)), num.Norm(b.count())); extra >= guardBits/2 {
		return extra
	}
	return 0
}
