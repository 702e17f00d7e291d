package dataset

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"codeberg.org/sbinet/npyio/npy"
	"gonum.org/v1/gonum/mat"

	"specverify/bignum"
)

// Three points of two coordinates, (0, 51), (102, 153) and (204, 255), of the classes 2, 7 and 4.
const (
	idxPoints = "\x00\x00\x08\x03\x00\x00\x00\x03\x00\x00\x00\x01\x00\x00\x00\x02\x00\x33\x66\x99\xcc\xff"
	idxLabels = "\x00\x00\x08\x01\x00\x00\x00\x03\x02\x07\x04"
	csvSet    = "a,b,y\n0,0.2,2\n0.4,0.6,7\n0.8,1,4\n"
)

func coordinates() *mat.Dense { return mat.NewDense(3, 2, []float64{0, 0.2, 0.4, 0.6, 0.8, 1}) }

func npyOf(array any) string {
	var out strings.Builder
	if err := npy.Write(&out, array); err != nil {
		panic(err)
	}
	return out.String()
}

func npyWithHeader(header, body string) string {
	return npyMagic + "\x01\x00" + string([]byte{byte(len(header)), 0}) + header + body
}

func zipped(text string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func write(t *testing.T, dir, name, contents string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type files struct{ name, points, labels, column string }

// split uses one set both to train and to test.
func (f files) split(t *testing.T, sel Selection) (Split, error) {
	t.Helper()
	dir := t.TempDir()
	src := Source{Points: write(t, dir, cmp.Or(f.name, "points"), f.points), Column: f.column}
	if f.labels != "" {
		src.Labels = write(t, dir, "labels", f.labels)
	}
	s, err := src.read()
	if err != nil {
		return Split{}, err
	}
	return sel.split(s, s)
}

func TestFormatsAgree(t *testing.T) {
	for name, f := range map[string]files{
		"IDX":           {points: idxPoints, labels: idxLabels},
		"gzipped IDX":   {points: zipped(idxPoints), labels: zipped(idxLabels)},
		"npy":           {points: npyOf(coordinates()), labels: npyOf([]int64{2, 7, 4})},
		"Fortran order": {points: npyWithHeader("{'descr': '|u1', 'fortran_order': True, 'shape': (3, 2), }", "\x00\x66\xcc\x33\x99\xff"), labels: npyOf([]float32{2, 7, 4})},
		"big-endian":    {points: idxPoints, labels: npyWithHeader("{'shape': (3,), 'descr': '>i2'}", "\x00\x02\x00\x07\x00\x04")},
		"CSV":           {points: csvSet},
		"gzipped CSV":   {points: zipped(csvSet)},
		"no header":     {points: "2 0 .2\n7 .4 .6\n4 .8 1\n", column: "1"},
		"Excel":         {points: "\ufeffMy data;;\r\nLabel;a;b\r\n2;0;0,2\r\n;;\r\n7;0,4;0,6\r\n4;0,8;1\r\n"},
		"pandas":        {points: ",id,a,b\n0,5,0,0.2\n1,6,0.4,0.6\n2,7,0.8,1\n", labels: ",0\n0,2.0\n1,7.0\n2,4.0\n"},
	} {
		split, err := f.split(t, Selection{Target: "parity"})
		if err != nil || !mat.EqualApprox(split.Train.X, coordinates(), 1e-15) || !slices.Equal(split.Train.Y, []float64{1, -1, 1}) {
			t.Errorf("%s: got %v, %v", name, split.Train, err)
		}
	}
}

func cifarBatch(classes ...byte) string {
	var batch []byte
	for _, class := range classes {
		batch = append(append(batch, class), bytes.Repeat([]byte{class * 17}, cifarRecord-1)...)
	}
	return string(batch)
}

func TestTargets(t *testing.T) {
	for _, c := range []struct {
		files
		target string
		want   []float64
	}{
		{files{points: idxPoints, labels: idxLabels}, "", []float64{1, -1, 1}},
		{files{name: "batch.bin", points: cifarBatch(4, 5, 0, 9)}, "", []float64{1, -1, 1, -1}},
		{files{points: csvSet}, "", []float64{2, 7, 4}},
		{files{points: csvSet}, "7.0, 4", []float64{-1, 1, 1}},
		{files{points: idxPoints, labels: "dog\ncat\ndog\n"}, "cat", []float64{-1, 1, -1}},
		{files{points: idxPoints, labels: "Pets\n\nkind\ndog\nCat\ndog\n"}, "CAT", []float64{-1, 1, -1}},
		{files{points: npyOf(coordinates()), labels: "id,label\n1,Dog\n2,cat\n3,dog\n"}, "", []float64{1, -1, 1}},
		{files{points: "x,kind\n1,dog\n2,cat\n3,dog\n"}, "", []float64{1, -1, 1}},
	} {
		if split, err := c.split(t, Selection{Target: c.target}); err != nil || !slices.Equal(split.Train.Y, c.want) {
			t.Errorf("%.30q: got %v, %v, want %v", c.points, split.Train.Y, err, c.want)
		}
	}
}

func TestBadFiles(t *testing.T) {
	for _, c := range []struct {
		files
		want string
	}{
		{files{points: idxPoints[:20], labels: idxLabels}, "truncated"},
		{files{points: idxPoints[:9], labels: idxLabels}, "truncated"},
		{files{points: zipped(idxPoints)[:25], labels: idxLabels}, "truncated"},
		{files{points: npyOf(coordinates())[:100], labels: idxLabels}, "truncated"},
		{files{name: "a.bin", points: cifarBatch(1, 2)[:5000]}, "truncated"},
		{files{points: idxPoints + "x", labels: idxLabels}, "longer than its header says"},
		{files{points: idxPoints, labels: "inf\n1\n2\n"}, `2 labels under the header "inf"`},
		{files{points: npyOf(coordinates()), labels: "kind\ndog\ncat\ndog.\n"}, `labels: there are 3 classes`},
		{files{points: idxPoints}, "holds no labels"},
		{files{points: idxPoints, labels: "1\n2\n"}, "has 2 labels, but"},
		{files{points: idxLabels, labels: idxPoints}, "a label is one number"},
		{files{points: npyOf([]float64{1, math.NaN(), 2}), labels: idxLabels}, "sample 2, column 1: a value is missing"},
		{files{points: npyOf([]complex128{1, 2, 3}), labels: idxLabels}, `type "c16"`},
		{files{points: csvSet + "1,NA,3\n"}, `line 5, column "b": a value is missing`},
		{files{points: csvSet + "1,2,\n"}, `line 5, column "y": a value is missing`},
		{files{points: csvSet + "1,two,3\n"}, `"two" is not a number`},
		{files{points: csvSet + "#DIV/0!,2,3\n"}, `line 5, column "a"`},
		{files{points: csvSet + "1,1e999,3\n"}, "beyond the limit"},
		{files{points: csvSet + "-0,0.20,3\n"}, "line 2 and line 5 are duplicate points"},
		{files{points: csvSet, column: "z"}, `no column "z"`},
		{files{points: "x,y\n1,5\n2,5\n"}, "nothing to learn"},
		{files{points: "x,y\n1,a\n2,b\n3,c\n"}, "there are 3 classes"},
	} {
		if _, err := c.split(t, Selection{}); !errors.Is(err, bignum.ErrDomain) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %v, want %q", c.points, err, c.want)
		}
	}
}

func TestUnzippingStopsAtTheMemoryLimit(t *testing.T) {
	f := files{points: zipped(strings.Repeat("0", 20<<20))}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(32 << 20))
	if _, err := f.split(t, Selection{}); err == nil || !strings.Contains(err.Error(), "GOMEMLIMIT") {
		t.Errorf("got %v", err)
	}
}

func TestHeldOutSamplesAreNotTrainedOn(t *testing.T) {
	var text strings.Builder
	for i := range 120 {
		text.WriteString(shortest(float64(i%100)) + "," + shortest(float64(i%100)) + "\n")
	}
	s, err := Source{}.parse([]byte(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	split, err := Selection{Unique: true}.split(s, nil)
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(split.Train.Y, split.Test.Y))))
	if err != nil || len(split.Train.Y) != 80 || len(split.Test.Y) != 20 || len(all) != 100 || slices.IsSorted(split.Train.Y) {
		t.Errorf("got %v and %v, %v", split.Train.Y, split.Test.Y, err)
	}
}

func TestFolder(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "data_batch_1.bin", "")
	if _, _, err := folder(dir); err == nil || !strings.Contains(err.Error(), "test_batch.bin") {
		t.Errorf("got %v", err)
	}
	want := write(t, dir, "test_batch.bin", "")
	if _, test, err := folder(dir); err != nil || test.Points != want {
		t.Errorf("got %v, %v", test, err)
	}
}

// FuzzPoints checks that whatever is accepted can be read to its last element, and is finite.
func FuzzPoints(f *testing.F) {
	for _, seed := range []string{idxPoints, csvSet, npyOf(coordinates()), npyOf([]int16{1, 2})} {
		f.Add([]byte(seed), "points")
	}
	f.Add([]byte(cifarBatch(3)), "batch.bin")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		if s, err := (Source{Points: name}).parse(data); err == nil {
			if err := s.points.checkValues(); err != nil || s.Len() == 0 {
				t.Errorf("accepted %d samples: %v", s.Len(), err)
			}
		}
	})
}

func FuzzLabels(f *testing.F) {
	for _, seed := range []string{idxLabels, "y\n1\n2\n", npyOf([]bool{true, false})} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := parseLabels(data); err == nil && slices.Contains(file.labels, "") {
			t.Errorf("accepted an empty label: %q", file.labels)
		}
	})
}
