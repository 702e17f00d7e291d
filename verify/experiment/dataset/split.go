// Package dataset reads labelled data sets: CSV, NumPy's .npy, the IDX files of
// MNIST and the binary batches of CIFAR-10, each gzipped or not.
package dataset

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"specverify/bignum"
)

// Samples are points, the rows of X, with their targets.
type Samples struct {
	X *mat.Dense
	Y []float64
}

// Slice returns the samples from, ..., to-1, without copying.
func (s Samples) Slice(from, to int) Samples {
	columns := s.X.RawMatrix().Cols
	return Samples{mat.NewDense(to-from, columns, s.X.RawMatrix().Data[from*columns:to*columns]), s.Y[from:to]}
}

// A Split is the part of a data set that an experiment uses.
// No two of its training points are equal.
type Split struct {
	Train, Test Samples
	Target      string // how the labels became numbers, in words
}

// A Selection says which samples to use. The zero value takes the first 8192
// training samples and the first 2048 test samples.
type Selection struct {
	Train, Test int // the most samples to take
	// Target is "value" for the label itself, "parity" for +1 on even labels and
	// -1 on odd ones, or the classes that count as +1, with commas between them.
	// Empty means parity for IDX images, the first five classes for CIFAR-10,
	// ±1 where there are two classes, and otherwise the value.
	Target  string
	Unique  bool // skip a point that has come before, instead of refusing it
	Shuffle bool // take the samples in a random order
	Seed    uint64
}

// Open reads a data set and selects samples. The points of train may be a folder,
// laid out as MNIST or CIFAR-10 are. If there is no test set, Open shuffles the
// training set, which may be sorted by class, and holds out a fifth of it.
func (sel Selection) Open(train, test Source) (Split, error) {
	if info, err := os.Stat(train.Points); err == nil && info.IsDir() {
		found, foundTest, err := folder(train.Points)
		if err != nil {
			return Split{}, err
		}
		train = Source{Points: found.Points, Labels: cmp.Or(train.Labels, found.Labels)}
		if test.Points == "" {
			test = Source{Points: foundTest.Points, Labels: cmp.Or(test.Labels, foundTest.Labels)}
		}
	}
	trainSet, err := train.read()
	if err != nil {
		return Split{}, err
	}
	var testSet *set
	if test.Points != "" {
		if testSet, err = test.read(); err != nil {
			return Split{}, err
		}
	}
	return sel.split(trainSet, testSet)
}

func (sel Selection) split(train, test *set) (Split, error) {
	if sel.Train < 0 || sel.Test < 0 {
		return Split{}, bignum.Domainf("the number of samples must be positive")
	}
	wantTrain, wantTest := cmp.Or(sel.Train, 8192), cmp.Or(sel.Test, 2048)
	var trainRows, testRows []int
	var err error
	if test == nil {
		test = train
		trainRows, err = train.distinct(sel.order(train, true), min(wantTrain, train.Len())+min(wantTest, train.Len()), sel.Unique)
		held := min(cmp.Or(sel.Test, min(wantTest, len(trainRows)/5)), len(trainRows))
		testRows, trainRows = trainRows[:held], trainRows[held:][:min(wantTrain, len(trainRows)-held)]
	} else {
		trainRows, err = train.distinct(sel.order(train, sel.Shuffle), wantTrain, sel.Unique)
		testRows = sel.order(test, sel.Shuffle)[:min(wantTest, test.Len())]
	}
	switch {
	case err != nil:
		return Split{}, err
	case train.points.columns != test.points.columns:
		return Split{}, bignum.Domainf("a point of %s has %d coordinates, but one of %s has %d", train.name, train.points.columns, test.name, test.points.columns)
	case train.columns != nil && test.columns != nil && !slices.EqualFunc(train.columns, test.columns, strings.EqualFold):
		return Split{}, bignum.Domainf("the columns of %s and %s differ in name or order", train.name, test.name)
	case train.points.bytes != test.points.bytes:
		return Split{}, bignum.Domainf("only one of %s and %s holds bytes, which are divided by 255: save both with the same type", train.name, test.name)
	case len(trainRows) < 2 || len(testRows) < 2:
		return Split{}, bignum.Domainf("%s gives %d training and %d test samples, which is too few", train.name, len(trainRows), len(testRows))
	}
	if err := CheckMemory("holding the samples", 8*float64(len(trainRows)+len(testRows))*float64(train.points.columns)); err != nil {
		return Split{}, err
	}
	rule, err := targetOf(cmp.Or(sel.Target, train.usual), train.labels)
	if err != nil {
		return Split{}, fmt.Errorf("%s: %w", train.labelPath, err)
	}
	split := Split{Target: rule.description}
	if train.labelColumn != "" {
		split.Target += ", from column " + train.labelColumn
	}
	if split.Train, err = train.samples(trainRows, rule); err != nil {
		return Split{}, err
	}
	split.Test, err = test.samples(testRows, rule)
	return split, err
}

func (sel Selection) order(s *set, shuffle bool) []int {
	rows := rand.New(rand.NewPCG(sel.Seed, 0)).Perm(s.Len())
	if !shuffle {
		slices.Sort(rows)
	}
	return rows
}

// distinct returns the first count of the rows, no two of which may hold the same point.
func (s *set) distinct(rows []int, count int, skip bool) ([]int, error) {
	var kept []int
	var point []byte
	seen := map[[sha256.Size]byte]int{}
	for _, row := range rows {
		if len(kept) == count {
			break
		}
		point = point[:0]
		for j := range s.points.columns {
			point = binary.LittleEndian.AppendUint64(point, math.Float64bits(s.points.at(row, j)+0)) // -0 + 0 is 0
		}
		key := sha256.Sum256(point)
		if first, repeated := seen[key]; !repeated {
			seen[key], kept = row, append(kept, row)
		} else if !skip {
			return nil, bignum.Domainf("%s: %s and %s are duplicate points, which make the Gram matrix singular: remove one, or skip all repeats with --unique",
				s.name, s.place(min(first, row)), s.place(max(first, row)))
		}
	}
	return kept, nil
}

func (s *set) samples(rows []int, rule target) (Samples, error) {
	samples := Samples{mat.NewDense(len(rows), s.points.columns, nil), make([]float64, len(rows))}
	for i, row := range rows {
		var err error
		if samples.Y[i], err = rule.of(s.labels[row]); err != nil {
			return Samples{}, fmt.Errorf("%s: %w", s.labelPlace(row), err)
		}
		for j := range s.points.columns {
			samples.X.Set(i, j, s.points.at(row, j))
		}
	}
	if s.points.bytes {
		samples.X.Scale(1.0/255, samples.X)
	}
	return samples, nil
}
