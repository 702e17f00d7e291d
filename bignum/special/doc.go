// Package special encloses the Hurwitz zeta function, the gamma function and
// their relatives.
//
// The functions take and return [num.Number], so each serves exact rationals,
// real and complex balls of any width, Taylor series, gradients and expansions at
// a pole or at infinity. A result is exact where it is a small rational. An
// argument that is certainly outside the domain gives a [num.Failure]; one that may
// be gives an indeterminate ball.
package special
