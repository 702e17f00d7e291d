package table

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"strings"
)

// An Edit puts a new number into one cell of a file.
type Edit struct {
	Line, Column int // a Row's line, and an index into its cells
	Number       string
}

// Rewrite returns the file's text, in UTF-8, with the edits applied. They must be
// in order of line. Rows without an edit, titles and comments stay as they are.
func Rewrite(file []byte, edits []Edit) ([]byte, error) {
	text, err := io.ReadAll(decode(bytes.NewReader(file)))
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.Map(returnToNewline, text)
	}
	r, err := NewReader(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if !bytes.HasPrefix(file, text[:1]) {
		out.WriteString("\uFEFF")
	}
	writer := csv.NewWriter(&out)
	writer.Comma, writer.UseCRLF = r.separator, bytes.Contains(text, []byte("\r\n"))
	for line, copied := 1, 0; ; {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return append(out.Bytes(), text[copied:]...), nil
		} else if err != nil {
			return nil, err
		}
		if len(edits) == 0 || edits[0].Line != row.Line {
			continue
		}
		for ; line < row.Line; line++ {
			n := bytes.IndexByte(text[copied:], '\n') + 1
			out.Write(text[copied : copied+n])
			copied += n
		}
		for ; len(edits) > 0 && edits[0].Line == row.Line; edits = edits[1:] {
			r.record[r.indexWidth()+edits[0].Column] = strings.Replace(edits[0].Number, ".", string(cmp.Or(r.mark, '.')), 1)
		}
		if err := writer.WriteAll([][]string{r.record}); err != nil {
			return nil, err
		}
		end := int(r.csv.InputOffset())
		line += bytes.Count(text[copied:end], []byte("\n"))
		copied = end
	}
}
