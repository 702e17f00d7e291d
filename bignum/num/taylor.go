package num

// A Taylor defines a primitive function f by its coefficients f^(j)(at)/j! for
// j < n, at a scalar that may be a wide or a complex ball. A coefficient that
// does not exist on the whole ball is indeterminate. Coefficients may depend on
// other Numbers of any kind, which is how a function of two arguments is built.
type Taylor func(a Arith, at Number, n int) []Number

// Apply returns f(x) for any kind of x.
func (a Arith) Apply(f Taylor, x Number) Number { return a.Coefficients(f, x, 1)[0] }

// Coefficients returns f^(j)(x)/j! for j < n, for any kind of x.
func (a Arith) Coefficients(f Taylor, x Number, n int) []Number {
	switch kindOf(x) {
	case failedKind:
		return Repeat(failure(x), n)
	case structureKind:
		return x.(Structure).Compose(a, f, n)
	}
	if !x.IsFinite() { // it may stand for a Structure that was lost, even if f would not look at it
		return Repeat(x, n)
	}
	return f(a, x, n)
}

// Repeat returns n copies of x.
func Repeat(x Number, n int) []Number {
	xs := make([]Number, n)
	for j := range xs {
		xs[j] = x
	}
	return xs
}

// Differentiate turns the Taylor coefficients of f into those of f^(order)/order!,
// which are binomial(order+k, k)·coeffs[order+k].
func (a Arith) Differentiate(coeffs []Number, order int) []Number {
	if order == 0 {
		return coeffs
	}
	shifted := make([]Number, len(coeffs)-order)
	binomial := one
	for k := range shifted {
		shifted[k] = a.Mul(coeffs[order+k], binomial)
		binomial = binomial.Mul(Ratio(int64(order+k+1), int64(k+1)))
	}
	return shifted
}

// fromDerivatives returns the coefficients of a function with the given value
// whose derivatives, from the first on, repeat the cycle.
func (a Arith) fromDerivatives(n int, value Number, cycle ...Number) []Number {
	coeffs := Repeat(value, n)
	var weight Number = one
	for j := 1; j < n; j++ {
		weight = a.Quo(weight, Int(int64(j)))
		coeffs[j] = a.Mul(cycle[(j-1)%len(cycle)], weight)
	}
	return coeffs
}

// fromSlope returns the coefficients of a function from its value and the coefficients of its derivative.
func (a Arith) fromSlope(value Number, slope []Number) []Number {
	coeffs := Repeat(value, len(slope)+1)
	for j, c := range slope {
		coeffs[j+1] = a.Quo(c, Int(int64(j+1)))
	}
	return coeffs
}

// fromRiccati returns the coefficients of the solution of y' = constant + sign·y² with the given value and slope.
func (a Arith) fromRiccati(n int, value, slope Number, sign int64) []Number {
	coeffs := Repeat(value, n)
	for j := 1; j < n; j++ {
		if j == 1 {
			coeffs[1] = slope
			continue
		}
		var square Number = Exact{}
		for k := range j {
			square = a.Add(square, a.Mul(coeffs[k], coeffs[j-1-k]))
		}
		coeffs[j] = a.Quo(square, Int(sign*int64(j)))
	}
	return coeffs
}
