package table

import (
	"fmt"
	"strings"
	"testing"
)

func flatten(sheet *Sheet) string {
	rows := []string{strings.Join(sheet.Header, "|")}
	for _, row := range sheet.Rows {
		rows = append(rows, strings.Join(row.Cells, "|"))
	}
	return strings.Join(rows, " / ")
}

var savedForms = map[string]string{
	"plain":          "a,\"f(1, a)\"\n0.25,1.5e-3\n2,-7\n",
	"windows":        "\uFEFFa,\"f(1, a)\"\r\n0.25,1.5e-3\r\n\r\n2,-7\r\n,\r\n",
	"macintosh":      "a,\"f(1, a)\"\r0.25,1.5e-3\r2,-7",
	"german excel":   "sep=;\na;f(1, a)\n0,25;1,5E-3\n2;-7\n",
	"quoted commas":  "a,\"f(1, a)\"\n\"0,25\",\"1,5e-3\"\n2,-7\n",
	"tabs and title": "Results, 2024\n\na\tf(1, a)\n0.25\t1.5e-3\n2\t−7\n",
	"padded title":   "Results,,\na,\"f(1, a)\",\n0.25,1.5e-3,\n2,-7,\n",
	"comments":       "# by hand, twice\na,\"f(1, a)\"\n0.25,1.5e-3\n# more\n2,-7\n",
	"pandas":         ",a,\"f(1, a)\"\n0,0.25,1.5e-3\n1,2,-7\n",
	"R write.csv":    "\"\",\"a\",\"f(1, a)\"\n\"1\",0.25,1.5e-3\n\"2\",2,-7\n",
	"R write.table":  "\"a\" \"f(1, a)\"\n\"1\" 0.25 1.5e-3\n\"2\" 2 -7\n",
	"mathematica":    "\"a\",\"f(1, a)\"\n0.25`,1.5`20.*^-3\n2,-7\n",
	"fortran":        "a, \"f(1, a)\"\n 0.25,  1.5D-3\n 2, -7\n",
	"utf-16":         "\xff\xfe" + strings.Join(strings.Split("a\tf(1, a)\n0.25\t1.5e-3\n2\t-7\n", ""), "\x00") + "\x00",
}

func TestSavedFormsReadAlike(t *testing.T) {
	for name, text := range savedForms {
		sheet, err := Read(strings.NewReader(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := flatten(sheet); strings.ToLower(got) != "a|f(1, a) / 0.25|1.5e-3 / 2|-7" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestLayouts(t *testing.T) {
	for text, want := range map[string]string{
		"1,2\n3,4\n":                         " / 1|2 / 3|4",
		"1,\n3,4\n":                          " / 1| / 3|4",
		"1,NA\n3,4\n":                        " / 1|NA / 3|4",
		"1.0  2.0\n3.0 -4.0\n":               " / 1.0|2.0 / 3.0|-4.0",
		"# x y\n1 2\n":                       "x|y / 1|2",
		"# x,y\n1,2\n":                       "x|y / 1|2",
		",0,1\n0,5,6\n":                      "0|1 / 5|6",
		"n,0.5\n1,2\n":                       "n|0.5 / 1|2",
		"x,y\nabc,def\n1,2\n":                "x|y / abc|def / 1|2",
		"x,y\n0,\n1,2\n":                     "x|y / 0| / 1|2",
		"x,y\n#DIV/0!,1\n#2,3\n#note\n4,5\n": "x|y / #DIV/0!|1 / #2|3 / 4|5",
		"Title\nx\n1\n":                      "x / 1",
		"x,y\n":                              "x|y",
		"x;y\n1,234;1.234,5\n":               "x|y / 1.234|1234.5",
		"x,y\n\"1,234.5\",\"1,000,000\"":     "x|y / 1234.5|1000000",
		"x,y\n0.5,\"1,234\"\n":               "line 2: in 1,234 the ',' could mark decimals or thousands",
		"x;y\n0,5;1.234\n":                   "line 2: in 1.234 the '.' could mark decimals or thousands",
		"x,y\n1,2\n3,4\n5\n":                 "line 4 has 1 cells, but the table has 2 columns",
		"x\n0,5\n0,25\n":                     "line 2 has 2 cells, but the table has 1 columns",
		"class,\ndog,\ncat,\ndog,\n":         "class / dog / cat / dog",
		"Pets\n\nclass\ndog\ncat\ndog\n":     "class / dog / cat / dog",
		"# Pets\nclass\ndog\ncat\n":          "class / dog / cat",
		"y\nNaN\n1\n":                        "y / NaN / 1",
		"id,y\n1,2\n2,3\nTotal,5\n":          `line 4 is a summary, "Total"`,
		"part,y\nbias,2\ntotal,5\n":          "part|y / bias|2 / total|5",
		"\n\n":                               "the file is empty",
		"PK\x03\x04\x00":                     "this is not a text file",
	} {
		sheet, err := Read(strings.NewReader(text))
		got := fmt.Sprint(err)
		if err == nil {
			got = flatten(sheet)
		}
		if got != want && (err == nil || !strings.HasPrefix(got, want)) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestRewriteKeepsTheRest(t *testing.T) {
	file := "\uFEFFTitle\r\n;a;b\r\n0;1;0,5\r\n\r\n1;2;0,6\r\n# end\r\n2;3;0,7"
	got, err := Rewrite([]byte(file), []Edit{{Line: 5, Column: 1, Number: "0.9"}})
	if want := strings.Replace(file, "0,6", "0,9", 1); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range savedForms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		sheet, err := Read(strings.NewReader(text))
		if err != nil {
			return
		}
		for _, row := range sheet.Rows {
			if sheet.Header != nil && len(row.Cells) != len(sheet.Header) {
				t.Fatalf("line %d has %d cells under %d names", row.Line, len(row.Cells), len(sheet.Header))
			}
		}
		if len(sheet.Rows) > 0 && len(sheet.Rows[0].Cells) > 0 {
			_, _ = Rewrite([]byte(text), []Edit{{Line: sheet.Rows[0].Line, Number: "1"}}) // must not panic
		}
	})
}
