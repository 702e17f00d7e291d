// Package bignum is arbitrary-precision ball arithmetic, real and complex.
//
// A [Ball] is a midpoint and a radius. Every function keeps one contract: the
// result contains the true value at every point of the inputs. A finite result
// also promises that the function is defined on the whole input; otherwise the
// result is [Indeterminate], and so is everything computed from it. Arithmetic
// on exact inputs is exact when the result fits the precision. Predicates mean
// "certainly": false may only mean "not known".
//
// Values are immutable and safe to share between goroutines. The precision, in
// bits, is the last argument of each operation, and is rounded up to whole
// 64-bit limbs. No result depends on what was computed before it.
package bignum
