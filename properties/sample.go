package properties

import (
	"slices"
	"strconv"

	"specverify/bignum/num"
	"specverify/verify"
	"specverify/verify/formula"
)

// A Sample is one value for each variable of a property, and a number of digits.
// Its methods panic on a name that is not one of the variables.
type Sample struct {
	vars   []Var
	values []string
	digits int
}

// Text returns a variable's value as a formula.
func (s Sample) Text(name string) string {
	return s.values[slices.IndexFunc(s.vars, func(v Var) bool { return v.name == name })]
}

// Number returns the value of a variable that is a number.
func (s Sample) Number(name string) num.Exact { return exact(s.Text(name)) }

// Int returns the value of an integer variable.
func (s Sample) Int(name string) int64 {
	n, _ := s.Number(name).Int64()
	return n
}

// Arith returns an arithmetic with a few bits more than the digits that the property is checked to.
func (s Sample) Arith() num.Arith { return num.At(uint(s.digits*10/3 + 16)) }

// scope makes the numeric variables parameters, with the values args, and the others definitions.
func (s Sample) scope() (scope formula.Scope, args []num.Number) {
	for i, v := range s.vars {
		if v.choices != nil {
			scope.Lets = append(scope.Lets, formula.Let{Name: v.name, Text: s.values[i]})
		} else {
			scope.Params, args = append(scope.Params, v.name), append(args, exact(s.values[i]))
		}
	}
	return scope, args
}

// command evaluates a formula on the sample.
func (s Sample) command(text string) verify.Command {
	command := verify.Command{"eval", text}
	for i, v := range s.vars {
		command = append(command, "--let", v.name+"="+s.values[i])
	}
	return append(command, "--digits", strconv.Itoa(s.digits))
}
