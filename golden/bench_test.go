package golden

import (
	"testing"

	"specverify/verify/table"
)

// BenchmarkRow measures what a table adds to the arithmetic of a cheap formula.
func BenchmarkRow(b *testing.B) {
	grid, err := table.ParseGrid("x=1..2:1e-6")
	if err != nil {
		b.Fatal(err)
	}
	for _, text := range []string{"exp(x)", "hurwitz(1.37, x)", "x^2/3", "0.1*sin(x) + 0.3*log(x + 0.7)"} {
		b.Run(text, func(b *testing.B) {
			t, err := NewTable([]string{text}, grid, nil, 30)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for i := int64(0); b.Loop(); i++ {
				t.Row(b.Context(), i%grid.Len())
			}
		})
	}
}
