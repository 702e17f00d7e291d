package direct

import "math/big"

// An Algorithm minimises ½wᵀHw - bᵀw the way a practitioner would run it.
// It knows nothing of spectral profiles.
type Algorithm interface {
	// minimise returns a column of weights for each column of b.
	minimise(p precision, hessian, b matrix) (matrix, error)
}

// Ridge solves (H + Eta)w = b.
type Ridge struct{ Eta *big.Rat }

func (r Ridge) minimise(p precision, hessian, b matrix) (matrix, error) {
	return p.solve(p.addScaled(hessian, p.rat(r.Eta), p.scalar(len(b), p.int(1))), b)
}

// Descent takes Steps steps w += Rate·(b - Hw) + Momentum·(the last step) from w = 0.
// With Momentum 0 it is gradient descent, and otherwise the heavy ball method.
type Descent struct {
	Rate, Momentum *big.Rat
	Steps          int
}

func (d Descent) minimise(p precision, hessian, b matrix) (matrix, error) {
	zero := p.scalar(len(b), p.zero())
	weights, step := zero, zero
	for range d.Steps {
		downhill := p.addScaled(b, p.int(-1), p.product(hessian, weights))
		step = p.addScaled(p.addScaled(zero, p.rat(d.Momentum), step), p.rat(d.Rate), downhill)
		weights = p.addScaled(weights, p.int(1), step)
	}
	return weights, nil
}

// BrownianFit trains a linear model on the points 1..n with the features
// φ_m(x) = [m <= x], whose kernel is min(x, x'), under the loss |Φw - y|²/2n.
// Entry [i][j] is the prediction at the point i+1 when the only nonzero label is
// a 1 at the point j+1.
func BrownianFit(algorithm Algorithm, n int, prec uint) ([][]*big.Float, error) {
	p := precision(prec)
	features := newMatrix(n, func(x, m int) *big.Float { return p.int(min(1, max(0, x-m+1))) })
	b := p.product(features.transpose(), p.scalar(n, p.quo(p.int(1), p.int(n))))
	weights, err := algorithm.minimise(p, p.product(b, features), b)
	if err != nil {
		return nil, err
	}
	return p.product(features, weights), nil
}
