package dataset

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"specverify/bignum"
)

// A set holds points with their labels. Points stored as unsigned bytes are
// pixels, and are divided by 255.
type set struct {
	name        string
	points      array
	labels      []string // classes or numbers, each number in its shortest form
	lines       []int    // of each sample, in a text file
	columns     []string // the names of the coordinates, if the file has them
	labelPath   string   // the file that holds the labels
	labelColumn string   // if the labels are a column of the same file
	usual       string   // the target that is customary for this format
}

// Len returns the number of samples.
func (s *set) Len() int { return s.points.rows }

// place names a sample as its file's reader would look for it.
func (s *set) place(sample int) string {
	if s.lines != nil {
		return fmt.Sprintf("line %d", s.lines[sample])
	}
	return fmt.Sprintf("sample %d", sample+1)
}

func (s *set) labelPlace(sample int) string {
	if s.labelPath != s.name {
		return fmt.Sprintf("%s: label %d", s.labelPath, sample+1)
	}
	return s.name + ": " + s.place(sample)
}

// A Source says where a set lies.
type Source struct {
	Points string   // a file, whose format is told by its contents; CIFAR-10 batches end in .bin
	Labels string   // a file with one label a sample, unless Points holds them
	Column string   // the column of a CSV file that holds the labels: a name, or a number from 1
	Ignore []string // the columns of a CSV file that are no coordinates, beside one named id or index
}

// read reads a set, and checks that it is whole.
func (src Source) read() (*set, error) {
	s, err := load(src.Points, src.parse)
	if err != nil {
		return nil, err
	}
	s.name, s.labelPath = src.Points, src.Points
	if src.Labels == "" {
		if s.labels == nil {
			return nil, bignum.Domainf("%s holds no labels: name the file that does", src.Points)
		}
		return s, nil
	}
	file, err := load(src.Labels, parseLabels)
	if err != nil {
		return nil, err
	}
	if len(file.labels) != s.Len() {
		return nil, bignum.Domainf("%s has %v, but %s has %d samples", src.Labels, file, src.Points, s.Len())
	}
	s.labels, s.labelColumn, s.labelPath = file.labels, "", src.Labels
	return s, nil
}

// load parses a file, and puts its name before any error.
func load[T any](path string, parse func([]byte) (T, error)) (parsed T, err error) {
	data, err := readFile(path)
	if err == nil {
		parsed, err = parse(data)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return parsed, err
}

func (src Source) parse(data []byte) (*set, error) {
	if strings.HasSuffix(strings.TrimSuffix(strings.ToLower(src.Points), ".gz"), ".bin") {
		return parseCIFAR(data)
	}
	points, binary, err := parseBinary(data)
	if !binary {
		return src.parseCSV(data)
	}
	s := &set{points: points}
	if isIDX(data) && points.bytes {
		s.usual = parity
	}
	return s, err
}

// parseBinary reports false if the data should be read as text.
func parseBinary(data []byte) (a array, binary bool, err error) {
	switch {
	case isIDX(data):
		a, err = parseIDX(data)
	case bytes.HasPrefix(data, []byte(npyMagic)):
		a, err = parseNPY(data)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		err = bignum.Domainf("it is a zip archive, such as .npz or .xlsx: save each array as .npy, or the sheet as CSV")
	default:
		return array{}, false, nil
	}
	return a, true, err
}

// A labelFile holds labels apart from their points.
type labelFile struct {
	labels []string
	header string
}

// String names the header, as a damaged first label is taken for one.
func (f labelFile) String() string {
	if f.header == "" {
		return fmt.Sprintf("%d labels", len(f.labels))
	}
	return fmt.Sprintf("%d labels under the header %q", len(f.labels), f.header)
}

func parseLabels(data []byte) (labelFile, error) {
	a, binary, err := parseBinary(data)
	switch {
	case !binary:
		return parseCSVLabels(data)
	case err != nil:
		return labelFile{}, err
	case a.columns != 1:
		return labelFile{}, bignum.Domainf("it has %d numbers for each sample, and a label is one number", a.columns)
	}
	labels := make([]string, a.rows)
	for i := range labels {
		labels[i] = shortest(a.at(i, 0))
	}
	return labelFile{labels: labels}, nil
}

func shortest(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
