package num_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
)

func Example() {
	// One definition serves a fraction, a ball and a complex ball.
	f := func(a num.Arith, x num.Number) num.Number { return a.Inv(a.Add(num.Int(1), a.Sqr(x))) }
	a := num.At(64)
	fmt.Println(f(a, num.Ratio(1, 2)))
	fmt.Println(a.Ball(f(a, a.Pi())).Decimal(10))
	fmt.Println(num.Err(f(a, bignum.Complex{Im: bignum.Int(1)})))
	// Output:
	// 4/5
	// 0.09199966835
	// division by zero
}

func randomRat(r *rand.Rand) *big.Rat {
	part := func() *big.Int {
		n := new(big.Int).Lsh(big.NewInt(1), uint([]int{0, 1, 5, 31, 32, 61, 62, 63, 64, 90}[r.IntN(10)]))
		return n.Add(n, big.NewInt(r.Int64N(5)-2))
	}
	p, q := part(), part()
	if q.Sign() == 0 || r.IntN(3) == 0 {
		q.SetInt64(1)
	}
	if r.IntN(2) == 0 {
		p.Neg(p)
	}
	return new(big.Rat).SetFrac(p, q)
}

func TestExactAgreesWithBigRat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		p, q := randomRat(r), randomRat(r)
		x, y := num.FromRat(p), num.FromRat(q)
		same := func(op string, got num.Exact, want *big.Rat) {
			if got.Rat().Cmp(want) != 0 || got.String() != want.RatString() || got.IsInteger() != want.IsInt() {
				t.Fatalf("%v %s %v = %v, want %v", x, op, y, got, want)
			}
		}
		same("+", x.Add(y), new(big.Rat).Add(p, q))
		same("-", x.Sub(y), new(big.Rat).Sub(p, q))
		same("*", x.Mul(y), new(big.Rat).Mul(p, q))
		if q.Sign() != 0 {
			same("/", x.Quo(y), new(big.Rat).Quo(p, q))
		}
		if x.Cmp(y) != p.Cmp(q) {
			t.Fatalf("Cmp(%v, %v) = %d", x, y, x.Cmp(y))
		}
	}
}

func TestRationalPowersAreExact(t *testing.T) {
	a, r := num.At(64), rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		root := num.FromRat(new(big.Rat).Abs(randomRat(r)))
		if root.Sign() == 0 {
			continue
		}
		p, q := r.Int64N(9)-4, r.Int64N(5)+1
		got, want := a.Pow(a.PowInt(root, q), num.Ratio(p, q)), a.PowInt(root, p)
		if sign, ok := a.Compare(got, want); !ok || sign != 0 {
			t.Fatalf("(%v^%d)^(%d/%d) = %v, want %v", root, q, p, q, got, want)
		}
	}
	if _, exact := a.Sqrt(num.Ratio(8, 9)).(num.Exact); exact {
		t.Error("sqrt(8/9) came out rational")
	}
	if _, exact := a.PowInt(num.Ratio(2, 3), 1e9).(num.Exact); exact {
		t.Error("a huge power stayed exact")
	}
}

func TestUndefinedValues(t *testing.T) {
	a, zero, minusOne := num.At(64), num.Int(0), num.Int(-1)
	for name, x := range map[string]num.Number{
		"1/0": a.Quo(num.Int(1), zero), "0/0": a.Quo(zero, zero), "0^-1": a.Pow(zero, minusOne),
		"sqrt(-1)": a.Sqrt(minusOne), "(-8)^(1/3)": a.Pow(num.Int(-8), num.Ratio(1, 3)), "(-1)^pi": a.Pow(minusOne, a.Pi()),
		"log(0)": a.Log(zero), "log(-pi)": a.Log(a.Neg(a.Pi())), "log1p(-1)": a.Log1p(minusOne), "cot(0)": a.Cot(zero),
		"0*log(0)": a.Mul(zero, a.Log(zero)), "log(0)^0": a.Pow(a.Log(zero), zero), "inf-inf": a.Sub(num.Inf, num.Inf),
		"min(0, log(0))": a.Min(zero, a.Log(zero)), "im(log(0))": a.Im(a.Log(zero)), "floor(log(0))": a.Floor(a.Log(zero)),
	} {
		if !errors.Is(num.Err(x), bignum.ErrDomain) {
			t.Errorf("%s = %v, want a domain error", name, x)
		}
	}
	straddling := a.Hull(minusOne, num.Int(1))
	pole := a.Inv(straddling)
	for name, x := range map[string]num.Number{
		"1/x": pole, "0/x": a.Quo(zero, straddling), "sqrt(x)": a.Sqrt(straddling), "(1/x)^0": a.Pow(pole, zero),
		"1^(1/x)": a.Pow(num.Int(1), pole), "sin(1/x)": a.Sin(pole), "sign(1/x)": a.Sign(pole), "max(1/x, 1)": a.Max(pole, num.Int(1)),
		"(-1)^x": a.Pow(minusOne, straddling), "0^x": a.Pow(zero, straddling), "atan(1/x)": a.Atan(pole),
	} {
		if x.IsFinite() || num.Err(x) != nil {
			t.Errorf("%s = %v on [-1, 1], want indeterminate", name, x)
		}
	}
}

func TestProbesRefuseWhatIsNotHolomorphic(t *testing.T) {
	a := num.At(64).Probing(64)
	around := func(x int64) num.Number { return bignum.Complex{Re: bignum.Int(x)}.Widen(bignum.MagPow2(-1)) }
	for name, f := range map[string]func(num.Number) num.Number{
		"abs": a.Abs, "sign": a.Sign, "floor": a.Floor, "sqrt": a.Sqrt, "log": a.Log, "re": a.Re, "conj": a.Conj, "modulus": a.Modulus, "arg": a.Arg,
	} {
		if y := f(around(0)); y.IsFinite() {
			t.Errorf("%s around 0 = %v", name, y)
		}
	}
	if y := a.Complex(a.Abs(around(-3))); !y.Contains(a.Complex(around(3))) {
		t.Errorf("abs around -3 = %v", y)
	}
	if y := a.Re(around(3)); y.IsFinite() {
		t.Errorf("re around 3 = %v", y)
	}
}
