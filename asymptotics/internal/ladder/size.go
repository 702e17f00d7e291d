package ladder

import (
	"math/big"

	"specverify/asymptotics"
	"specverify/bignum"
	"specverify/bignum/num"
)

// maxDecades limits the size of a model: N is at most 10^maxDecades.
const maxDecades = 1000

// Size returns the number of observations n as an integer, or why it is not one in range.
func Size(a num.Arith, n num.Number) (*big.Int, error) {
	if err := asymptotics.Require(a, "n", n, asymptotics.AtLeast, 1); err != nil {
		return nil, err
	}
	if num.Norm(n).Log2() > 3*maxDecades {
		if order, ok := a.Compare(n, a.PowInt(num.Int(10), maxDecades)); ok && order > 0 {
			return nil, bignum.Domainf("n must be at most 1e%d", maxDecades)
		}
	}
	return Integer(a, "n", n)
}

// Integer returns the argument x, which is called name, as an integer.
func Integer(a num.Arith, name string, x num.Number) (*big.Int, error) {
	switch x := x.(type) {
	case nil:
		return nil, bignum.Domainf("%s is missing", name)
	case num.Failure:
		return nil, x.Err
	case num.Exact:
		if n, ok := x.BigInt(); ok {
			return n, nil
		}
	case bignum.Ball:
		if n, ok := x.BigInt(); ok {
			return n, nil
		}
		if floor := bignum.Floor(x, a.Prec); !floor.IsExact() || !floor.Less(x) {
			return nil, bignum.Imprecisef("cannot tell whether %s is an integer", name)
		}
	default:
		return nil, bignum.Undecidedf("%s must be an integer, so it cannot vary continuously", name)
	}
	return nil, bignum.Domainf("%s must be an integer, but is %s", name, asymptotics.Describe(x))
}
