// Package calculus integrates, sums, differentiates, solves and minimises,
// each with a proved remainder.
//
// Every routine takes a [num.Func] and returns an enclosure of the true value.
// It learns about the function only by evaluating it: on real balls for values,
// on wide complex balls for bounds, on Taylor series for derivatives, and on
// expansions at singular or infinite ends. Floating-point estimates choose
// degrees and split points, and never enter a radius.
//
// The function may close over wide balls, and the result then holds for every
// point of them. It may close over structures such as Taylor series, and the
// result then carries the derivatives in that parameter.
//
// Errors wrap [bignum.ErrDomain] where the problem certainly has no answer,
// [bignum.ErrImprecise] where more precision or narrower input may help, and
// [bignum.ErrUndecided] otherwise.
package calculus
