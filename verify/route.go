package verify

import (
	"context"
	"math/big"
)

// A Route computes a number without a certificate, for claims to observe.
// It gives no verdict: the runner compares its number with a certified formula,
// and the evidence is never more than Numeric or Simulation.
type Route struct {
	Name   string   // as claim files spell it
	Method string   // a sentence for reports
	Params []string // the names that a claim must give exact values to
	Data   *DataSet // nil if it needs none
	Run    func(context.Context, Input) (Observation, error)
}

// A DataSet is a file or folder that the user supplies.
type DataSet struct {
	Name   string // the key in Options.Data
	Obtain string // how to get it
}

// Input is what a Route is run on.
type Input struct {
	Args   map[string]*big.Rat // one for each of Route.Params
	Digits int                 // how many the comparison needs
	Path   string              // of the data set
	Jobs   int                 // the result must not depend on it
}

// Float returns a parameter, rounded.
func (in Input) Float(name string) float64 { return approximate(in.Args[name]) }

// Int returns the integer part of a parameter.
func (in Input) Int(name string) int { return int(in.Float(name)) }

// An Observation is the number that a Route found.
type Observation struct {
	Value         *big.Float
	StandardError float64 // positive for a simulation, else 0
}
