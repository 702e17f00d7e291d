package limb

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// random returns n limbs, half the time made of the words that set off carries.
func random(rng *rand.Rand, n int) []Word {
	x, edges := make([]Word, n), rng.IntN(2) == 0
	for i := range x {
		if x[i] = Word(rng.Uint64()); edges {
			x[i] = []Word{0, 1, math.MaxUint64, math.MaxUint64, math.MaxUint64 - 1, 1 << 63, x[i]}[rng.IntN(7)]
		}
	}
	return x
}

func integer(x []Word, above ...Word) *big.Int { return new(big.Int).SetBits(slices.Concat(x, above)) }

func shifted(x *big.Int, by int) *big.Int {
	if by < 0 {
		return new(big.Int).Rsh(x, uint(-by))
	}
	return new(big.Int).Lsh(x, uint(by))
}

// eachLength runs check many times, mostly on short lengths.
func eachLength(runs, longest int, check func(rng *rand.Rand, n int)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range runs {
		check(rng, 1+rng.IntN(1+rng.IntN(1+rng.IntN(longest))))
	}
}

func equal(t *testing.T, what string, got, want *big.Int) {
	t.Helper()
	if got.Cmp(want) != 0 {
		t.Fatalf("%s = %x, want %x", what, got, want)
	}
}

// between checks lo <= a - b <= hi.
func between(t *testing.T, what string, a, b *big.Int, lo, hi int) {
	t.Helper()
	if d := new(big.Int).Sub(a, b); !d.IsInt64() || d.Int64() < int64(lo) || d.Int64() > int64(hi) {
		t.Fatalf("%s: %x and %x differ by %v, outside [%d, %d]", what, a, b, d, lo, hi)
	}
}

func TestLinearOperations(t *testing.T) {
	eachLength(20000, 40, func(rng *rand.Rand, n int) {
		x, y, w, z := random(rng, n), random(rng, n), random(rng, 1), make([]Word, n)
		product := new(big.Int).Mul(integer(y), integer(w))
		borrowed := func(b Word) *big.Int { return new(big.Int).Sub(integer(z), integer(make([]Word, n), b)) }
		equal(t, "Add", integer(z, Add(z, x, y)), new(big.Int).Add(integer(x), integer(y)))
		equal(t, "Sub", borrowed(Sub(z, x, y)), new(big.Int).Sub(integer(x), integer(y)))
		equal(t, "MulWord", integer(z, MulWord(z, y, w[0])), product)
		copy(z, x)
		equal(t, "AddMulWord", integer(z, AddMulWord(z, y, w[0])), new(big.Int).Add(integer(x), product))
		copy(z, x)
		equal(t, "SubMulWord", borrowed(SubMulWord(z, y, w[0])), new(big.Int).Sub(integer(x), product))

		source, shift := random(rng, rng.IntN(2*n)), rng.IntN(400*n)-200*n
		want := shifted(integer(source), -shift)
		if lost := shifted(want, shift).Cmp(integer(source)) != 0; HasBitsBelow(source, int64(shift)) != lost {
			t.Fatalf("HasBitsBelow(%x, %d) is not %v", source, shift, lost)
		}
		Extract(z, source, int64(shift))
		equal(t, "Extract", integer(z), want.Mod(want, shifted(big.NewInt(1), n*Bits)))
	})
}

func TestProducts(t *testing.T) {
	eachLength(10000, 300, func(rng *rand.Rand, n int) {
		x, y, other := random(rng, n), random(rng, n), random(rng, 1+rng.IntN(n))
		full := make([]Word, n+len(other))
		Mul(full, x, other)
		equal(t, "Mul", integer(full), new(big.Int).Mul(integer(x), integer(other)))
		want := shifted(new(big.Int).Mul(integer(x), integer(y)), -n*Bits)
		MulHigh(x, x, y)
		between(t, "MulHigh", want, integer(x), 0, n-1)
	})
}

func TestDivisionAndRoot(t *testing.T) {
	eachLength(30000, 120, func(rng *rand.Rand, n int) {
		v, q, rem := random(rng, n), random(rng, 1+rng.IntN(2*n)), random(rng, n)
		v[n-1] |= 1 << 63
		rest := []*big.Int{integer(rem), big.NewInt(0), big.NewInt(-1)}[rng.IntN(3)]
		rest.Mod(rest, integer(v))
		u, got := make([]Word, n+len(q)), make([]Word, len(q))
		numerator := new(big.Int).Mul(integer(q), integer(v))
		setInt(u, numerator.Add(numerator, rest))
		DivApprox(got, slices.Clone(u), v)
		between(t, "DivApprox", integer(got), integer(q), 0, min(rest.BitLen()/(n*Bits-52), 1))
		DivRem(got, u, v)
		equal(t, "DivRem", integer(got), integer(q))
		equal(t, "its remainder", integer(u[:n]), rest)

		square, root := make([]Word, 2*n), make([]Word, n)
		rest.Lsh(rest, 1).Add(rest, big.NewInt(rng.Int64N(3)))
		numerator.Mul(integer(v), integer(v))
		setInt(square, numerator.Add(numerator, rest))
		SqrtApprox(root, slices.Clone(square))
		between(t, "SqrtApprox", integer(root), integer(v), 0, 2)
		top := SqrtRem(root, square)
		equal(t, "SqrtRem", integer(root), integer(v))
		equal(t, "its remainder", integer(square[:n], top), rest)
	})
}

// model computes in fixed point with two more limbs than a kernel, by plain Taylor series.
type model struct{ n int }

const modelGuard = 2 * Bits

func (m model) in(x []Word) *big.Int    { return shifted(integer(x), modelGuard) }
func (m model) out(x *big.Int) *big.Int { return shifted(x, -modelGuard) }

func (m model) mul(x, y *big.Int) *big.Int {
	return shifted(new(big.Int).Mul(x, y), -m.n*Bits-modelGuard)
}

// series returns the sums of the terms x^k/k! with k = 0, 1, 2, 3 modulo 4.
func (m model) series(x *big.Int) (sums [4]*big.Int) {
	sums = [4]*big.Int{{}, {}, {}, {}}
	term := shifted(big.NewInt(1), m.n*Bits+modelGuard)
	for k := int64(0); term.CmpAbs(big.NewInt(1)) > 0; k++ {
		sums[k%4].Add(sums[k%4], term)
		term = m.mul(term, x)
		term.Quo(term, big.NewInt(k+1))
	}
	return sums
}

func (m model) exp(x *big.Int) *big.Int {
	s := m.series(x)
	return s[0].Add(s[0].Add(s[0], s[1]), s[2].Add(s[2], s[3]))
}

func (m model) sinCos(x *big.Int) (sin, cos *big.Int) {
	s := m.series(x)
	return s[1].Sub(s[1], s[3]), s[0].Sub(s[0], s[2])
}

// fraction returns a random fraction, often with many leading zeros.
func fraction(rng *rand.Rand, n int) []Word {
	x := random(rng, n)
	Extract(x, x, []int64{0, 0, rng.Int64N(40), rng.Int64N(int64(n) * Bits)}[rng.IntN(4)])
	return x
}

func TestExpAndLogKeepTheirBounds(t *testing.T) {
	eachLength(1500, MaxKernel, func(rng *rand.Rand, n int) {
		if rng.IntN(8) > 0 {
			n = 1 + n%8
		}
		m, z, neg := model{n}, make([]Word, n+1), rng.IntN(2) == 0
		x := append(fraction(rng, n), Word(rng.IntN(2)*rng.IntN(8)))
		if rng.IntN(8) == 0 {
			copy(x[n/2:], Ln2(n-n/2))
		}
		arg := m.in(x)
		if neg {
			arg.Neg(arg)
		}
		k, ulps := Exp(z, x, neg)
		between(t, "Exp", integer(z), m.out(shifted(m.exp(arg), -int(k))), -ulps, ulps)

		// exp undoes Log, and at most multiplies its error by the mantissa.
		mantissa, e := fraction(rng, n), rng.IntN(9)-4
		if rng.IntN(2) == 0 {
			Neg(mantissa, mantissa)
		}
		mantissa[n-1] |= 1 << 63
		neg, ulps = Log(z, slices.Clone(mantissa), int64(e))
		if arg = m.in(z); neg {
			arg.Neg(arg)
		}
		ulps = int(float64(ulps) * float64(mantissa[n-1]) / math.MaxUint64)
		between(t, "Log", integer(mantissa), m.out(shifted(m.exp(arg), -e)), -ulps, ulps)
	})
}

func TestSinCosAndAtanKeepTheirBounds(t *testing.T) {
	eachLength(1500, MaxKernel, func(rng *rand.Rand, n int) {
		if rng.IntN(8) > 0 {
			n = 1 + n%8
		}
		m, x, s, v := model{n}, fraction(rng, n), make([]Word, n), make([]Word, n)
		x[n-1] %= math.MaxUint64 / 5 * 4
		sin, cos := m.sinCos(m.in(x))
		ulps := SinCos(s, v, x)
		between(t, "sine", integer(s), m.out(sin), -ulps, ulps)
		between(t, "versine", new(big.Int).Sub(integer(make([]Word, n), 1), integer(v)), m.out(cos), -ulps, ulps)

		// u·sin z - v·cos z is the error of z times the modulus, which is below 0.36.
		u := random(rng, n)
		u[n-1] = u[n-1]>>3 | 1<<61
		MulHigh(v, u, fraction(rng, n))
		ulps = Atan(s, slices.Clone(u), slices.Clone(v))*36/100 + 1
		sin, cos = m.sinCos(m.in(s))
		between(t, "Atan", m.out(m.mul(m.in(u), sin)), m.out(m.mul(m.in(v), cos)), -ulps, ulps)
	})
}

func TestConstants(t *testing.T) {
	for _, n := range []int{1, 2, 7, 8, 63, 64, 65, 130} {
		m := model{n}
		between(t, "exp(log 2)", m.out(m.exp(m.in(Ln2(n)))), integer(make([]Word, n), 2), -4, 4)
		sin, cos := m.sinCos(m.in(QuarterPi(n)))
		between(t, "sin and cos of π/4", m.out(sin), m.out(cos), -3, 3)
	}
}
