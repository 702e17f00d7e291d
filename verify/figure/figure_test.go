package figure

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"testing"

	"specverify/verify/plot"
)

// known matches rows of each figure's data whose values come from elsewhere.
var known = map[string][]string{
	"1":               {`^"κ = 0.5, GF.*","Wishart, simulated",128,0\.2[678]\d*,0\.00\d+$`},
	"2":               {`best ridge",where the error localizes,0.600000,0.500000,$`},
	"3":               {`optimally regularized KRR,0.25,6.76\d+,$`, `the optimal algorithm,0.25,6.74803,$`},
	"teacher-student": {`^Gaussian teacher: .*,exponent on a lattice,4,2.50000,$`},
	"wishart-constant": {
		`^ν = 1.5,"interpolation, corrected",0.9,1.46268,$`, `^ν = 1.5,"optimum, as printed",0.9,-6.64400,$`,
	},
}

func TestEveryFigureIsDrawn(t *testing.T) {
	if os.Getenv("SPECVERIFY_THOROUGH") == "" {
		t.Skip("set SPECVERIFY_THOROUGH=1")
	}
	for _, recipe := range Recipes() {
		t.Run(recipe.Name, func(t *testing.T) {
			figure, err := recipe.Compute(t.Context(), Options{Digits: 6, Seed: 1})
			if err != nil {
				t.Fatal(err)
			}
			var data, picture bytes.Buffer
			if err := errors.Join(figure.WriteData(&data), figure.Render(&picture, plot.SVG)); err != nil {
				t.Fatal(err)
			}
			for _, row := range known[recipe.Name] {
				if !regexp.MustCompile("(?m)" + row).Match(data.Bytes()) {
					t.Errorf("no row matches %s", row)
				}
			}
			path := "../../docs/" + recipe.Name + ".svg"
			if shown, err := os.ReadFile(path); err == nil && !bytes.Equal(shown, picture.Bytes()) {
				t.Errorf("%s is out of date; draw it again with: specverify figure %s", path, recipe.Name)
			}
		})
	}
}
