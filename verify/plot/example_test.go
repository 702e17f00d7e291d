package plot_test

import (
	"bytes"
	"fmt"
	"log"
	"strings"

	"specverify/verify/plot"
	"specverify/verify/table"
)

func ExamplePanel_AddTable() {
	sheet, err := table.Read(strings.NewReader("nu,n,loss\n2,10,1e-20\n2,1e100,1e-2000\n3,10,1e-30\n3,1e100,1e-3000\n"))
	if err != nil {
		log.Fatal(err)
	}
	panel := plot.Panel{X: plot.Axis{Log: true}, Y: plot.Axis{Log: true}}
	if _, err := panel.AddTable(sheet, plot.Columns{}); err != nil {
		log.Fatal(err)
	}
	var image bytes.Buffer
	err = plot.Figure{Panels: []plot.Panel{panel}, Width: 5, Height: 3}.Render(&image, plot.SVG)
	fmt.Println(panel.Y.Label, "against", panel.X.Label, "for", panel.Series[0].Name, "and", panel.Series[1].Name, err)
	// Output: loss against n for nu = 2 and nu = 3 <nil>
}
