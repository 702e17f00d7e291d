package circle

import (
	"testing"

	"specverify/bignum"
	"specverify/bignum/num"
)

// A short table and a high precision leave the tail bound as the only error.
func TestSeriesEnclosesHurwitzSum(t *testing.T) {
	fine := num.At(200)
	points := []num.Number{
		num.Int(0), num.Ratio(1, 1<<40), num.Ratio(1, 7), num.Ratio(1, 2), num.Ratio(7, 10),
		bignum.FromComplex128(0.25 + 0.125i), bignum.FromComplex128(0.5 - 0.25i),
	}
	for _, alpha := range []num.Number{num.Ratio(1001, 1000), num.Ratio(3, 2), num.Int(7), num.Ratio(161, 2)} {
		for _, centre := range []num.Number{num.Int(1), num.Ratio(51, 50)} {
			direct := aliases{alpha: alpha, centre: centre}
			short := newAliases(fine, alpha, centre, often)
			full := short
			short.even = short.even[:len(short.even)/4]
			for _, u := range points {
				want := fine.Complex(direct.at(fine, u))
				for _, r := range []aliases{short, full} {
					if got := fine.Complex(r.at(fine, u)); !got.IsFinite() || !got.Overlaps(want) {
						t.Errorf("R_%v(%v) about %v from %d terms = %v, want %v", alpha, u, centre, len(r.even), got, want)
					}
				}
			}
			for _, u := range []num.Number{num.Int(0), num.Ratio(1, 1000), num.Ratio(-1, 9)} {
				want := direct.taylor(fine, u, 12)
				for j, got := range short.shiftSeries(fine, u, 12) {
					if !got.IsFinite() || !fine.Ball(got).Overlaps(fine.Ball(want[j])) {
						t.Errorf("coefficient %d of R_%v at %v = %v, want %v", j, alpha, u, got, want[j])
					}
				}
			}
			if bits := fine.Ball(full.sumSeries(fine, half)).AccurateBits(); bits < 180 {
				t.Errorf("R_%v(1/2) about %v has %d accurate bits of 200", alpha, centre, bits)
			}
		}
	}
}
