package limb

import "math"

// rotate multiplies u + iv by 1 + it, or by 1 - it, for t = w/B. Each part is off
// by under one ulp, and must stay in [0, 1). old is scratch.
func rotate(u, v, old []Word, w Word, backward bool) {
	if backward {
		u, v = v, u
	}
	n := len(u)
	copy(old, u)
	u[n-1] -= subMulHigh(u[:n-1], v, w)
	v[n-1] += addMulHigh(v[:n-1], old, w)
}

// Atan sets z = atan(v/u) for fractions of n <= MaxKernel limbs, with v <= u and
// u in [1/8, 1/4]. It returns a bound on the error in ulps, and overwrites u and v.
//
// Method: rotations by short factors bring u + iv close to the real axis.
//
// Error: a rotation moves a point of modulus over 1/8 by under √2 ulps, so its
// angle by under 12, and the entry is off by under 2. The quotient adds under 2.
func Atan(z, u, v []Word) (ulps int) {
	n := len(z)
	if n == 2 {
		return atanTables.get(n).atanPair(z, pairOf(u), pairOf(v))
	}
	var buf [40]Word
	t := Scratch(buf[:], 2*n)
	rest, square := t[:n], t[n:]
	clear(z)
	angles, depth := atanTables.get(n), atanDepth(n)
	for {
		w, _ := div(v[n-1], 0, u[n-1]+1) // w/B <= v/u < (w+16)/B
		if !reaches(w, 1, depth) {
			break
		}
		f, entry := angles.leading(w, 1, n)
		rotate(u, v, rest, f.w, true)
		Add(z, z, entry)
		ulps += 14
	}
	Quo(v, v, u)
	ulps += angles.inverses.oddSum(rest, square, v) + 2
	Add(z, z, rest)
	return ulps
}

// SinCos sets sin = sin x and versine = 1 - cos x for a fraction x <= 0.8 of
// n <= MaxKernel limbs. It returns a bound on both errors in ulps, and overwrites x.
//
// Method: x/2 = r + sum of atan t, for short factors t. Rotating exp(ir)/2 by each
// 1 + it gives u + iv with angle x/2 and a modulus in [0.49, 0.55]. With
// q = v/(u²+v²) < 0.8, sin x = 2uq and 1 - cos x = 2vq.
//
// Error: moving u + iv by under an ulp in each part changes the angle by under 3,
// and an entry is off by under 2. So the angle is off by under 1 for the halving,
// 3(e/2 + 1) for series errors e, and 5 a rotation; this counts twice. Then u²+v²
// is off by under 2n, q by under 7n+2, and the results by under 10n+3.
func SinCos(sin, versine, x []Word) (ulps int) {
	n := len(x)
	if n == 2 {
		return sinCosPair(sin, versine, pairOf(x))
	}
	Extract(x, x, 1)
	angles, depth := atanTables.get(n), atanDepth(n)
	var factorBuf [16]Word
	factors := factorBuf[:0]
	for w := x[n-1]; reaches(w, 1, depth); w = x[n-1] {
		f, entry := angles.leading(w+high(high(w, w), high(w, math.MaxUint64/3)), 1, n) // at most tan x
		Sub(x, x, entry)
		factors = append(factors, f.w)
	}
	var buf [20]Word
	u, v, t := versine, sin, Scratch(buf[:], n)
	series := angles.factorials
	sinUlps := series.oddSum(v, t, x)
	cosUlps := halfCosine(u, t, v, series)
	Extract(v, v, 1)
	for _, w := range factors {
		rotate(u, v, t, w, false)
	}
	q := x
	MulHigh(t, u, u)
	MulHigh(q, v, v)
	Add(t, t, q)
	Quo(q, v, t)
	MulHigh(t, u, q)
	MulHigh(versine, v, q)
	Add(versine, versine, versine)
	Add(sin, t, t)
	return 8 + 3*max(sinUlps, cosUlps+sinUlps/128) + 10*len(factors) + 10*n + 3
}

// halfCosine sets z = cos(r)/2 for r < 2^-8, given the kernel's r² and sin r, and
// returns twice a bound on the error in ulps, apart from a last truncation.
func halfCosine(z, square, sin []Word, series *coefficients) (ulps int) {
	n := len(z)
	if n <= 20 {
		ulps = series.sum(z, square, 2, 2, leadingZeros(square), 0) + n
		Extract(z, z, 1)
		Neg(z, z)
		z[n-1] += 1 << (Bits - 1)
		return ulps
	}
	// A root is cheaper than a second series. The sine's error, which the caller
	// counts too, is damped by tan r.
	t := make([]Word, 2*n)
	MulHigh(t[n:], sin, sin)
	for i := range t {
		t[i] = ^t[i]
	}
	SqrtRem(z, t)
	Extract(z, z, 1)
	return n + 2
}
