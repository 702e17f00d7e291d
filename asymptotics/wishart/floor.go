package wishart

import (
	"slices"

	"specverify/bignum/num"
)

// floorBits is how far below |x| clusters must lie to be summed as one multipole about 0.
const floorBits = 4

// addFloor adds the transform of the lowest clusters to sum, and returns their number. Their joint
// moments take more passes over the levels, so it waits until the transforms have cost about as much.
func (m *measured) addFloor(a num.Arith, sum []num.Number, of weights, x num.Number) (count int) {
	if m.spent += len(sum) * len(m.clusters); m.spent < len(m.levels) {
		return 0
	}
	floor, ceiling, levels := multipole{centre: zero}, least(x).Scale(-floorBits), 0
	for _, c := range m.clusters {
		top := c.centre.AbsUpper().AddUp(c.radius)
		if !atMost(top, ceiling) {
			break
		}
		floor.radius, levels, count = floor.radius.Max(top), levels+len(c.levels), count+1
	}
	if levels <= max(smallCluster, 2*count) { // mostly single levels, which cost little
		return 0
	}
	floor.moments = func(needed int) []num.Number { return m.floorMoments(count-1, of, needed) }
	floor.addTo(a, sum, x)
	return count
}

// floorMoments returns at least count moments about 0 of the clusters up to the last.
func (m *measured) floorMoments(last int, of weights, count int) []num.Number {
	known := last
	for known >= 0 && len(m.floors[known][of]) < count {
		known--
	}
	a := num.At(m.prec)
	for i := known + 1; i <= last; i++ {
		c := m.clusters[i]
		moments := slices.Clone(c.multipole(of).moments(count)[:count])
		for k := 1; k < count; k++ { // which makes entry j >= k the sum of w·λ^k·(λ - centre)^(j-k)
			for j := count - 1; j >= k; j-- {
				moments[j] = a.Add(moments[j], a.Mul(moments[j-1], c.centre))
			}
		}
		for k := 0; i > 0 && k < count; k++ {
			moments[k] = a.Add(moments[k], m.floors[i-1][of][k])
		}
		m.floors[i][of] = moments
	}
	return m.floors[last][of]
}
