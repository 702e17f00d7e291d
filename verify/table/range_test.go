package table

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"specverify/bignum"
)

func TestRangeValues(t *testing.T) {
	for text, want := range map[string]string{
		"10,20,50":        "10 20 50",
		"1..4":            "1 2 3 4",
		"0.1..0.3:0.05":   "0.1 0.15 0.2 0.25 0.3",
		"0..1:0.3":        "0 0.3 0.6 0.9",
		"1e2..1e5:x10":    "100 1000 10000 100000",
		"1..1e-8:x1e-4":   "1 0.0001 1e-8",
		"2^3..2^5:x2":     "8 16 32",
		"3..1:-1":         "3 2 1",
		"−1..0:1/3":       "-1 -2/3 -1/3 0",
		"1..2, 7, 1.5e99": "1 2 7 1.5e99",
		"-1..-9:x3":       "-1 -3 -9",
		"-2^2,10^-2":      "-4 0.01",
		"010,-1.25e-9":    "10 -1.25e-9",
	} {
		r, err := ParseValues("x", text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var got []string
		for i := range r.Len() {
			got = append(got, FormatValue(r.At(i)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %v, want %s", text, got, want)
		}
	}
}

func TestSmallValuesAgreeWithLongArithmetic(t *testing.T) {
	for _, text := range []string{"-500000..500000:99.999999999", "-0.001..0.001:1e-7", "1/3..100:1/7", "1e18..1e19:1e15"} {
		r, err := ParseValues("x", text)
		if err != nil {
			t.Fatal(err)
		}
		want := r.At(0)
		for i := range r.Len() {
			if back, err := ParseValue(FormatValue(r.At(i))); err != nil || FormatExact(r.exactAt(i)) != FormatValue(want) || back.Cmp(want) != 0 || r.At(i).String() != want.String() {
				t.Fatalf("%s: value %d is %v, written %s; want %v", text, i, r.At(i), FormatValue(r.At(i)), want)
			}
			want.Add(want, r.runs[0].step)
		}
	}
}

func TestBadGrids(t *testing.T) {
	for text, want := range map[string]string{
		"n":                    "name=VALUES",
		"n=":                   "not an exact number",
		"n=1...5":              "not of the form",
		"n=1..1e18":            "limit of 1000000000 rows",
		"n=1..1e5 m=1..1e5":    "limit of 1000000000 rows",
		"n=1 n=2":              "twice",
		"n=5..1":               "empty",
		"n=1..5:0":             "zero",
		"n=0..5:x2":            "non-zero ends",
		"n=1..2:x1.0000000001": "limit of 100000 digits",
		"n=1e999999999999":     "limit of 100000 digits",
		"n=9^999999":           "limit of 100000 digits",
		"n=1/0":                "divides by zero",
		"x=0.1..0.5":           "add a step",
	} {
		_, err := ParseGrid(strings.Fields(text)...)
		if !errors.Is(err, bignum.ErrDomain) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestShardsCoverInOrder(t *testing.T) {
	for _, total := range []int64{0, 1, 7, MaxRows} {
		for _, n := range []int64{1, 3, 10} {
			next := int64(0)
			for k := range n {
				from, to := Shard{K: k + 1, N: n}.Span(total)
				if from != next || to-from > total/n+1 {
					t.Fatalf("shard %d/%d of %d is %d..%d", k+1, n, total, from, to)
				}
				next = to
			}
			if next != total {
				t.Errorf("%d shards of %d end at %d", n, total, next)
			}
		}
	}
}

func TestMapKeepsOrderAndStops(t *testing.T) {
	var got []int64
	stop := errors.New("enough")
	err := Map(t.Context(), 5, Indices(0, MaxRows), func(_ context.Context, i int64) int64 { return i }, func(i int64) error {
		if i == 50_000 {
			return stop
		}
		got = append(got, i)
		return nil
	})
	if !errors.Is(err, stop) || !slices.Equal(got, slices.Collect(Indices(0, 50_000))) {
		t.Errorf("got %d results and %v", len(got), err)
	}
}

func FuzzRange(f *testing.F) {
	for _, seed := range []string{"n=1..10", "a=0.1..0.9:0.01,3/2", "n=1e2..2^40:x10", "x=-1..-1e-9:x0.5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		grid, err := ParseGrid(text)
		if err != nil {
			return
		}
		last := grid.At(grid.Len() - 1)[0]
		written := FormatExact(last)
		if back, err := ParseValue(written); written != FormatValue(last.Rat()) || err == nil && back.Cmp(last.Rat()) != 0 {
			t.Errorf("%v is written %s", last, written)
		}
	})
}
