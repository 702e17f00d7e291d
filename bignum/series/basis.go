package series

import (
	"fmt"
	"slices"
	"sync"
)

// A Monomial is a product of powers of the variables of a Space.
type Monomial struct {
	Powers []int
	Order  int // the sum of the powers
}

// A basis lists the monomials of a Space by ascending order.
type basis struct {
	order     int
	monomials []Monomial
	factors   [][][2]int // for each monomial, the pairs whose product it is
}

// Monomials returns what each coefficient of a Jet multiplies. They must not be changed.
func (s Space) Monomials() []Monomial { return s.monomials }

var bases sync.Map // from [dimension, order] to *basis

func basisOf(dimension, order int) *basis {
	key := [2]int{dimension, order}
	b, ok := bases.Load(key)
	if !ok {
		b, _ = bases.LoadOrStore(key, newBasis(dimension, order))
	}
	return b.(*basis)
}

func newBasis(dimension, order int) *basis {
	b := &basis{order: order, monomials: []Monomial{{Powers: make([]int, dimension)}}}
	index := map[string]int{fmt.Sprint(b.monomials[0].Powers): 0}
	for k := 0; b.monomials[k].Order < order; k++ {
		for i := range dimension {
			powers := slices.Clone(b.monomials[k].Powers)
			powers[i]++
			if key := fmt.Sprint(powers); index[key] == 0 {
				index[key] = len(b.monomials)
				b.monomials = append(b.monomials, Monomial{powers, b.monomials[k].Order + 1})
			}
		}
	}
	b.factors = make([][][2]int, len(b.monomials))
	for i, left := range b.monomials {
		for j, right := range b.monomials {
			if left.Order+right.Order > order {
				break
			}
			powers := slices.Clone(left.Powers)
			for v, p := range right.Powers {
				powers[v] += p
			}
			k := index[fmt.Sprint(powers)]
			b.factors[k] = append(b.factors[k], [2]int{i, j})
		}
	}
	return b
}
