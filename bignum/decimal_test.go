package bignum_test

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"

	. "specverify/bignum"
)

func decimalValue(d Decimal) *big.Rat {
	r, _ := new(big.Rat).SetString(d.String())
	return r
}

func TestWideBallAtAPowerOfTen(t *testing.T) {
	for digits := 1; digits < 80; digits++ {
		for width := range int64(40) {
			x := Int(1).Widen(Int(3).Scale(-2 - width).AbsUpper())
			if d := x.Decimal(digits); len(d.Digits) != digits {
				t.Fatalf("%v prints as %v", x, d)
			}
		}
	}
}

func TestPrintedDigitsAreRight(t *testing.T) {
	trials(3000, func(r trial) {
		x, digits := r.ball(), 1+r.IntN(int(r.prec)/3+1)
		if r.IntN(4) == 0 { // near a power of ten
			x = Add(Int(1), x.Scale(-x.Exponent()-r.Int64N(int64(r.prec))), r.prec)
			x = Mul(x, PowInt(Int(10), r.Int64N(80)-40, r.prec), r.prec)
		}
		d, point := x.Decimal(digits), rat(r.in(x))
		distance := new(big.Rat).Sub(decimalValue(d), point)
		radius, _ := new(big.Rat).SetString(d.Radius.String())
		if distance.Abs(distance).Cmp(rat(d.Radius.Ball())) > 0 || radius.Cmp(rat(d.Radius.Ball())) < 0 {
			t.Fatalf("%v prints as %v +/- %v, which misses %v", x, d, d.Radius, point)
		}
		unit := decimalValue(Decimal{Digits: "1", Exponent: d.Exponent - int64(digits) + 1})
		want := RatDecimal(point, digits)
		gap := new(big.Rat).Sub(decimalValue(want), point)
		if gap.Abs(gap).Add(gap, gap).Cmp(decimalValue(Decimal{Digits: "1", Exponent: want.Exponent - int64(digits) + 1})) > 0 {
			t.Fatalf("%v rounds to %v", point, want)
		}
		if d.Rounding == Nearest && d.String() != want.String() || d.Rounding == WithinUnit && distance.Cmp(unit) > 0 {
			t.Fatalf("%v prints as %v (rounding %d), but its point rounds to %v", x, d, d.Rounding, want)
		}
		if x.AccurateBits() > int(DigitsToBits(digits))+4 && (d.Rounding == Uncertain || !x.IsZero() && len(d.Digits) != digits) {
			t.Fatalf("%v to %d digits is %v (rounding %d)", x, digits, d, d.Rounding)
		}
	})
}

func TestDecimalText(t *testing.T) {
	for _, c := range []struct {
		text   string
		digits int
		want   string
	}{
		{"0", 5, "0"}, {"1", 1, "1"}, {"-1", 3, "-1.00"}, {"+.5", 2, "0.50"}, {"120.", 3, "120"}, {"1200", 3, "1.20e+3"},
		{"0.125", 2, "0.12"}, {"0.375", 2, "0.38"}, {"25", 1, "2e+1"}, {"9.996", 3, "10.0"}, {"999.6", 3, "1.00e+3"},
		{"0.15", 1, "0.2"}, {"-0.45", 1, "-0.4"}, {"0.95", 1, "1"}, {"1.5E-5", 2, "0.000015"}, {"1.5e-6", 2, "1.5e-6"},
		{"0.1500000000000000000000000000000000000000000000000000000000001e-3", 1, "0.0002"},
	} {
		r, _ := new(big.Rat).SetString(c.text)
		if got := RatDecimal(r, c.digits); got.String() != c.want || got.Rounding != Nearest {
			t.Errorf("%s to %d digits is %v, want %s", c.text, c.digits, got, c.want)
		}
		if x := parse(t, c.text, 64); !holds(x, r) || x.AccurateBits() < 60 {
			t.Errorf("Parse(%q) = %v", c.text, x)
		}
	}
	for _, text := range []string{"1.250e-99999999999999999", "-7.001e+99999999999999999", "1.000e+400000"} {
		if got := parse(t, text, 64).Decimal(4); got.String() != text || got.Rounding != Nearest {
			t.Errorf("%s comes back as %v", text, got)
		}
	}
	for _, e := range []int64{MaxExponent - 1, -MaxExponent + 200} {
		if d := Int(1).Scale(e).Decimal(10); d.Rounding != Nearest || d.Radius.IsInf() || d.Radius.String() == "" {
			t.Errorf("2^%d prints as %v", e, d)
		}
	}
	for _, text := range []string{"", ".", "e5", "1e", "1.2.3", "1.-2", "0x10", "1_000", "nan", "1/2", "1 2", "1e1e1", "1e200000000000000000"} {
		if _, err := Parse(text, 64); !errors.Is(err, ErrDomain) {
			t.Errorf("Parse(%q) gives %v", text, err)
		}
	}
}

func TestCertify(t *testing.T) {
	onReals := func(f func(prec uint) Ball) func(uint) (Complex, error) {
		return func(prec uint) (Complex, error) { return Complex{Re: f(prec)}, nil }
	}
	for want, f := range map[string]func(uint) (Complex, error){
		"1.0000e-600 0": onReals(func(p uint) Ball { return AddInt(Exp(parse(t, "1e-600", p), p), -1, p) }),
		"-0.16821 0":    onReals(func(p uint) Ball { return Cos(parse(t, "1e300", p), p) }),
		"2.7183 0":      onReals(func(p uint) Ball { return Pow(AddInt(parse(t, "1e-30", p), 1, p), parse(t, "1e30", p), p) }),
		"1.0001 0":      onReals(func(p uint) Ball { return parse(t, "1.00005000000000000000000000000000001", p) }),
		"0 0":           onReals(func(uint) Ball { return Ball{} }),
		"-1.0000 0":     func(p uint) (Complex, error) { return Complex{Im: Pi(p)}.Exp(p), nil },
		"1.0000e-90 1.0000": func(p uint) (Complex, error) {
			return Complex{AddInt(AddInt(parse(t, "1e-90", p), 1, p), -1, p), Int(1)}, nil
		},
	} {
		c, err := LadderFor(5).Certify(t.Context(), 5, f)
		if got := c.Re.String() + " " + c.Im.String(); err != nil || got != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
	c, err := LadderFor(5).Certify(t.Context(), 5, onReals(func(p uint) Ball { return parse(t, "1.00005", p) }))
	if err != nil || c.Re.Rounding != WithinUnit {
		t.Errorf("a tie gives %v, %v", c.Re, err)
	}
	c, err = LadderFor(5).Certify(t.Context(), 5, onReals(func(p uint) Ball { return Sin(Pi(p), p) }))
	if !errors.Is(err, ErrUndecided) || errors.Is(err, ErrImprecise) || !c.NearZero() || c.Re.Radius.Cmp(MagPow2(-8000)) > 0 {
		t.Errorf("sin(pi) gives %v +/- %v, %v", c.Re, c.Re.Radius, err)
	}
	c, err = LadderFor(5).Certify(t.Context(), 5, onReals(func(uint) Ball { return Indeterminate() }))
	if !errors.Is(err, ErrUndecided) || c.NearZero() {
		t.Errorf("an indeterminate value gives %v", err)
	}
	if _, err = LadderFor(5).Certify(t.Context(), MaxDigits+1, nil); !errors.Is(err, ErrDomain) {
		t.Errorf("too many digits give %v", err)
	}
}

func TestClimb(t *testing.T) {
	climb := func(ctx context.Context, failure error) (precs []uint, err error) {
		err = Ladder{Start: 100, Ceiling: 1000}.Climb(ctx, func(prec uint) error {
			precs = append(precs, prec)
			return failure
		})
		return precs, err
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if precs, err := climb(cancelled, nil); len(precs) > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v, %v", precs, err)
	}
	for _, c := range []struct {
		failure, want error
		precs         []uint
	}{
		{nil, nil, []uint{100}},
		{Domainf("bad"), ErrDomain, []uint{100}},
		{Imprecisef("wide"), ErrUndecided, []uint{100, 200, 400, 800, 1000}},
		{ShortBy(16, "wide"), ErrUndecided, []uint{100, 150, 200, 250, 500, 1000}},
	} {
		if precs, err := climb(t.Context(), c.failure); !slices.Equal(precs, c.precs) || !errors.Is(err, c.want) {
			t.Errorf("%v: tried %v and got %v", c.failure, precs, err)
		}
	}
}
