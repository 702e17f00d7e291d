// Package lattice is the teacher-student model of Spigler, Geiger and Wyart
// ("Asymptotic learning curves of kernel methods", arXiv:1905.10843) on a regular grid.
//
// A teacher draws a centred Gaussian field on the torus [0,1)^d, and a student
// fits its values at the n = m^d points j/m by kernel regression. Both kernels
// are made periodic by summing their translates. The loss is the squared error,
// averaged over the test point and the teacher, with no factor 1/2.
package lattice

import (
	"cmp"
	"context"
	"fmt"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// Limits on the size of a model.
const (
	// MaxDimension limits d for the Loss and the Constant.
	MaxDimension = 4
	// MaxClasses limits the frequency classes that symmetry leaves, about (m/2)^d/d!.
	MaxClasses = 10_000_000
)

const guardBits = 16

var zero, one = num.Exact{}, num.Int(1)

// A Model is a teacher and a student in dimension D.
type Model struct {
	Teacher, Student asymptotics.Kernel
	D                int
}

// validate checks the kernels and the dimension, which may be at most maxD.
func (m Model) validate(a num.Arith, maxD int64) error {
	d := num.Int(int64(m.D))
	if err := cmp.Or(asymptotics.Require(a, "d", d, asymptotics.AtLeast, 1), asymptotics.Require(a, "d", d, asymptotics.AtMost, maxD)); err != nil {
		return err
	}
	for i, k := range []asymptotics.Kernel{m.Teacher, m.Student} {
		role := [...]string{"teacher", "student"}[i]
		if k == nil {
			return bignum.Domainf("the %s is missing", role)
		}
		if err := k.Validate(a, m.D); err != nil {
			return fmt.Errorf("%s: %w", role, err)
		}
		if scale := transform(a, k, m.D, one).scale; !num.IsScalar(scale) || num.IsComplex(scale) {
			return bignum.Undecidedf("the lattice model has no derivatives or complex values in the parameters of its kernels")
		}
	}
	return nil
}

// A Sample is the grid of M^d points, with a ridge (nη is added to the Gram matrix's diagonal) and label noise.
type Sample struct {
	M int64
	// Ridge and Sigma2 are at least 0; nil means 0.
	Ridge, Sigma2 num.Number
}

// Loss returns the exact mean squared error on the sample.
//
// Plane waves diagonalise the Gram matrix, and frequencies that agree modulo m
// cannot be told apart. The student shares the amplitude that it sees in such a
// class among its members, in proportion to its own coefficients.
func (m Model) Loss(ctx context.Context, a num.Arith, s Sample) (num.Number, error) {
	s.Ridge, s.Sigma2 = cmp.Or[num.Number](s.Ridge, zero), cmp.Or[num.Number](s.Sigma2, zero)
	if err := cmp.Or(
		asymptotics.Require(a, "m", num.Int(s.M), asymptotics.AtLeast, 1),
		asymptotics.Require(a, "ridge", s.Ridge, asymptotics.AtLeast, 0),
		asymptotics.Require(a, "sigma2", s.Sigma2, asymptotics.AtLeast, 0)); err != nil {
		return nil, err
	}
	if err := m.validate(a, MaxDimension); err != nil {
		return nil, err
	}
	if ascendingTuples(float64(s.M/2+1), m.D) > MaxClasses {
		return nil, bignum.Domainf("m = %d in d = %d is beyond the limit of %d frequency classes", s.M, m.D, MaxClasses)
	}
	a = a.More(guardBits)
	size := num.Int(s.M)
	classes := classLoss{
		a: a, teacher: transform(a, m.Teacher, m.D, size), student: transform(a, m.Student, m.D, size), matched: m.isMatched(a),
		ridge: s.Ridge, noise: a.Quo(s.Sigma2, a.PowInt(size, int64(m.D))),
	}
	mixtures, err := classes.mixtures(m.D)
	if err != nil {
		return nil, err
	}
	// The classes q and -q lose the same.
	frequencies := rule{int(s.M/2 + 1), func(i int) (tau, weight bignum.Ball) {
		q := int64(i)
		if weight = bignum.Int(2); q == 0 || 2*q == s.M {
			weight = bignum.Int(1)
		}
		return bignum.Ratio(q, s.M, a.Prec), weight
	}}
	w := walk{a: a, d: m.D, mixtures: mixtures, rule: frequencies, summand: classes.at}
	return w.sum(ctx)
}

// isMatched reports whether the teacher and the student are certainly the same Matérn kernel.
func (m Model) isMatched(a num.Arith) bool {
	t, teacherIsMatern := matern(m.Teacher, m.D)
	s, studentIsMatern := matern(m.Student, m.D)
	return teacherIsMatern && studentIsMatern && num.IsZero(a.Sub(t.Alpha, s.Alpha)) && num.IsZero(a.Sub(t.Length, s.Length))
}

// ascendingTuples counts the ascending d-tuples of n points.
func ascendingTuples(n float64, d int) float64 {
	count := 1.0
	for i := range d {
		count *= (n + float64(i)) / float64(i+1)
	}
	return count
}

// A classLoss gives the loss of one class of frequencies. The noise is σ²/n.
type classLoss struct {
	a                num.Arith
	teacher, student shape
	matched          bool // the two are the same
	ridge, noise     num.Number
}

// mixtures returns those of S, S², T and TS, in the order that at expects. A matched pair needs only the first two.
func (c classLoss) mixtures(d int) ([]mixture, error) {
	shapes := []shape{c.student, c.student.squared(c.a)}
	if !c.matched {
		shapes = append(shapes, c.teacher, c.teacher.times(c.a, c.student))
	}
	return newMixtures(c.a, d, shapes...)
}

// at returns [T] - 2[TS]/D + ([T] + noise)·[S²]/D², where [f] sums f over the class and D = [S] + η.
// With the lowest frequency (T₀, S₀) split from its aliases (primed), the large terms cancel by hand:
//
//	T₀·((S'+η)² + (S²)')/D² + T'·(1 + [S²]/D²) - 2(TS)'/D + noise·[S²]/D².
func (c classLoss) at(x num.Number, aliased []num.Number) num.Number {
	a := c.a
	s0, s, ss := c.student.at(a, x), a.Add(aliased[0], c.ridge), aliased[1]
	t0, t, ts := s0, aliased[0], ss
	if !c.matched {
		t0, t, ts = c.teacher.at(a, x), aliased[2], aliased[3]
	}
	inverse := a.Inv(a.Add(s0, s))
	missed := a.Mul(a.Add(a.Sqr(s), ss), a.Sqr(inverse))
	passed := a.Mul(a.Add(a.Sqr(s0), ss), a.Sqr(inverse))
	return a.Sub(a.Sum(a.Mul(t0, missed), t, a.Mul(a.Add(t, c.noise), passed)), a.Scale(a.Mul(ts, inverse), 1))
}
