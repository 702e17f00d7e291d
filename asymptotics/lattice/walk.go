package lattice

import (
	"context"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A rule is a weighted sum over points 0 <= τ <= 1/2 of one axis.
type rule struct {
	size  int
	point func(i int) (tau, weight bignum.Ball)
}

// A summand is a function of x = |τ|² and of each mixture's sum over the aliases of τ.
type summand func(x num.Number, aliased []num.Number) num.Number

// A walk applies a rule along each of d axes to a summand. The summand is
// symmetric in the coordinates, so only ascending tuples of points are visited.
type walk struct {
	a        num.Arith
	d        int
	mixtures []mixture
	rule     rule
	summand  summand
	// highest is the least index that the greatest coordinate may have.
	highest int
	columns map[int]column
}

// A column holds what one point of the rule contributes on any axis.
type column struct {
	square, weight bignum.Ball
	sums           map[*grid]axisSums
}

// axisSums holds gaussian.sums for each Gaussian of a grid.
type axisSums struct{ own, aliases, total []bignum.Ball }

// A prefix is a choice of the first coordinates. For each mixture and node it holds
// the weighted products over those axes: of the own terms, and of all the others.
type prefix struct {
	depth, last, run int // run counts the trailing coordinates equal to the last
	square, weight   bignum.Ball
	own, aliases     [][]bignum.Ball
}

func (w *walk) sum(ctx context.Context) (num.Number, error) {
	w.columns = map[int]column{}
	start := prefix{weight: bignum.Int(1)}
	for _, m := range w.mixtures {
		start.own, start.aliases = append(start.own, m.weights), append(start.aliases, nil)
	}
	return w.extend(ctx, start)
}

func (w *walk) extend(ctx context.Context, p prefix) (num.Number, error) {
	var total num.Number = zero
	first, final := p.last, p.depth == w.d-1
	if final {
		first = max(first, w.highest)
	}
	for i := first; i < w.rule.size; i++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c := w.column(i)
		next := p.then(i, c, w.a.Prec)
		if final {
			total = w.a.Add(total, w.a.Mul(next.weight, w.summand(next.square, w.aliased(p, c, next.square))))
			continue
		}
		next.own, next.aliases = w.products(p, c)
		part, err := w.extend(ctx, next)
		if err != nil {
			return nil, err
		}
		total = w.a.Add(total, part)
	}
	return total, nil
}

// then appends point i. The weight gains depth/run, which counts the orderings of the tuple.
func (p prefix) then(i int, c column, prec uint) prefix {
	next := prefix{depth: p.depth + 1, last: i, run: 1, square: bignum.Add(p.square, c.square, prec)}
	if i == p.last {
		next.run += p.run
	}
	weight := bignum.MulInt(bignum.Mul(p.weight, c.weight, prec), int64(next.depth), prec)
	next.weight = bignum.QuoInt(weight, int64(next.run), prec)
	return next
}

func (w *walk) column(i int) column {
	if c, ok := w.columns[i]; ok {
		return c
	}
	tau, weight := w.rule.point(i)
	o := newOffset(tau, w.a.Prec)
	c := column{o.square, weight, map[*grid]axisSums{}}
	for _, m := range w.mixtures {
		if _, done := c.sums[m.grid]; done {
			continue
		}
		n := len(m.grid.gaussians)
		s := axisSums{make([]bignum.Ball, n), make([]bignum.Ball, n), make([]bignum.Ball, n)}
		for k, g := range m.grid.gaussians {
			s.own[k], s.aliases[k], s.total[k] = g.sums(o, w.a.Prec)
		}
		c.sums[m.grid] = s
	}
	if w.d > 1 {
		w.columns[i] = c
	}
	return c
}

// products multiplies a prefix by one more axis. A lattice point is an alias
// if it was one already, or becomes one on this axis; nothing is subtracted.
func (w *walk) products(p prefix, c column) (own, aliases [][]bignum.Ball) {
	prec := w.a.Prec
	for i, m := range w.mixtures {
		s, n := c.sums[m.grid], len(m.weights)
		own, aliases = append(own, make([]bignum.Ball, n)), append(aliases, make([]bignum.Ball, n))
		for k := range n {
			own[i][k] = bignum.Mul(p.own[i][k], s.own[k], prec)
			aliases[i][k] = bignum.Mul(p.own[i][k], s.aliases[k], prec)
			if p.depth > 0 {
				aliases[i][k] = bignum.Add(aliases[i][k], bignum.Mul(p.aliases[i][k], s.total[k], prec), prec)
			}
		}
	}
	return own, aliases
}

// aliased closes a prefix with the last axis, and returns each mixture's sum over the aliases.
func (w *walk) aliased(p prefix, c column, square bignum.Ball) []num.Number {
	prec := w.a.Prec
	sums := make([]num.Number, len(w.mixtures))
	for i, m := range w.mixtures {
		s := c.sums[m.grid]
		sums[i] = w.a.Mul(m.factor, w.a.Sum(bignum.Horner(m.low, square, prec),
			bignum.Dot(p.own[i], s.aliases, prec), bignum.Dot(p.aliases[i], s.total[:len(p.aliases[i])], prec)))
	}
	return sums
}

// epstein returns E(s) = Σ_(j≠0) |j|^-s over Z^d, for each s > d.
func epstein(ctx context.Context, a num.Arith, d int, exponents ...num.Number) ([]num.Number, error) {
	shapes := make([]shape, len(exponents))
	for i, s := range exponents {
		shapes[i] = purePower(a, s)
	}
	mixtures, err := newMixtures(a, d, shapes...)
	if err != nil {
		return nil, err
	}
	var sums []num.Number
	origin := rule{1, func(int) (tau, weight bignum.Ball) { return bignum.Ball{}, bignum.Int(1) }}
	w := walk{a: a, d: d, mixtures: mixtures, rule: origin, summand: func(_ num.Number, aliased []num.Number) num.Number {
		sums = aliased
		return zero
	}}
	_, err = w.sum(ctx)
	return sums, err
}
