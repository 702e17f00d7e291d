package bignum

import "specverify/bignum/internal/limb"

// unitBall is [-1, 1].
var unitBall = Ball{radExp: 1, tag: magHalf}

// Pi returns π.
func Pi(prec uint) Ball {
	n := limb.Count(prec) + 1
	return fromKernel(limb.QuarterPi(n), 2-limb.Bits*int64(n), false, 2, noSpread, prec)
}

// withinUnit cuts z, an enclosure of a value in [-1, 1], back to that interval.
func withinUnit(z Ball, prec uint) Ball {
	switch {
	case z.AbsUpper().Cmp(magOne) <= 0:
		return z
	case z.isWide():
		return z.span().withinUnit()
	}
	return Intersect(z, unitBall, prec+2*limb.Bits)
}

func (s span) withinUnit() Ball {
	s.near, s.far = s.near.Min(magOne), s.far.Min(magOne)
	if !s.far.below(0) {
		s = s.snapped()
	}
	return s.ball()
}

// Sin returns the sine of x.
func Sin(x Ball, prec uint) Ball {
	sin, _ := SinCos(x, prec)
	return sin
}

// Cos returns the cosine of x.
func Cos(x Ball, prec uint) Ball {
	_, cos := SinCos(x, prec)
	return cos
}

// SinCos returns the sine and cosine of x. Beyond 2^max(65536, 4·prec) both are [-1, 1].
//
// Error bound: on [m ± r] the slope of sin is at most |cos m| + r, and likewise for cos.
func SinCos(x Ball, prec uint) (sin, cos Ball) {
	switch {
	case !x.IsFinite():
		return x, x
	case x.exp > max(maxAngleBits, 4*int64(prec)):
		return unitBall, unitBall
	case x.isBroad():
		return sinCosBroad(x)
	}
	if x.rad().below(-int64(prec)) && !x.isWide() { // the slope is at most 1
		return sinCosPoint(x, prec)
	}
	sin, cos = sinCosPoint(x.Mid(), prec)
	widen := func(z, slope Ball) Ball {
		spread := slope.AbsUpper().AddUp(x.rad()).MulUp(x.rad())
		if spread.below(-int64(prec)) {
			return z.Widen(spread)
		}
		return withinUnit(z.Widen(spread), prec)
	}
	if x.isWide() && !x.straddles() { // so |x| < π/2, where sin is monotonic
		return byEnds(x, prec, Sin), widen(cos, sin)
	}
	return widen(sin, cos), widen(cos, sin)
}

// sinCosBroad works on pieces shorter than π. On each, sin has an extreme inside
// only if cos changes sign between the ends, and the other way round.
func sinCosBroad(x Ball) (sin, cos Ball) {
	if x.rad().Cmp(magUp(25, -3)) > 0 || x.exp > maxAngleBits {
		return unitBall, unitBall
	}
	lo, hi := x.ends()
	points := []Ball{x.Mid(), hi}
	if x.rad().Cmp(magUp(25, -4)) <= 0 {
		points = points[1:]
	}
	s0, c0 := sinCosPoint(lo, roughPrec)
	sines, cosines := s0.span(), c0.span()
	for _, point := range points {
		s1, c1 := sinCosPoint(point, roughPrec)
		sines = sines.union(s1.span()).withExtremes(c0, c1)
		cosines = cosines.union(c1.span()).withExtremes(s0.Neg(), s1.Neg())
		s0, c0 = s1, c1
	}
	return sines.withinUnit(), cosines.withinUnit()
}

// withExtremes adds 1 to s if the slope may fall through 0, and -1 if it may rise through it.
func (s span) withExtremes(slopeBefore, slopeAfter Ball) span {
	if !slopeBefore.IsNonPositive() && !slopeAfter.IsNonNegative() {
		s = s.union(span{near: magOne, far: magOne})
	}
	if !slopeBefore.IsNonNegative() && !slopeAfter.IsNonPositive() {
		s = s.union(span{near: magOne, far: magOne, neg: true})
	}
	return s
}

// sinCosPoint adds the radius of x to both results. Near a zero it raises the
// precision until they have prec bits of their own, if that radius allows.
func sinCosPoint(x Ball, prec uint) (sin, cos Ball) {
	switch {
	case x.IsZero():
		return x, one
	case x.mid().isTiny(prec):
		return sinCosTaylor(x, prec)
	}
	work := prec + uint(max(0, -x.exp))
	for range 4 {
		sin, cos = sinCosAbsolute(x.mid(), x.rad(), work, prec)
		if !x.rad().below(-int64(work) - limb.Bits) {
			break
		}
		missing := int(prec) - min(sin.AccurateBits(), cos.AccurateBits())
		if missing <= 3 {
			break
		}
		work += uint(min(missing, int(prec)+x.mid().len()*limb.Bits)) + limb.Bits
	}
	return sin, cos
}

// sinCosAbsolute returns sin x and cos x with errors of about 2^-fraction, rounded to prec bits.
func sinCosAbsolute(x float, spread Mag, fraction, prec uint) (sin, cos Ball) {
	n := limb.KernelLimbs(fraction + 2)
	var stack [3 * kernelStack]word
	t := limb.Scratch(stack[:], 3*n+1)
	r, s, c := t[:n], t[n:2*n], t[2*n:]
	low := -limb.Bits * int64(n)
	octant := reduceByQuarterPi(r, x)
	if n > limb.MaxKernel {
		if x := fromKernel(r, low, false, 4, noSpread, uint(-low)); needsSteps(x, prec) {
			sin, cos = sinCosBySteps(x, prec+uint(-x.exp))
			sin, cos = sin.Round(prec), cos.Round(prec)
		} else {
			sin, cos = sinCosTaylor(x, prec)
		}
		sin, cos = sin.Widen(spread), cos.Widen(spread)
	} else {
		ulps := limb.SinCos(s, c[:n], r) + 4
		limb.Neg(c, c)
		c[n]++
		sin, cos = fromKernel(s, low, false, ulps, spread.term(), prec), fromKernel(c, low, false, ulps, spread.term(), prec)
	}
	sin, cos = turn(sin.negIf(octant&1 != 0), cos, (octant+1)/2)
	return sin.negIf(x.neg()), cos
}

// reduceByQuarterPi returns o modulo 8 and sets r in [0, π/4] such that |x| is
// o·π/4 + r for an even o, and (o+1)·π/4 - r for an odd one, within 4 ulps.
//
// Error: π/4 has as many more limbs than r as o has, so o+1 times its error is at
// most 2 ulps. x and r are each truncated once.
func reduceByQuarterPi(r []word, x float) (octant uint) {
	if x.exp < 0 || x.exp == 0 && x.top()>>56 < 0xc9 { // below π/4
		x.fixed(r, -limb.Bits*int64(len(r)))
		return 0
	}
	whole := limb.Count(uint(x.exp) + 1)
	n := len(r) + whole
	var stack [kernelStack + 4]word
	t := limb.Scratch(stack[:], n+2*whole)
	u, q := t[:n+whole], t[n+whole:]
	x.fixed(u, -limb.Bits*int64(n))
	quarterPi := limb.QuarterPi(n)
	limb.DivRem(q, u, quarterPi)
	if q[0]&1 != 0 {
		limb.Sub(u[:n], quarterPi, u)
	}
	copy(r, u[whole:n])
	return uint(q[0] & 7)
}

// turn adds quarter turns to the angle whose sine and cosine are given.
func turn(sin, cos Ball, quarters uint) (Ball, Ball) {
	if quarters&1 != 0 {
		sin, cos = cos, sin.Neg()
	}
	return sin.negIf(quarters&2 != 0), cos.negIf(quarters&2 != 0)
}

// SinCosPi returns sin(πx) and cos(πx). They are exact at multiples of 1/2.
func SinCosPi(x Ball, prec uint) (sin, cos Ball) {
	if !x.IsFinite() {
		return x, x
	}
	neg, exact := x.neg(), uint(x.mid().len()+1)*limb.Bits
	x = x.negIf(neg)
	var eighths [1]word // of a turn
	x.mid().fixed(eighths[:], -2)
	if x = Sub(x, x.mid().truncateAt(-1).ball(), exact); eighths[0]&1 != 0 {
		x = Sub(x, one.Scale(-1), exact)
	}
	sin, cos = SinCos(Mul(x, Pi(prec+4), prec+4), prec)
	sin, cos = turn(sin, cos, uint(eighths[0]+1)/2)
	return sin.negIf(neg), cos
}

// Tan returns the tangent of x.
func Tan(x Ball, prec uint) Ball {
	sin, cos := SinCos(x, prec+4)
	if x.isBroad() && !cos.ContainsZero() {
		return byEnds(x, prec, Tan)
	}
	return Quo(sin, cos, prec)
}

// Cot returns the cotangent of x.
func Cot(x Ball, prec uint) Ball {
	sin, cos := SinCos(x, prec+4)
	if x.isBroad() && !sin.ContainsZero() {
		return byEnds(x, prec, Cot)
	}
	return Quo(cos, sin, prec)
}

// Sinc returns sin(x)/x, which is 1 at 0.
//
// Error bound: the slope at t is at most |t|/3. Sinc falls on [0, 4], and is
// never below -7/32.
func Sinc(x Ball, prec uint) Ball {
	x = x.Abs()
	switch size := x.AbsUpper(); {
	case !x.IsFinite():
		return x
	case x.IsZero():
		return one
	case x.isWide() && size.below(2):
		return withinUnit(byEnds(x, prec, Sinc), prec)
	case x.isWide() && x.AbsLower().below(1):
		return withinUnit(Hull(Int(-7).Scale(-5), Sinc(x.AbsLower().Ball(), roughPrec), prec), prec)
	case !x.IsExact() && size.below(0):
		return Sinc(x.Mid(), prec).Widen(size.MulUp(x.rad()).QuoUp(magUp(3, 0)))
	}
	return Quo(Sin(x, prec+4), x, prec)
}
