package golden

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"specverify/verify/table"
)

// TestTables recomputes the project's own tables. Those named *.slow.csv wait for SPECVERIFY_THOROUGH=1.
func TestTables(t *testing.T) {
	paths, _ := filepath.Glob("tables/*.csv")
	if len(paths) == 0 {
		t.Fatal("no tables")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if strings.HasSuffix(path, ".slow.csv") && os.Getenv("SPECVERIFY_THOROUGH") == "" {
				t.Skip("slow")
			}
			t.Parallel()
			file, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			summary, err := Check(t.Context(), bytes.NewReader(file), Options{Dir: "tables"}, func(f Finding) { t.Errorf("%+v", f) })
			if err != nil || summary.Right == 0 || summary.Empty > 0 || len(summary.Unchecked) > 0 {
				t.Errorf("%+v, %v", summary, err)
			}
			requireDigits(t, file)
		})
	}
}

// requireDigits wants 50 digits in the last column, unless a cell is exactly 0.
func requireDigits(t *testing.T, file []byte) {
	t.Helper()
	sheet, err := table.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range sheet.Rows {
		if cell := row.Cells[len(row.Cells)-1]; cell != "0" && significantDigits(cell) < 50 {
			t.Errorf("line %d: %s has fewer than 50 digits", row.Line, cell)
		}
	}
}

func TestOneUnitOfTheLastDigit(t *testing.T) {
	for _, c := range []struct{ formula, right, wrong string }{
		{"sqrt(2)", "1.4142 1.4143 1 2 14142e-4 0.014142E2", "1.4141 1.4144 1.41420 3 -1.4142 0 7/5"},
		{"2^-3", "0.125 0.124 0.126 0.13 1/8", "0.1248 0.127 1/7"},
		{"sin(pi)", "0 0.000", "2e-40 0.5"},
		{"exp(-1e10)", "9.28e-4342944820 0.00", "9.28e-4342944821"},
	} {
		for cells, want := range map[string]bool{c.right: true, c.wrong: false} {
			for cell := range strings.FieldsSeq(cells) {
				summary, err := Check(t.Context(), strings.NewReader(c.formula+"\n"+cell), Options{}, func(Finding) {})
				if err != nil || summary.Failed > 0 || (summary.Right == 1) != want {
					t.Errorf("%s as %s: %+v, %v", c.formula, cell, summary, err)
				}
			}
		}
	}
}
