package limb

import (
	"math/big"
	"sync"
)

//go:generate go run ./gen

// longOperands carries operands to math/big. They are copied, which costs
// little beside a long product and lets the caller's buffers stay on the stack.
type longOperands struct{ x, y, z, rem big.Int }

var longPool = sync.Pool{New: func() any { return new(longOperands) }}

func newLongOperands(x, y []Word) *longOperands {
	l := longPool.Get().(*longOperands)
	l.x.SetBits(append(l.x.Bits()[:0], x...))
	l.y.SetBits(append(l.y.Bits()[:0], y...))
	return l
}

// setInt sets z to |x|, which must fit.
func setInt(z []Word, x *big.Int) { clear(z[copy(z, x.Bits()):]) }

// Mul sets z, of len(x)+len(y) limbs, to the exact product. z must not overlap
// x or y, and neither of them may be empty.
func Mul(z, x, y []Word) {
	if len(x) < len(y) {
		x, y = y, x
	}
	n := len(x)
	if len(y) > 2 && n*len(y) > 64 {
		l := newLongOperands(x, y)
		other := &l.y
		if len(y) == n && &x[0] == &y[0] { // math/big squares faster
			other = &l.x
		}
		setInt(z, l.z.Mul(&l.x, other))
		longPool.Put(l)
		return
	}
	z[n] = MulWord(z[:n], x, y[0])
	for i := 1; i < len(y); i++ {
		z[n+i] = AddMulWord(z[i:n+i], x, y[i])
	}
}

// mulHighLong is MulHigh by Mulders' method: a full product of the top k limbs
// and two high products for the corners, of l = n-k limbs each.
//
// Error: each corner is short by less than l ulps, and leaves out the product
// of l low limbs by k low limbs, less than 1 ulp; the full product is truncated
// once. The total 2l+3 is at most n, since l <= 3n/8 and n > 12.
func mulHighLong(z, x, y []Word) {
	n := len(z)
	l := n * 3 / 8
	if n > 200 {
		l = n / 4
	}
	k := n - l
	var buf [128]Word
	t := Scratch(buf[:], 2*n)
	full, left, right := t[:2*k], t[2*k:2*k+l], t[2*k+l:]
	Mul(full, x[l:n], y[l:n])
	MulHigh(left, x[:l], y[k:n])
	if &x[0] == &y[0] { // the corners of a square are equal
		right = left
	} else {
		MulHigh(right, y[:l], x[k:n])
	}
	copy(z, full[2*k-n:])
	AddWord(z[l:], Add(z[:l], z, left)+Add(z[:l], z, right))
}
