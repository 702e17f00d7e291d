package plot

import (
	"math"
	"strconv"
	"strings"

	"specverify/bignum"
	"specverify/verify/table"
)

// A Number is a decimal of any size, as a table holds it, or a fraction.
type Number string

// Float returns x as a Number, to six digits.
func Float(x float64) Number { return Number(strconv.FormatFloat(x, 'g', 6, 64)) }

// A magnitude is a Number taken apart.
type magnitude struct {
	sign  float64 // -1, 0 or 1
	log   float64 // log10 of the absolute value
	value float64 // may have overflowed, or underflowed to zero
}

func (n Number) parse() (magnitude, error) {
	if top, bottom, isFraction := strings.Cut(string(n), "/"); isFraction && table.IsNumber(top) && table.IsNumber(bottom) {
		p, q := decimalMagnitude(top), decimalMagnitude(bottom)
		if value := p.value / q.value; q.sign != 0 && !math.IsNaN(value) {
			return magnitude{p.sign * q.sign, p.log - q.log, value}, nil
		}
	}
	if !table.IsNumber(string(n)) {
		return magnitude{}, bignum.Domainf("%s is not a number", table.Quote(string(n)))
	}
	m := decimalMagnitude(string(n))
	if m.sign != 0 && math.Abs(m.log) > 1e15 {
		return magnitude{}, bignum.Domainf("the exponent of %s is beyond 1e15, the limit of a plot", table.Quote(string(n)))
	}
	return m, nil
}

// decimalMagnitude ignores the errors of ParseFloat, which are only those of range.
func decimalMagnitude(text string) magnitude {
	value, _ := strconv.ParseFloat(text, 64)
	mantissa, power, _ := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(strings.TrimLeft(mantissa, "+-"), ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return magnitude{log: math.Inf(-1)}
	}
	exponent, _ := strconv.ParseFloat(power, 64)
	leading, _ := strconv.ParseFloat("0."+digits, 64)
	return magnitude{math.Copysign(1, value), math.Log10(leading) + exponent + float64(len(digits)-len(fraction)), value}
}

// linearLimit is the largest decimal exponent that a linear axis takes.
const linearLimit = 300

// position returns the coordinate of n on the axis: its log10, if the axis is logarithmic.
func (a Axis) position(n Number) (float64, error) {
	m, err := n.parse()
	switch {
	case err != nil:
		return 0, err
	case a.Log && m.sign <= 0:
		return 0, bignum.Domainf("%s has no place on a logarithmic axis", table.Quote(string(n)))
	case a.Log:
		return m.log, nil
	case m.log > linearLimit:
		return 0, bignum.Domainf("%s is too large for a linear axis: use a logarithmic one", table.Quote(string(n)))
	}
	return m.value, nil
}

// errorBar returns how far the bar of p reaches below and above it on the axis.
func (a Axis) errorBar(p Point) (below, above float64, err error) {
	if p.Error == "" {
		return 0, 0, nil
	}
	if !a.Log {
		size, err := a.position(p.Error)
		return math.Abs(size), math.Abs(size), err
	}
	size, err := p.Error.parse()
	y, _ := p.Y.parse()
	share := math.Pow(10, min(size.log-y.log, linearLimit))
	return -math.Log10(max(1-share, 0)), math.Log10(1 + share), err
}
