package formula

import (
	"math/big"

	"specverify/asymptotics"
	"specverify/asymptotics/scaling"
	"specverify/bignum/num"
)

// A kind is a type of the language, named as messages name it.
type kind string

// A typed is a kind together with the Go type T that stands for it.
type typed[T any] kind

// The types of the registry's arguments and results.
const (
	realType typed[num.Number] = "real"
	// A complexType argument may be real. A complexType result makes the formula complex.
	complexType typed[num.Number] = "complex"
	// A numberType is real or complex; as a result, it is complex if any argument is.
	numberType  typed[num.Number] = "number"
	integerType typed[*big.Int]   = "integer"
	countType   typed[int]        = "count" // a small integer, not negative
	booleanType typed[bool]       = "boolean"
	textType    typed[string]     = "text"
	// A functionType has real values; an integrandType may have complex ones.
	functionType  typed[num.Func]            = "function"
	integrandType typed[num.Func]            = "integrand"
	profileType   typed[asymptotics.Profile] = "profile"
	// A familyType is also written as a bare name, such as krr.
	familyType   typed[scaling.Family]     = "family"
	spectrumType typed[SpectrumChoice]     = "spectrum"
	kernelType   typed[asymptotics.Kernel] = "kernel"
)

const (
	realKind      = kind(realType)
	complexKind   = kind(complexType)
	numberKind    = kind(numberType)
	integerKind   = kind(integerType)
	countKind     = kind(countType)
	textKind      = kind(textType)
	functionKind  = kind(functionType)
	integrandKind = kind(integrandType)
	profileKind   = kind(profileType)
	familyKind    = kind(familyType)
)

func (k kind) isNumber() bool { return k == realKind || k == complexKind }

// described names the kind in a sentence.
func (k kind) described() string {
	switch k {
	case realKind, complexKind:
		return "a " + string(k) + " number"
	case numberKind:
		return "a real or complex number"
	case integerKind, countKind:
		return "an integer"
	case functionKind, integrandKind:
		return "a function"
	case familyKind:
		return "a family of profiles"
	case kind(booleanType):
		return "true or false"
	case textKind:
		return "text in quotes"
	}
	return "a " + string(k)
}

// hint shows what a value of the kind looks like.
func (k kind) hint() string {
	switch k {
	case functionKind, integrandKind:
		return " (such as x -> x^2)"
	case profileKind:
		return " (such as krr(0.1), or x -> x/(x + 1))"
	case familyKind:
		return " (krr, gf, cutoff, optimal or scaling.family(...))"
	case kind(spectrumType):
		return ` (continuous, discrete, circle or file("NAME.csv"))`
	case kind(kernelType):
		return " (such as laplace(0.5))"
	}
	return ""
}

// An opaque carries a value that is no number through the evaluator, so that
// every value is a num.Number and any of them can be a num.Failure.
type opaque struct{ value any }

func (opaque) IsFinite() bool { return true }
func (opaque) String() string { return "not a number" }

func box[T any](value T) num.Number {
	if x, ok := any(value).(num.Number); ok {
		return x
	}
	return opaque{value}
}

// unbox returns the zero T for a nil x.
func unbox[T any](x num.Number) T {
	var value any = x
	if o, ok := x.(opaque); ok {
		value = o.value
	}
	t, _ := value.(T)
	return t
}
