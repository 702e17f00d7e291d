package experiment

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
)

// A Model says how the features of the training inputs are drawn.
type Model int

const (
	// Wishart has independent standard normal features.
	Wishart Model = iota
	// Cosine has the features 1, √2 cos x, √2 cos 2x, ... at independent uniform angles (273).
	Cosine
	// Circle has the features 1, √2 cos x, √2 sin x, √2 cos 2x, ... on a regular lattice with a uniform shift.
	Circle
)

// fill draws one input for each row, and writes its features there.
func (m Model) fill(features *mat.Dense, rng *rand.Rand) {
	n, _ := features.Dims()
	shift := rng.Float64()
	for i := range n {
		row := features.RawRowView(i)
		switch m {
		case Wishart:
			for l := range row {
				row[l] = rng.NormFloat64()
			}
		case Cosine:
			fillHarmonics(row, rng.Float64(), false)
		case Circle:
			fillHarmonics(row, shift+float64(i)/float64(n), true)
		}
	}
}

// fillHarmonics takes its angle in turns.
func fillHarmonics(row []float64, angle float64, sines bool) {
	step, wave := cmplx.Rect(1, 2*math.Pi*angle), complex(math.Sqrt2, 0)
	row[0] = 1
	for l := 1; l < len(row); l++ {
		if sines && l%2 == 0 {
			row[l] = imag(wave)
		} else {
			wave *= step
			row[l] = real(wave)
		}
	}
}
