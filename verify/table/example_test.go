package table_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"specverify/verify/table"
)

func ExampleGrid() {
	grid, err := table.ParseGrid("n=1e2..1e3:x10", "a=0.5..1:0.25")
	if err != nil {
		log.Fatal(err)
	}
	point := grid.At(4)
	fmt.Println(grid.Len(), table.FormatExact(point[0]), table.FormatExact(point[1]))
	// Output: 6 1000 0.75
}

func ExampleRead() {
	sheet, err := table.Read(strings.NewReader("My results\nx;y\n0,5;1,25E-03\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sheet.Header, sheet.Rows)
	// Output: [x y] [{3 [0.5 1.25e-03]}]
}

func ExampleWriter() {
	for _, format := range []table.Format{table.CSV, table.JSON, table.Markdown, table.LaTeX} {
		w := table.NewWriter(os.Stdout, format, []string{"ν", "-a_1*ν^2", "<b>|"})
		if err := w.Write([]string{"-2", "1.50e-7", ""}); err != nil {
			log.Fatal(err)
		}
		if err := w.Close(); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// ν," -a_1*ν^2",<b>|
	// -2,1.50e-7,
	// [
	//   {"ν": "-2", "-a_1*ν^2": "1.50e-7", "<b>|": null}
	// ]
	// | ν | -a\_1\*ν^2 | \<b\>\| |
	// |---:|---:|---:|
	// | -2 | 1.50e-7 |  |
	// \begin{tabular}{rrr}
	// \hline
	// \texttt{$\nu$} & \texttt{-a\_1*$\nu$\textasciicircum{}2} & \texttt{<b>|} \\
	// \hline
	// $-2$ & $1.50 \times 10^{-7}$ &  \\
	// \hline
	// \end{tabular}
}
