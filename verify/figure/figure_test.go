package figure

import (
	"bytes"
	"os"
	"testing"

	"specverify/verify/plot"
)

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
			for _, panel := range figure.Panels {
				for _, series := range panel.Series {
					if len(series.Points) == 0 {
						t.Errorf("%s: %s has no points", panel.Title, series.Name)
					}
				}
			}
			var picture bytes.Buffer
			if err := figure.Render(&picture, plot.SVG); err != nil {
				t.Fatal(err)
			}
			path := "../../docs/" + recipe.Name + ".svg"
			if shown, err := os.ReadFile(path); err == nil && !bytes.Equal(shown, picture.Bytes()) {
				t.Errorf("%s is out of date; draw it again with: specverify figure %s", path, recipe.Name)
			}
		})
	}
}
