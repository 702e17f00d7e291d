package limb

import (
	"math/big"
	"math/bits"
	"sync"
	"sync/atomic"
)

// MaxKernel is the largest number of limbs for which Exp, Log, SinCos and Atan work.
const MaxKernel = 96

// KernelLimbs returns the number of limbs with which a kernel gives about prec bits.
func KernelLimbs(prec uint) int { return max(2, Count(prec+3+uint(bits.Len(prec)))) }

// A factor is the short number t = w/B^k, whose bits lie in one digit of a table.
// Multiplying by 1 + t, or rotating by 1 + it, costs products by one word.
type factor struct {
	w Word
	k int
}

// A table holds log(1+t) or atan(t) for every factor t down to 2^-depth. An entry
// is computed when it is first needed, and is too small by less than 2 ulps.
type table struct {
	limbs      int
	digitShift uint // a digit has 2^digitShift bits
	hyperbolic bool

	// What else a kernel of this length needs.
	inverses, factorials *coefficients
	longLn2              []Word

	filling sync.Mutex
	ready   []atomic.Bool
	entries []Word
}

// tableLimbs lists the lengths of the tables; a kernel uses the first that suffices.
var tableLimbs = [...]int{2, 4, 8, 12, 20, 36, 56, MaxKernel}

// A family has one lazily made table of each length.
type family [len(tableLimbs)]atomic.Pointer[table]

var logTables, atanTables family

func (f *family) get(n int) *table {
	class := 0
	for tableLimbs[class] < n {
		class++
	}
	if t := f[class].Load(); t != nil {
		return t
	}
	t := &table{limbs: tableLimbs[class], digitShift: 3, hyperbolic: f == &logTables}
	if t.limbs > 8 { // long entries are dear, so have fewer of them
		t.digitShift = 2
	}
	t.ready = make([]atomic.Bool, logDepth(t.limbs)>>t.digitShift<<(1<<t.digitShift))
	t.entries = make([]Word, len(t.ready)*t.limbs)
	t.inverses, t.factorials = newCoefficients(t.limbs, false), newCoefficients(t.limbs, true)
	if t.hyperbolic {
		t.longLn2 = Ln2(t.limbs + 1)
	}
	f[class].CompareAndSwap(nil, t)
	return f[class].Load()
}

func (t *table) ln2(n int) []Word { return t.longLn2[len(t.longLn2)-n:] }

// logDepth is the number of leading bits that Exp and Log remove by factors.
func logDepth(n int) int { return min(12+6*n, 64+2*n) &^ 7 }

// atanDepth is the same for SinCos and Atan, whose factors stay in the top limb.
func atanDepth(n int) int { return min(12+3*n, 56) &^ 7 }

// leading cuts w/B^k, which is not 0, to its leading digit. It returns that
// factor and its entry in n limbs.
func (t *table) leading(w Word, k, n int) (factor, []Word) {
	size := uint(1) << t.digitShift
	place := uint(bits.LeadingZeros64(uint64(w))) >> t.digitShift
	shift := (Bits - (place+1)*size) & 63
	digit := w >> shift
	slot := ((k-1)*Bits>>t.digitShift+int(place))<<size + int(digit)
	f := factor{digit << shift, k}
	if !t.ready[slot].Load() {
		t.fill(slot, f)
	}
	end := (slot + 1) * t.limbs
	return f, t.entries[end-n : end]
}

func (t *table) fill(slot int, f factor) {
	t.filling.Lock()
	defer t.filling.Unlock()
	if t.ready[slot].Load() {
		return
	}
	zeros := bits.TrailingZeros64(uint64(f.w))
	p := new(big.Int).SetUint64(uint64(f.w >> zeros))
	setAngle(t.entries[slot*t.limbs:][:t.limbs], p, uint(f.k*Bits-zeros), t.hyperbolic)
	t.ready[slot].Store(true)
}

// apply multiplies z by 1 + f, less under 2 ulps. The product must fit.
func (f factor) apply(z []Word) {
	rest := len(z) - f.k
	AddWord(z[rest:], addMulHigh(z[:rest], z[f.k-1:], f.w))
}
