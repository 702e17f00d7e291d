package special

import (
	"math"
	"math/big"
	"math/bits"

	"specverify/bignum"
	"specverify/bignum/internal/limb"
)

// A fractionKey names a table of coefficients.
type fractionKey struct{ block, limbs int }

var fractions growingCache[fractionKey, []limb.Word]

// coefficients returns c_j/2^headroom for j < count at least, on n limbs and within 2 ulps.
func (q nestedSum) coefficients(count, n int) [][]limb.Word {
	return fractions.get(fractionKey{q.block, n}, count, func(from, to int) [][]limb.Word {
		prec := uint(n * limb.Bits)
		var values []bignum.Ball
		if q.block > 0 {
			values = blockMoments(q.block, to, prec)
		} else {
			values = evenZeta(to, prec)
		}
		table := fractionTable(to-from, n)
		for i, row := range table {
			values[from+i].Limbs(row, headroom-int64(prec))
		}
		return table
	})
}

// blockMoments returns c_j = (2j+1) μ_j f_j for j < count, within 2^-(prec+8).
//
// Here μ_j is the mean of (d/size)^2j over the odd d below size, a power of two. It is a
// midpoint rule for the convex t^2j on [0, 1], so (2j+1) μ_j <= 1. And
// f_j = d_0···d_(j-1)/(2j+1)! makes up for dividing by powers of two, and is below 1.01.
func blockMoments(size, count int, prec uint) []bignum.Ball {
	prec += limb.Bits
	shift := uint(bits.TrailingZeros(uint(size)))
	sums := make([]big.Int, count)
	var power, factor big.Int
	for d := int64(1); d < int64(size); d += 2 {
		// The guard limb takes the truncations, under j units for each d.
		power.Lsh(power.SetInt64(1), prec-(shift-1))
		factor.SetInt64(d * d)
		for j := 0; j < count && power.Sign() > 0; j++ {
			sums[j].Add(&sums[j], &power)
			power.Rsh(power.Mul(&power, &factor), 2*shift)
		}
	}
	moments, f := make([]bignum.Ball, count), bignum.Int(1)
	for j, shift := range divisorBits(count)[:count] {
		moments[j] = bignum.Mul(bignum.MulInt(bignum.FromBigInt(&sums[j]), int64(2*j+1), prec), f, prec).Scale(-int64(prec))
		f = bignum.QuoInt(f, int64((2*j+2)*(2*j+3)), prec).Scale(int64(shift))
	}
	return moments
}

var divisors growingCache[struct{}, uint8]

// divisorBits returns log2 d_j for j < count at least, such that d_0···d_(j-1) is the power of two below (2j+1)!.
func divisorBits(count int) []uint8 {
	return divisors.get(struct{}{}, count, func(from, to int) (shifts []uint8) {
		bitsOf := func(j int) int {
			log, _ := math.Lgamma(float64(2*j + 2))
			return int(log / math.Ln2)
		}
		for j := from; j < to; j++ {
			shifts = append(shifts, uint8(bitsOf(j+1)-bitsOf(j)))
		}
		return shifts
	})
}

func fractionTable(rows, n int) [][]limb.Word {
	block, table := make([]limb.Word, rows*n), make([][]limb.Word, rows)
	for i := range table {
		table[i] = block[i*n : (i+1)*n]
	}
	return table
}
