package prove

import (
	"errors"
	"fmt"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A finding is what one exact point shows.
type finding int

const (
	unknown        finding = iota // undefined there, or too close to tell
	confirmed                     // the goal holds there
	outside                       // a constraint fails there
	counterexample                // the constraints hold and the goal fails
)

var (
	errTooClose = errors.New("the two sides cannot be told apart")
	errTooFine  = errors.New("the smallest boxes leave it open: the two sides may touch, or be undefined")
)

// doubt explains a value that decides nothing.
func doubt(value num.Number) error {
	switch err := num.Err(value); {
	case errors.Is(err, bignum.ErrDomain):
		return fmt.Errorf("the relation is undefined: %w", err)
	case err != nil:
		return err
	case !value.IsFinite():
		return errors.New("the relation may be undefined: no enclosure was found")
	}
	return errTooClose
}

// sample evaluates the goal at a point of the task. If more precision is what
// it takes to get 16 bits of the value, the task keeps that precision.
func (s search) sample(t *task, point box) (num.Number, finding) {
	var (
		value   num.Number
		verdict finding
	)
	for prec := t.prec; prec <= max(t.prec, maxPrec>>(2*t.doubts)); prec *= 2 {
		a := num.At(prec)
		value = s.goal.f.on(a, point)
		if value.IsFinite() && a.Ball(value).ContainsZero() && s.goal.vanishes(a, point) {
			value = num.Exact{}
		}
		verdict = s.judge(a, *t, point, a.Ball(value))
		if ball := a.Ball(value); ball.IsFinite() && (ball.IsExact() || ball.AccurateBits() >= 16) {
			t.prec = prec
			break
		}
		if err := num.Err(value); verdict == outside || err != nil && !errors.Is(err, bignum.ErrImprecise) {
			break
		}
	}
	return value, verdict
}

func (s search) judge(a num.Arith, t task, point box, value bignum.Ball) finding {
	inside := true
	for _, c := range t.constraints {
		slack := a.Ball(c.f.on(a, point))
		if c.broken(slack) {
			return outside
		}
		inside = inside && c.met(slack)
	}
	switch {
	case s.goal.met(value):
		return confirmed
	case s.goal.broken(value) && inside:
		return counterexample
	}
	return unknown
}

// refutedAt reports whether a point of the task is a counterexample, at the task's precision.
func (s search) refutedAt(t task, point box) bool {
	a := num.At(t.prec)
	return s.judge(a, t, point, a.Ball(s.goal.f.on(a, point))) == counterexample
}

// simplified returns a counterexample of few decimal digits near the given one, or that one itself.
// The task must hold all the constraints, since the point may leave the box where it was found.
func (s search) simplified(t task, witness box) box {
	for i, coordinate := range witness {
		if s.domain[i].isPoint() || coordinate.lo.Sign() == 0 {
			continue
		}
		leading := int64(log2(coordinate.lo) * 0.30103)
		for digits := range int64(60) {
			x := roundTo(coordinate.lo, leading-digits)
			if x.Cmp(coordinate.lo) == 0 {
				break
			}
			if moved := witness.fixed(i, x); s.domain[i].lo.Cmp(x) <= 0 && x.Cmp(s.domain[i].hi) <= 0 && s.refutedAt(t, moved) {
				witness = moved
				break
			}
		}
	}
	return witness
}
