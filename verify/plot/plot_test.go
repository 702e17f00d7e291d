package plot

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"specverify/bignum"
	"specverify/verify/table"
)

func panelOf(text string, log bool, columns Columns) (Panel, error) {
	panel := Panel{X: Axis{Log: log}, Y: Axis{Log: log}}
	sheet, err := table.Read(strings.NewReader(text))
	if err == nil {
		_, err = panel.AddTable(sheet, columns)
	}
	return panel, err
}

func render(text string, log bool, format Format) ([]byte, error) {
	panel, err := panelOf(text, log, Columns{})
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = Figure{Panels: []Panel{panel}, Width: 3, Height: 2}.Render(&out, format)
	return out.Bytes(), err
}

func TestInferredColumns(t *testing.T) {
	for _, c := range []struct {
		table   string
		columns Columns
		x       string
		series  []string
		bar     Number
	}{
		{table: "a,f,g\n1,2,3\n2,4,5\n", x: "a", series: []string{"f", "g"}},
		{table: "1,2\n2,4\n", x: "column 1", series: []string{""}},
		{table: "a,f\n1,2\n2,2\n", x: "a", series: []string{""}},
		{table: "s,a,f\n2,1,5\n2,2,6\n2,3,7\n3,1,8\n3,2,9\n3,3,9\n", x: "a", series: []string{"s = 2", "s = 3"}},
		{table: "a,s,f\n1,2,5\n1,3,6\n2,2,7\n2,3,8\n3,2,9\n3,3,9\n", x: "a", series: []string{"s = 2", "s = 3"}},
		{table: "s,a,f\n2,1,5\n2,2,6\n3,1,8\n3,2,9\n", columns: Columns{X: "s"}, x: "s", series: []string{"a = 1", "a = 2"}},
		{table: "t,u,v\n1,5,8\n2,6,9\n", columns: Columns{X: "u", Y: []string{"3"}}, x: "u", series: []string{""}},
		{table: "n,f,e\n1,5,0.5\n2,6,0.25\n", columns: Columns{Error: "e"}, x: "n", series: []string{""}, bar: "0.5"},
		{
			table: "nu,n,profile,loss,standard_error,theory,deviation\n2,1,p,5,0.1,5,0\n2,1,q,6,0.2,6,1\n2,2,p,3,0.3,3,2\n2,2,q,4,0.4,4,3\n",
			x:     "n", series: []string{"loss, p", "theory, p", "loss, q", "theory, q"}, bar: "0.1",
		},
	} {
		panel, err := panelOf(c.table, false, c.columns)
		if err != nil {
			t.Fatalf("%q: %v", c.table, err)
		}
		var names []string
		for _, series := range panel.Series {
			names = append(names, series.Name)
		}
		if bar := panel.Series[0].Points[0].Error; panel.X.Label != c.x || !slices.Equal(names, c.series) || bar != c.bar {
			t.Errorf("%q: x is %q, the series are %q, and the first error is %q", c.table, panel.X.Label, names, bar)
		}
	}
}

func TestPositionsBeyondFloat64(t *testing.T) {
	for n, want := range map[Number]float64{
		"1e-5000": -5000, "100e+400": 402, "0.002e999": 996 + math.Log10(2), "1/4": math.Log10(0.25),
		Number("1" + strings.Repeat("0", 500)): 500,
	} {
		if got, err := (Axis{Log: true}).position(n); err != nil || math.Abs(got-want) > 1e-11 {
			t.Errorf("%.20s is at %v (%v), want %v", n, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\n1,1e400\n2,3\n":       "line 2: \"1e400\" is too large for a linear axis",
		"x,y\n1,1e-400\n2,1e-500\n": "too small for a linear axis",
		"x,y\n1,2\n2,many\n":        `line 3: "many" is not a number`,
		"x,y\n":                     "no rows",
		"x\n1\n2\n":                 "no column of numbers",
	} {
		if _, err := render(text, false, SVG); !errors.Is(err, bignum.ErrDomain) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFormatsAreValidAndRepeatable(t *testing.T) {
	const text = "n,<b>&κ\x01</b>,g\n1,1e-900,1\n1e400,1,2\n"
	images := map[Format][]byte{}
	for _, format := range []Format{SVG, PNG, PDF} {
		first, err := render(text, true, format)
		again, _ := render(text, true, format)
		if err != nil || !bytes.Equal(first, again) {
			t.Fatalf("%s: two runs differ, or fail: %v", format, err)
		}
		images[format] = first
	}
	if picture, err := png.Decode(bytes.NewReader(images[PNG])); err != nil || picture.Bounds().Dx() != 600 {
		t.Errorf("not a PNG of 600 pixels: %v", err)
	}
	if !bytes.HasPrefix(images[PDF], []byte("%PDF")) {
		t.Error("not a PDF")
	}
	var svg struct {
		Texts []string `xml:"g>g>g>text"`
	}
	if err := xml.Unmarshal(images[SVG], &svg); err != nil || !slices.Contains(svg.Texts, "<b>&κ </b>") {
		t.Errorf("the header did not stay text: %q, %v", svg.Texts, err)
	}
}

func TestTickLabels(t *testing.T) {
	for _, c := range []struct {
		low, high float64
		want      string
	}{
		{0, 3, "10^{0} 10^{1} 10^{2} 10^{3}"},
		{-1000, 0, "10^{−1000} 10^{−800} 10^{−600} 10^{−400} 10^{−200} 10^{0}"},
		{-1, 0.5, "0.1 0.2 0.5 1 2"},
		{500, 500.5, "10^{500} 1.5×10^{500} 2×10^{500} 2.5×10^{500} 3×10^{500}"},
	} {
		var labels []string
		for _, tick := range logTicks(c.low, c.high) {
			labels = append(labels, strings.Fields(tick.Label)...)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%v to %v: got %s", c.low, c.high, got)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add("x,y,standard_error\n1,2,5\n2,1e-700,1e900\n", true)
	f.Add("x,y\n1,1.00000000000000001\n1/3,1\n", false)
	f.Add("x,y\n1e299,-1e299\n-1e299,1e-299\n", false)
	f.Add("x,y\n1e99999999999999,0 +/- 1e-900\n1,1\n", true)
	f.Fuzz(func(t *testing.T, text string, log bool) {
		image, err := render(text, log, SVG)
		if err != nil {
			return
		}
		for decoder := xml.NewDecoder(bytes.NewReader(image)); err == nil; {
			_, err = decoder.Token()
		}
		if !errors.Is(err, io.EOF) || bytes.Contains(image, []byte("NaN")) && !strings.Contains(text, "NaN") {
			t.Errorf("the SVG is broken: %v", err)
		}
	})
}
