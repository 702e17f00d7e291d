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
	// headroom is the number of bits by which q may exceed its size on the real axis.
	headroom = 10
	// maxOctaves limits the powers of two between the ends of a path.
	maxOctaves = 8000
)

func vertex(re, im bignum.Ball) bignum.Complex { return bignum.Complex{Re: re, Im: im} }

func pow2(e int) bignum.Ball { return bignum.Int(1).Scale(int64(e)) }

// contourSquare returns ∫ Q² dm for a profile that is holomorphic near the support.
func (s *system) contourSquare(a num.Arith, q residual, goal uint) (num.Number, error) {
	if num.IsComplex(q.at(s.scale)) {
		return nil, bignum.Undecidedf("the profile must be real")
	}
	c := &contour{system: s, a: a, q: q, goal: goal, lo: zero, size: zero, slack: zero}
	lay := c.closedPath
	if s.extent.highest == nil {
		lay = c.endlessPath
	}
	path, err := lay()
	if err != nil {
		return nil, err
	}
	return c.along(path)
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
	end, err := c.crossing(top, top.Round(guardBits).Mid())
	if err != nil {
		return nil, err
	}
	path, err := c.pathTo(end, c.sample(top).Scale(headroom))
	return append(path, vertex(end, bignum.Ball{})), err
}

func notHolomorphic(near bignum.Ball) error {
	return bignum.Undecidedf("the profile must be holomorphic on the support of the empirical spectrum, but near %s it may have a pole, a jump or a kink",
		asymptotics.Describe(near))
}

// pathTo lays the path from the axis left of the support to a point above end.
// It also adds the term of interpolation that goes with the start it takes.
func (c *contour) pathTo(end bignum.Ball, ceiling bignum.Mag) ([]bignum.Complex, error) {
	if start := c.roundOrigin(end); start != nil {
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

// extend continues a path to a point above end, over boxes that double in width.
func (c *contour) extend(path []bignum.Complex, end bignum.Ball, ceiling bignum.Mag) ([]bignum.Complex, error) {
	stations := []bignum.Ball{path[len(path)-1].Re}
	for x := stations[0]; x.Less(end); stations = append(stations, x) {
		if x = x.Scale(1); !x.Less(end) {
			x = end
		}
		ceiling = ceiling.Max(c.sample(x).Scale(headroom))
	}
	ceiling = ceiling.Max(c.sample(stations[0]).Scale(headroom)).Max(c.sample(bignum.Ball{}).Scale(headroom))
	last := stations[0]
	for i, x := range stations[1:] {
		height := x
		for !c.tame(stations[i], x, height, ceiling) {
			if height = height.Scale(-1); height.Less(x.Scale(-roughBits)) || c.ctx.Err() != nil {
				return nil, c.failedAt(stations[i], x)
			}
		}
		// A vertex lies in the boxes on both its sides, and so each side of the polygon in one box.
		if height.Less(last) {
			last = height
		}
		path, last = append(path, vertex(stations[i], last)), height
	}
	path = append(path, vertex(end, last))
	return slices.CompactFunc(path, func(p, q bignum.Complex) bool { return p.Contains(q) }), nil
}

// failedAt narrows down where between lo and hi q is not holomorphic.
func (c *contour) failedAt(lo, hi bignum.Ball) error {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	for range 44 {
		middle := bignum.Add(lo, hi, c.a.Prec).Scale(-1).Mid()
		if c.tame(lo, middle, hi.Scale(-roughBits), bignum.MagInf()) {
			lo = middle
		} else {
			hi = middle
		}
	}
	return notHolomorphic(hi)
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
		return nil, notHolomorphic(bottom)
	}
	c.lo = bottom
	from, err := c.crossing(bottom, bottom.Round(guardBits).Mid().Neg())
	return []bignum.Complex{vertex(from, bignum.Ball{})}, err
}

// crossing returns where to cross the axis beside an edge: half as far, up to gap, as q stays near its size there.
func (c *contour) crossing(edge, gap bignum.Ball) (bignum.Ball, error) {
	for ; !atMost(gap.AbsUpper(), edge.AbsLower().Scale(-int64(c.a.Prec))); gap = gap.Scale(-1) {
		if c.tame(edge, bignum.Add(edge, gap, c.a.Prec), gap.Abs().Scale(-guardBits), c.sample(edge).Scale(headroom)) {
			return bignum.Add(edge, gap.Scale(-1), c.a.Prec).Mid(), nil
		}
	}
	return edge, notHolomorphic(edge)
}

// cutoffSquare returns ∫ Q² dm for the profile that keeps λ >= θ. Then q is 1 inside a
// contour that crosses the support at θ, and the panels shrink towards that point.
func (s *system) cutoffSquare(a num.Arith, threshold num.Number, goal uint) (num.Number, error) {
	if isStructure(threshold) || num.IsComplex(threshold) {
		return nil, bignum.Undecidedf("the loss has no certified derivatives in the threshold of a cutoff")
	}
	theta := a.Ball(threshold)
	lowest, err := s.outerEdge(a, left)
	if err != nil {
		return nil, err
	}
	if theta.LessEq(a.Ball(lowest.z)) {
		return s.ridgeSquare(a, zero)
	}
	if s.extent.highest != nil {
		highest, err := s.outerEdge(a, right)
		if err != nil || a.Ball(highest.z).LessEq(theta) {
			return a.Add(s.extent.signal, s.sigma2), err
		}
	}
	c := &contour{system: s, a: a, q: newResidual(a, asymptotics.GF{Time: zero}), goal: goal, centre: theta, lo: zero, size: zero}
	side := theta.Upper(guardBits)
	path := []bignum.Complex{vertex(side.Scale(1).Neg(), bignum.Ball{}), vertex(side.Scale(1).Neg(), side)}
	for k := range int64(goal) + 1 {
		path = append(path, vertex(bignum.Ball{}, side.Scale(-2*k)))
	}
	// On the rest, of length ε, ‖1/(λ-z)‖ = √(Im ṽ/Im z) integrates to at most 2√(ε·max Im ṽ).
	epsilon := path[len(path)-1].Im
	r, err := s.solve(a, vertex(theta, bignum.Hull(bignum.Ball{}, epsilon, a.Prec)), nil)
	if err != nil {
		return nil, err
	}
	rest := epsilon.AbsUpper().MulUp(c.imTarget(r).AbsUpper()).SqrtUp().Scale(1)
	c.slack = c.norm(a.Quo(r.x, r.z), rest)
	return c.along(path)
}
