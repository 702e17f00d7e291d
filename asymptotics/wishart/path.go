package wishart

import (
	"math"
	"slices"
	"sort"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// The path must keep the poles and cuts of q outside. It is laid over a row of
// boxes that stand on the real axis, each proved to be free of them, and each only
// as high as q stays moderate, so that little cancels.

const (
	// tameBudget is the number of evaluations of q that may go into accepting one box.
	tameBudget = 400
	// A q may exceed its size on the real axis by usualHeadroom bits. One that grows so fast
	// off the axis that its path is over longPath times as long as high gets wideHeadroom.
	usualHeadroom, wideHeadroom, longPath = 10, 64, 32
	// maxOctaves limits the powers of two between the ends of a path.
	maxOctaves = 8000
)

func vertex(re, im bignum.Ball) bignum.Complex { return bignum.Complex{Re: re, Im: im} }

func pow2(e int) bignum.Ball { return bignum.Int(1).Scale(int64(e)) }

// contourSquare returns ∫ Q² dm for a profile that is piecewise holomorphic near the support.
func (s *system) contourSquare(a num.Arith, h asymptotics.Profile, goal uint) (num.Number, error) {
	if num.IsComplex(newResidual(a, h).at(s.scale)) {
		return nil, bignum.Undecidedf("the profile must be real")
	}
	c, path, err := s.lay(a, h, goal, usualHeadroom, false)
	switch {
	case isBreak(err):
		c, path, err = s.lay(a.More(breakBits(goal)), h, goal, usualHeadroom, true)
	case err == nil && flatness(path) > longPath:
		c, path, err = s.lay(a.More(wideHeadroom), h, goal+wideHeadroom-usualHeadroom, wideHeadroom, false)
	}
	if err == nil {
		err = c.resolveOrigin(path[0])
	}
	if err != nil {
		return nil, err
	}
	return c.along(path)
}

// resolveOrigin adds the precision for a path that starts near 0, if that is an edge. There x goes like
// √z, and both the equation for x and the differences of v lose as many bits as x is small.
func (c *contour) resolveOrigin(start bignum.Complex) (err error) {
	if excess, unsure := c.excess(c.a); unsure == nil && excess == 0 {
		if lost := num.Norm(c.extent.lowest).Log2() - start.AbsUpper().Log2(); lost > guardBits {
			c.a = c.a.More(uint(lost))
			c.system, err = newSystem(c.ctx, c.a, c.spectrum, c.n, c.sigma2)
		}
	}
	return err
}

func (s *system) lay(a num.Arith, h asymptotics.Profile, goal uint, headroom int64, piecewise bool) (*contour, []bignum.Complex, error) {
	c := &contour{system: s, a: a, q: newResidual(a, h), goal: goal, headroom: headroom, piecewise: piecewise, lo: zero, size: zero, slack: zero}
	lay := c.closedPath
	if s.extent.highest == nil {
		lay = c.endlessPath
	}
	path, err := lay()
	return c, path, err
}

// flatness estimates the greatest ratio of length to height among the sides of a path.
func flatness(path []bignum.Complex) (most float64) {
	for i, to := range path[1:] {
		if height := to.Im.AbsUpper().Max(path[i].Im.AbsUpper()); !height.IsZero() {
			most = max(most, to.Sub(path[i], roughBits).AbsUpper().QuoUp(height).Float64())
		}
	}
	return most
}

// tame reports whether q is holomorphic and at most ceiling on [lo, hi] × [0, height].
// The box reaches just below the axis, so that a cut along it is noticed.
func (c *contour) tame(lo, hi, height bignum.Ball, ceiling bignum.Mag) bool {
	box := vertex(bignum.Hull(lo, hi, c.q.a.Prec), bignum.Hull(height.Neg().Scale(-guardBits), height, c.a.Prec))
	_, ok := c.q.cover(box, ceiling, tameBudget)
	return ok
}

// sample is the size of q at a real point, or 1 if that is less or q is not finite there.
func (c *contour) sample(x bignum.Ball) bignum.Mag {
	if value := c.q.onBox(vertex(x, bignum.Ball{})); value.IsFinite() {
		return unit.Max(c.a.Complex(value).AbsUpper())
	}
	return unit
}

// closedPath goes round a bounded support.
func (c *contour) closedPath() ([]bignum.Complex, error) {
	e, err := c.outerEdge(c.a, right)
	if err != nil {
		return nil, err
	}
	top := c.a.Ball(e.z).Upper(c.a.Prec)
	c.hi = top
	end, err := c.crossing(top, top.Round(guardBits).Mid(), c.sample(top))
	if err != nil {
		return nil, err
	}
	path, err := c.pathTo(end, c.sample(top).Scale(c.headroom))
	if err != nil {
		return nil, err
	}
	// The last box is left on a slant: a q that grows along the axis would oscillate on a vertical.
	last := len(path) - 1
	drop := bignum.Min(path[last].Im, bignum.Sub(end, path[last-1].Re, c.a.Prec).Scale(-1), c.a.Prec).Lower(guardBits)
	return append(path[:last], vertex(bignum.Sub(end, drop, c.a.Prec).Mid(), drop), vertex(end, bignum.Ball{})), nil
}

// pathTo lays the path from the axis left of the support to a point above end.
// It also adds the term of interpolation that goes with the start it takes.
func (c *contour) pathTo(end bignum.Ball, ceiling bignum.Mag) ([]bignum.Complex, error) {
	if start := c.roundOrigin(end); start != nil && !c.startsTooLow(start[len(start)-1].Re) {
		if path, err := c.extend(start, end, ceiling); err == nil {
			h, _ := c.q.profile.At(c.a, zero)
			return path, c.addInterpolation(h)
		}
	}
	start, err := c.pastOrigin()
	if err != nil {
		return nil, err
	}
	path, err := c.extend(start, end, ceiling)
	if err != nil {
		return nil, err
	}
	return path, c.addInterpolation(one)
}

// startsTooLow reports whether a path from x would cross many octaves before it meets the support.
// Where interpolation has no loss even one is too many, for q may be far greater there than all that is left of it.
func (c *contour) startsTooLow(x bignum.Ball) bool {
	if !c.learnsAll(c.a) {
		x = x.Scale(guardBits)
	}
	e, err := c.outerEdge(c.a, left)
	return err == nil && below(c.a, x, e.z)
}

// extend continues a path to a point above end.
func (c *contour) extend(path []bignum.Complex, end bignum.Ball, ceiling bignum.Mag) ([]bignum.Complex, error) {
	from := path[len(path)-1].Re
	for x := from; x.Less(end); x = x.Scale(1) {
		ceiling = ceiling.Max(c.sample(x).Scale(c.headroom))
	}
	ceiling = ceiling.Max(c.sample(end).Scale(c.headroom)).Max(c.sample(bignum.Ball{}).Scale(c.headroom))
	if c.breaks = nil; c.piecewise {
		if err := c.findBreaks(from, end); err != nil {
			return nil, err
		}
	}
	last := path[len(path)-1].Im
	for from.Less(end) {
		to, crosses := c.nextStation(from, end)
		width := bignum.Sub(to, from, roughBits).Lower(guardBits)
		if !width.IsPositive() || end.Less(to) {
			return nil, errBreak
		}
		height := width
		if !crosses {
			var err error
			if height, err = c.tameHeight(from, to, bignum.Min(width.Scale(1), to, c.a.Prec), ceiling); err != nil {
				return nil, err
			}
		}
		// A vertex lies in the boxes on both its sides, and so each side of the polygon in one box.
		path = append(path, vertex(from, bignum.Min(last, height, c.a.Prec)))
		from, last = to, height
	}
	path = append(path, vertex(end, last))
	return slices.CompactFunc(path, func(p, q bignum.Complex) bool { return p.Contains(q) }), nil
}

// tameHeight halves a height until the box over [lo, hi] is tame.
func (c *contour) tameHeight(lo, hi, height bignum.Ball, ceiling bignum.Mag) (bignum.Ball, error) {
	const halvings = 20 // a flatter path would pass maxPanels
	for range halvings {
		if err := c.ctx.Err(); err != nil || c.tame(lo, hi, height, ceiling) {
			return height, err
		}
		height = height.Scale(-1)
	}
	return height, errBreak
}

// roundOrigin starts a path round the largest square about 0 on which q is moderate. It returns nil if there is none.
func (c *contour) roundOrigin(end bignum.Ball) []bignum.Complex {
	var origin bignum.Ball
	top, ceiling := int(math.Floor(end.Log2()-1e-6)), c.sample(origin).Scale(3)
	fits := func(depth int) bool {
		side := pow2(top - depth)
		return c.tame(side.Neg(), side, side, ceiling)
	}
	if !fits(maxOctaves) {
		return nil
	}
	side := pow2(top - sort.Search(maxOctaves, fits))
	if c.piecewise { // or its right side might run close along a break
		side = side.Scale(-1)
	}
	return []bignum.Complex{vertex(side.Neg(), origin), vertex(side.Neg(), side), vertex(side, side)}
}

// pastOrigin starts a path between the support and whatever singularities q has to the left of it.
func (c *contour) pastOrigin() ([]bignum.Complex, error) {
	e, err := c.outerEdge(c.a, left)
	if err != nil {
		return nil, err
	}
	bottom := c.a.Ball(e.z).Lower(c.a.Prec)
	if !bottom.IsPositive() {
		return nil, errBreak
	}
	c.lo = bottom
	gap := bottom.Round(guardBits).Mid().Neg()
	from, err := c.crossing(bottom, gap, c.sample(bottom))
	if size := greatest(c.q.at(bottom)); c.learnsAll(c.a) { // then the loss may be as small as size²
		if nearer, err := c.crossing(bottom, gap, size); err == nil {
			from = nearer
		}
	}
	return []bignum.Complex{vertex(from, bignum.Ball{})}, err
}

// crossing returns where to cross the axis beside an edge: half as far, up to gap, as q stays near a size.
func (c *contour) crossing(edge, gap bignum.Ball, size bignum.Mag) (bignum.Ball, error) {
	for ; !atMost(gap.AbsUpper(), edge.AbsLower().Scale(-int64(c.a.Prec))); gap = gap.Scale(-1) {
		if c.tame(edge, bignum.Add(edge, gap, c.a.Prec), gap.Abs().Scale(-guardBits), size.Scale(c.headroom)) {
			return bignum.Add(edge, gap.Scale(-1), c.a.Prec).Mid(), nil
		}
	}
	return edge, errBreak
}
