package properties

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/direct"
	"specverify/verify/formula"
)

func arithmeticProperties() []Property {
	x, y, n := Real("x", "-40", "40"), Real("y", "-40", "40"), Integer("n", -70, 70)
	positive, size := Magnitude("x", -300, 300), Magnitude("size", -80, 80)
	near := Real("x", "0.001", "4")
	return []Property{
		rational("sum", "x + y*size", bignum.Add, (*big.Rat).Add, x, y, size),
		rational("difference", "x - y*size", bignum.Sub, (*big.Rat).Sub, x, y, size),
		rational("product", "x * (y*size)", bignum.Mul, (*big.Rat).Mul, x, y, size),
		rational("quotient", "x / (y*size)", bignum.Quo, (*big.Rat).Quo, x, Real("y", "0.001", "40"), size),
		Custom("arithmetic.polynomial", "x^n", polynomialContainsItsRational, x, Integer("n", 0, 70)),
		Custom("arithmetic.printed-fraction", "x*size", printedFractionIsNearest, x, size),
		Custom("arithmetic.printed-digits", "exp(x)*size", printedDigitsAreNearest, x, size),

		peer("exp", "exp(x)", func(x, _ *big.Float) *big.Float { return direct.Exp(x) }, Real("x", "-700", "700")),
		peer("log", "log(x)", func(x, _ *big.Float) *big.Float { return direct.Log(x) }, positive),
		peer("log-near-1", "log(x)", func(x, _ *big.Float) *big.Float { return direct.Log(x) }, near),
		peer("sqrt", "sqrt(x)", func(x, _ *big.Float) *big.Float { return x.Sqrt(x) }, positive),
		peer("power", "x^y", direct.Pow, near, y),

		Equal("arithmetic.pythagoras", "sin(x*size)^2 + cos(x*size)^2", "1", x, size),
		Equal("arithmetic.euler", "exp(i*x)", "cos(x) + i*sin(x)", x),
		Equal("arithmetic.arctangent", "tan(atan(x))", "x", x),
		Equal("arithmetic.expm1", "log1p(expm1(x/size))", "x/size", x, Magnitude("size", 0, 300)),
		Equal("arithmetic.tanh", "tanh(x)", "expm1(2*x) / (exp(2*x) + 1)", x),
		Equal("arithmetic.complex-log", "exp(log(x + i*y))", "x + i*y", x, Real("y", "1e-30", "40")),

		Encloses("arithmetic.encloses-entire", "f(x)", x,
			OneOf("f", functions("exp", "expm1", "sin", "cos", "sinc", "atan", "sinh", "cosh", "tanh", "abs")...)),
		Encloses("arithmetic.encloses-positive", "f(x)", Real("x", "1e-9", "100"), OneOf("f", functions("log", "log1p", "sqrt", "1/")...)),
		Encloses("arithmetic.encloses-tangent", "f(x)", Real("x", "0.001", "9"), OneOf("f", functions("tan", "cot")...)),
		Encloses("arithmetic.encloses-power", "x^y + (-x)^n", near, y, n),
		Encloses("arithmetic.encloses-complex", "f(x + i*y)", x, Real("y", "0.001", "5"),
			OneOf("f", functions("exp", "log", "sqrt", "sin", "tanh", "1/")...)),
	}
}

// functions returns the formulas t -> name(t).
func functions(names ...string) []string {
	for i, name := range names {
		names[i] = "t -> " + name + "(t)"
	}
	return names
}

// lostBits is how many bits one operation may lose, counted from the larger operand in a sum.
const lostBits = 6

// rational checks an operation on balls against the same one on fractions: the result
// contains the exact value, and is tight.
func rational(name, text string, onBalls func(x, y bignum.Ball, prec uint) bignum.Ball, onFractions func(z, x, y *big.Rat) *big.Rat, vars ...Var) Property {
	return Custom("arithmetic."+name, text, func(_ context.Context, s Sample) error {
		prec := s.Arith().Prec
		p, q := s.Number("x").Rat(), s.Number("y").Mul(s.Number("size")).Rat()
		x, y := bignum.FromRat(p, prec), bignum.FromRat(q, prec)
		got := onBalls(x, y, prec)
		scale := got.AbsUpper()
		if name == "sum" || name == "difference" {
			scale = x.AbsUpper().Max(y.AbsUpper())
		}
		if got.Rad().Cmp(scale.Scale(lostBits-int64(prec))) > 0 {
			return fmt.Errorf("%v is too wide for %d bits", got, prec)
		}
		return contains(got, onFractions(new(big.Rat), p, q))
	}, vars...)
}

// contains compares in exact arithmetic, so that it relies on no predicate of balls.
func contains(ball bignum.Ball, want *big.Rat) error {
	mid, midOK := ball.Mid().Rat()
	radius, radiusOK := ball.Rad().Ball().Rat()
	if !midOK || !radiusOK || mid.Abs(mid.Sub(mid, want)).Cmp(radius) > 0 {
		return fmt.Errorf("%v misses %.40g", ball, new(big.Float).SetRat(want))
	}
	return nil
}

// polynomialContainsItsRational checks x^n and 1 + x + ... + x^n by the fused operations.
func polynomialContainsItsRational(_ context.Context, s Sample) error {
	prec, exactX := s.Arith().Prec, s.Number("x")
	x := bignum.FromRat(exactX.Rat(), prec)
	var ones, powers []bignum.Ball
	power, sum := num.Int(1), num.Int(0)
	for k := range s.Int("n") + 1 {
		ones, powers = append(ones, bignum.Int(1)), append(powers, bignum.PowInt(x, k, prec))
		if err := contains(powers[k], power.Rat()); err != nil {
			return fmt.Errorf("power %d: %w", k, err)
		}
		power, sum = power.Mul(exactX), sum.Add(power)
	}
	if err := contains(bignum.Horner(ones, x, prec), sum.Rat()); err != nil {
		return fmt.Errorf("sum of the powers by Horner's rule: %w", err)
	}
	if err := contains(bignum.Dot(ones, powers, prec), sum.Rat()); err != nil {
		return fmt.Errorf("sum of the powers as a dot product: %w", err)
	}
	return nil
}

// peerGuard is how many more bits the uncertified arithmetic gets, so that its error is out of sight.
const peerGuard = 192

// peer checks that a formula in x, and maybe y, encloses what ALTree/bigfloat computes, tightly.
func peer(name, text string, compute func(x, y *big.Float) *big.Float, vars ...Var) Property {
	return Custom("arithmetic.bigfloat-"+name, text, func(ctx context.Context, s Sample) error {
		a := s.Arith()
		scope, args := s.scope()
		f, err := formula.Compile(text, scope)
		if err != nil {
			return err
		}
		// Both get the same binary numbers, so that no rounding of the input blurs the comparison.
		floats := make([]*big.Float, 2)
		for i, arg := range args {
			mid := a.Ball(arg).Mid()
			q, _ := mid.Rat()
			args[i], floats[i] = mid, new(big.Float).SetPrec(a.Prec+peerGuard).SetRat(q)
		}
		value, err := f.Eval(ctx, a, args)
		if err != nil {
			return err
		}
		got := a.Ball(value)
		if !got.IsExact() && got.AccurateBits() < int(a.Prec)-2*lostBits {
			return fmt.Errorf("%v is too wide for %d bits", got, a.Prec)
		}
		want, _ := compute(floats[0], floats[1]).Rat(nil)
		return contains(got.Widen(got.AbsUpper().Scale(-int64(a.Prec)-peerGuard/2)), want)
	}, vars...)
}

func printedFractionIsNearest(ctx context.Context, s Sample) error {
	return s.printsNearest(ctx, "x*size", s.Number("x").Mul(s.Number("size")).Rat())
}

func printedDigitsAreNearest(ctx context.Context, s Sample) error {
	power, _ := direct.Exp(new(big.Float).SetPrec(s.Arith().Prec + peerGuard).SetRat(s.Number("x").Rat())).Rat(nil)
	return s.printsNearest(ctx, "exp(x)*size", power.Mul(power, s.Number("size").Rat()))
}

// printsNearest checks that a formula is printed with all its digits, within half a unit of want.
func (s Sample) printsNearest(ctx context.Context, text string, want *big.Rat) error {
	scope, args := s.scope()
	f, err := formula.Compile(text, scope)
	if err != nil {
		return err
	}
	value, err := f.Certify(ctx, s.digits, args)
	if err != nil {
		return err
	}
	printed := value.String()
	got, ok := new(big.Rat).SetString(printed)
	if !ok || want.Sign() == 0 {
		return expect(printed == "0" && want.Sign() == 0, "%s is printed", printed)
	}
	mantissa, _, _ := strings.Cut(printed, "e")
	digits := strings.TrimLeft(strings.ReplaceAll(mantissa, ".", ""), "-0")
	if len(digits) != s.digits {
		return fmt.Errorf("%s does not have %d digits", printed, s.digits)
	}
	unit := num.FromRat(got).Quo(exact(digits)) // of the last digit, with the sign of the value
	miss := num.FromRat(want).Sub(num.FromRat(got)).Quo(unit)
	return expect(miss.Mul(miss).Cmp(num.Ratio(1, 4)) <= 0, "%s is not the nearest to %s", printed, new(big.Float).SetRat(want).Text('g', s.digits+5))
}

func expect(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}
