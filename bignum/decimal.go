package bignum

import "fmt"

// String formats x for people.
func (x Ball) String() string {
	return fmt.Sprintf("[%g +/- %.3g]", x.Float64(), x.rad.Ball().Float64())
}
