package limb

import "math"

// Exp computes exp(±x) = z·2^k. Both z and x have n fraction limbs and then an
// integer limb, with n <= MaxKernel and x < 2^60. z is about in [1, 2], and is
// wrong by less than the ulps returned. x is overwritten, and must not be z.
//
// Method: x = k·log 2 + sum of log(1+t) + r, with short factors t and a small r.
//
// Error: r is off by under 2 ulps for each multiple of log 2 or table entry
// taken away, and exp has slope under 2.01. The series' error, and 2 ulps for
// each factor, grow by less than 2.01 through the factors that follow.
func Exp(z, x []Word, neg bool) (k int64, ulps int) {
	n := len(z) - 1
	logs, depth := logTables.get(n), logDepth(n)
	k = reduceByLn2(x[:n+1], logs.ln2(n+1), neg)
	r := x[:n]
	if n == 2 {
		return k, logs.expPair(z, pairOf(r))
	}
	var buf [8]factor
	factors := buf[:0]
	if n > 8 {
		var long [48]factor
		factors = long[:0]
	}
	for at := 1; ; {
		w := r[n-at]
		if !reaches(w, at, depth) {
			if at*Bits >= depth {
				break
			}
			at++
			continue
		}
		if at == 1 && w >= 1<<48 {
			w = expm1Below(w)
		}
		f, entry := logs.leading(w, at, n) // entry <= log(1+f) <= r
		Sub(r, r, entry)
		factors = append(factors, f)
	}
	ulps = logs.factorials.powerSum(z[:n], r)
	z[n] = 1
	for _, f := range factors {
		f.apply(z)
	}
	ulps += 5 + 4*len(factors)
	return k, 2*ulps + ulps/64 + 1
}

// reaches reports whether w/B^at >= 2^-depth.
func reaches(w Word, at, depth int) bool { return w>>uint(max(0, at*Bits-depth)) != 0 }

// expm1Below returns a lower bound for exp(x) - 1, for a one-limb fraction x < 0.6932.
func expm1Below(x Word) Word {
	const whole = math.MaxUint64
	square := high(x, x)
	return x + high(square, whole/2+high(x, whole/6)+high(square, whole/24+high(x, whole/120)))
}

// reduceByLn2 replaces x by r in [0, log 2] with ±x = k·log 2 + r, within 5 ulps:
// under 1.2 for the multiple q, and under 1.1 for each of up to three more.
func reduceByLn2(x, long []Word, neg bool) (k int64) {
	const log2eFraction = 0x71547652b82fe177 // floor((1/log 2 - 1)·B)
	n := len(x) - 1
	ln2, r := long[1:], x[:n]
	// q falls short of x/log 2 by less than 1.1, and by more than Ln2's error can
	// make up: log2eFraction is rounded down by 0.49.
	hi, lo := mul(x[n], log2eFraction)
	lo, first := add(lo, x[n-1], 0)
	_, second := add(lo, high(x[n-1], log2eFraction), 0)
	q := x[n] + hi + first + second
	x[n] -= subMulHigh(r, long, q)
	for x[n] != 0 || Cmp(r, ln2) >= 0 {
		x[n] -= Sub(r, r, ln2)
		q++
	}
	if neg {
		Sub(r, ln2, r)
		return -int64(q) - 1
	}
	return int64(q)
}

// Log computes log(m·2^e) = ±z, for a fraction m in [1/2, 1) of n <= MaxKernel
// limbs and |e| < 2^62. z has n fraction limbs and then an integer limb, and is
// wrong by less than the ulps returned. m is overwritten, and must not overlap z.
//
// Error: e·log 2 adds under 2 ulps to the error of log m.
func Log(z, m []Word, e int64) (neg bool, ulps int) {
	n := len(m)
	sum := z[:n]
	logs := logTables.get(n)
	if n == 2 {
		ulps = logs.logPair(sum, pairOf(m)) + 2
	} else {
		ulps = logs.minusLog(sum, m) + 2
	}
	ln2 := logs.ln2(n + 1)
	if e <= 0 {
		z[n] = addMulHigh(sum, ln2, Word(-e))
		return true, ulps
	}
	if z[n] = -subMulHigh(sum, ln2, Word(e)); z[n] == 0 {
		return true, ulps
	}
	Neg(z, z)
	return false, ulps
}

// minusLog sets z = -log m for m in [1/2, 1), and overwrites m.
//
// Method: m·product of (1+t) = 1 - d, with short factors t and a small d.
//
// Error: each factor changes m >= 1/2 by under 2 ulps, so its logarithm by under
// 4, and its entry is off by under 2. Taking d as 1 - m - ulp adds under 2.
func (t *table) minusLog(z, m []Word) (ulps int) {
	n := len(m)
	clear(z)
	for at, depth := 1, logDepth(n); ; {
		w := ^m[n-at] // w/B^at < 1 - m
		if !reaches(w, at, depth) {
			if at*Bits >= depth {
				break
			}
			at++
			continue
		}
		if at == 1 && w >= 1<<48 {
			w, _ = div(w, 0, -w) // still below 1/m - 1
		}
		f, entry := t.leading(w, at, n)
		f.apply(m)
		Add(z, z, entry)
		ulps += 6
	}
	for i := range m {
		m[i] = ^m[i]
	}
	var buf [20]Word
	rest := Scratch(buf[:], n)
	ulps += t.inverses.powerSum(rest, m) + 2
	Add(z, z, rest)
	return ulps
}
