package plot

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// roundStep returns the least of 1, 2, 5, 10, 20, ... times a power of ten that is at least x.
func roundStep(x float64) float64 {
	unit := math.Pow(10, math.Floor(math.Log10(x)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*unit >= x {
			return factor * unit
		}
	}
	return 10 * unit
}

// multiples returns the multiples of step from low to high.
func multiples(step, low, high float64) (values []float64) {
	for k := math.Ceil(low/step - 1e-9); k <= high/step+1e-9; k++ {
		values = append(values, min(max(k*step, low), high))
	}
	return values
}

// mostLabels is the largest number of steps between labelled ticks.
const mostLabels = 7

func linearTicks(low, high float64) (ticks []plot.Tick) {
	step := roundStep((high - low) / mostLabels)
	for _, x := range multiples(step, low, high) {
		ticks = append(ticks, plot.Tick{Value: x, Label: tickLabel(x, 0)})
	}
	return ticks
}

// logTicks takes and places decimal logarithms.
func logTicks(low, high float64) (ticks []plot.Tick) {
	span := high - low
	if span < 0.8 {
		decade := math.Floor(low)
		for _, tick := range linearTicks(math.Pow(10, low-decade), math.Pow(10, high-decade)) {
			ticks = append(ticks, plot.Tick{Value: decade + math.Log10(tick.Value), Label: tickLabel(tick.Value, decade)})
		}
		return ticks
	}
	if span > mostLabels {
		for _, decade := range multiples(roundStep(span/mostLabels), low, high) {
			ticks = append(ticks, plot.Tick{Value: decade, Label: powerOfTen(decade)})
		}
		return ticks
	}
	for decade := math.Floor(low); decade <= high; decade++ {
		for digit := 1.0; digit < 10; digit++ {
			tick := plot.Tick{Value: decade + math.Log10(digit)}
			if span < 2 && (digit == 1 || digit == 2 || digit == 5) {
				tick.Label = tickLabel(digit, decade)
			} else if digit == 1 {
				tick.Label = powerOfTen(decade)
			}
			if low <= tick.Value && tick.Value <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// tickLabel writes x·10^decade.
func tickLabel(x, decade float64) string {
	if x == 0 {
		return "0"
	}
	digits, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', 13, 64), "e")
	exponent, _ := strconv.ParseFloat(power, 64)
	exponent += decade
	if -4 <= exponent && exponent <= 4 {
		value, _ := strconv.ParseFloat(digits+"e"+strconv.Itoa(int(exponent)), 64)
		return typeset(value)
	}
	significand, _ := strconv.ParseFloat(digits, 64)
	return strings.TrimPrefix(typeset(significand)+"×"+powerOfTen(exponent), "1×")
}

func powerOfTen(exponent float64) string { return "10^{" + typeset(math.Round(exponent)+0) + "}" }

func typeset(x float64) string {
	return strings.Replace(strconv.FormatFloat(x, 'f', -1, 64), "-", "−", 1)
}
