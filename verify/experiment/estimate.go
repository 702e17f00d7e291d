package experiment

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"specverify/bignum"
)

// An Estimate is an uncertified number with its standard error.
type Estimate struct {
	Value, Error float64
}

// Mean estimates the expectation of independent samples. That of one sample has no error.
func Mean(samples []float64) Estimate {
	if len(samples) == 1 {
		return Estimate{Value: samples[0]}
	}
	mean, deviation := stat.MeanStdDev(samples, nil)
	return Estimate{mean, stat.StdErr(deviation, float64(len(samples)))}
}

// times multiplies two estimates whose errors are independent.
func (e Estimate) times(f Estimate) Estimate {
	return Estimate{e.Value * f.Value, math.Hypot(e.Error*f.Value, e.Value*f.Error)}
}

// Inverse returns 1/e.
func (e Estimate) Inverse() Estimate { return Estimate{1 / e.Value, e.Error / square(e.Value)} }

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// A Point is an estimate at one size or rank N.
type Point struct {
	N int
	Estimate
}

// A Fit is an exponent fitted over the sizes or ranks From to To.
type Fit struct {
	Estimate
	From, To int
}

// FitDecay fits value ~ N^-exponent by unweighted least squares in log-log.
//
// The standard error is the larger of two: that of the points, carried through
// the fit, and that which the scatter about the line implies. So a curve that
// bends gets a wide error, however precise its points are.
func FitDecay(points []Point) (Fit, error) {
	var xs, ys, noise []float64
	fit := Fit{From: math.MaxInt}
	for _, p := range points {
		if p.Value > 0 {
			xs, ys = append(xs, math.Log(float64(p.N))), append(ys, math.Log(p.Value))
			noise = append(noise, p.Error/p.Value)
			fit.From, fit.To = min(fit.From, p.N), max(fit.To, p.N)
		}
	}
	if fit.From >= fit.To {
		return Fit{}, bignum.Domainf("a power law needs positive values at two sizes or more")
	}
	intercept, slope := stat.LinearRegression(xs, ys, nil, false)
	var spread, carried, scatter float64
	centre := stat.Mean(xs, nil)
	for i, x := range xs {
		spread += square(x - centre)
		carried += square((x - centre) * noise[i])
		scatter += square(ys[i] - intercept - slope*x)
	}
	scatter /= float64(max(1, len(xs)-2))
	fit.Estimate = Estimate{-slope, math.Sqrt(max(carried/spread, scatter) / spread)}
	return fit, nil
}

func square(x float64) float64 { return x * x }
