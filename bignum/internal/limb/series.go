package limb

// coefficients holds 1/j or 1/j! from j = 2 on, each truncated to
// the same number of limbs; the top ones serve lower precisions.
type coefficients struct {
	limbs int
	value []Word
	zeros []int // value j is below 2^-zeros[j]
}

func newCoefficients(limbs int, factorial bool) *coefficients {
	// Each power gains at least atanDepth bits, less one for rounding.
	count := 0
	for n := 1; n <= limbs; n++ {
		count = max(count, n*Bits/(atanDepth(n)-1)+6)
	}
	c := &coefficients{limbs: limbs, value: make([]Word, count*limbs), zeros: make([]int, count)}
	for j := 2; j < count; j++ {
		z := c.at(j, limbs)
		if factorial && j > 2 {
			DivWord(z, 0, c.at(j-1, limbs), Word(j))
		} else {
			DivWord(z, 1, z, Word(j))
		}
		c.zeros[j] = limbs*Bits - BitLen(z)
	}
	return c
}

func (c *coefficients) at(j, n int) []Word {
	end := (j + 1) * c.limbs
	return c.value[end-n : end]
}

// sum sets z to c(first)·u ± c(first+stride)·u² + c(first+2·stride)·u³ ± ...,
// for u < 2^-gain <= 2^-7. The signs alternate if stride is 2. The error is less
// than ulps·2^slack ulps, for a caller who goes on to multiply by less than 2^-slack.
//
// Error: Horner's step k, z = (c ± z)·u, is later multiplied by u^(k-1), so it
// runs on only m limbs, where that power turns their ulp into at most one of ours.
// The step adds under m+2 such ulps: MulHigh, and cutting c and u. The tail is
// less than twice its first term, which is below one ulp.
func (c *coefficients) sum(z, u []Word, first, stride, gain, slack int) (ulps int) {
	n := len(z)
	need := n*Bits - slack
	terms := 0
	for gain*(terms+1)+c.zeros[first+stride*terms] < need {
		terms++
	}
	clear(z)
	for k := terms - 1; k >= 0; k-- {
		m := n - (gain*k+slack)>>6
		top := z[n-m:]
		switch coefficient := c.at(first+stride*k, m); {
		case k == terms-1:
			MulHigh(top, coefficient, u[n-m:])
		case stride == 2:
			Sub(top, coefficient, top)
			MulHigh(top, top, u[n-m:])
		default:
			Add(top, coefficient, top)
			MulHigh(top, top, u[n-m:])
		}
		ulps += m + 2
	}
	return ulps + 2
}

// leadingZeros returns the largest g, up to the size of x, with x < 2^-g.
func leadingZeros(x []Word) int { return len(x)*Bits - BitLen(x) }

// powerSum sets z = r + c(2)·r² + c(3)·r³ + ..., for r < 2^-7.
func (c *coefficients) powerSum(z, r []Word) (ulps int) {
	gain := leadingZeros(r)
	ulps = c.sum(z, r, 2, 1, gain, gain)
	MulHigh(z, z, r)
	Add(z, z, r)
	return ulps + len(z)
}

// oddSum sets z = r - c(3)·r³ + c(5)·r⁵ - ..., for r < 2^-7, and square to MulHigh(r, r).
// The error of the square is damped by c(3)·r to less than one ulp.
func (c *coefficients) oddSum(z, square, r []Word) (ulps int) {
	gain := leadingZeros(r)
	MulHigh(square, r, r)
	ulps = c.sum(z, square, 3, 2, 2*gain, gain)
	MulHigh(z, z, r)
	Sub(z, r, z)
	return ulps + len(z) + 1
}
