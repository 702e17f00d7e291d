package dataset

import (
	"encoding/binary"
	"fmt"
	"math"

	"specverify/bignum"
)

// An array is a matrix that stays in the bytes of its file until it is used.
type array struct {
	rows, columns int
	at            func(row, column int) float64
	bytes         bool // its elements are unsigned bytes
}

// An element is the type of the numbers in a binary file.
type element struct {
	size   int
	decode func([]byte) float64
}

// elementOf takes a type as NumPy writes it, without the byte order.
func elementOf(name string, order binary.ByteOrder) (element, bool) {
	e, ok := map[string]element{
		"b1": {1, func(b []byte) float64 { return float64(b[0]) }},
		"u1": {1, func(b []byte) float64 { return float64(b[0]) }},
		"i1": {1, func(b []byte) float64 { return float64(int8(b[0])) }},
		"u2": {2, func(b []byte) float64 { return float64(order.Uint16(b)) }},
		"i2": {2, func(b []byte) float64 { return float64(int16(order.Uint16(b))) }},
		"u4": {4, func(b []byte) float64 { return float64(order.Uint32(b)) }},
		"i4": {4, func(b []byte) float64 { return float64(int32(order.Uint32(b))) }},
		"u8": {8, func(b []byte) float64 { return float64(order.Uint64(b)) }},
		"i8": {8, func(b []byte) float64 { return float64(int64(order.Uint64(b))) }},
		"f4": {4, func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) }},
		"f8": {8, func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }},
	}[name]
	return e, ok
}

// A layout is what the header of a binary file says of its body.
type layout struct {
	element     string
	order       binary.ByteOrder
	shape       []int // the first axis counts the samples, and the others are flattened
	columnMajor bool
}

// array checks a body against its layout.
func (l layout) array(body []byte) (array, error) {
	e, ok := elementOf(l.element, l.order)
	if !ok {
		return array{}, bignum.Domainf("its elements have the type %q: save them as integers, float32 or float64", l.element)
	}
	size := float64(e.size)
	for _, length := range l.shape {
		size *= float64(length)
	}
	switch have := float64(len(body)); {
	case len(l.shape) == 0 || !(size > 0):
		return array{}, bignum.Domainf("it holds no samples: its shape is %v", l.shape)
	case l.columnMajor && len(l.shape) > 2:
		return array{}, bignum.Domainf("it has %d axes in Fortran order: save numpy.ascontiguousarray of it", len(l.shape))
	case have < size:
		return array{}, bignum.Domainf("it is truncated: the shape %v needs %.0f bytes of data, and there are %d", l.shape, size, len(body))
	case have > size:
		return array{}, bignum.Domainf("it is longer than its header says: the shape %v needs %.0f bytes of data, and there are %d", l.shape, size, len(body))
	}
	rows := l.shape[0]
	columns := len(body) / e.size / rows
	down, across := columns*e.size, e.size
	if l.columnMajor {
		down, across = e.size, rows*e.size
	}
	a := array{rows, columns, func(i, j int) float64 { return e.decode(body[i*down+j*across:]) }, l.element == "u1"}
	if l.element[0] == 'f' {
		return a, a.checkValues()
	}
	return a, nil
}

func (a array) checkValues() error {
	for i := range a.rows {
		for j := range a.columns {
			if err := checkValue(a.at(i, j)); err != nil {
				return fmt.Errorf("sample %d, column %d: %w", i+1, j+1, err)
			}
		}
	}
	return nil
}

// maxValue keeps the variance of squared values within float64.
const maxValue = 1e60

func checkValue(x float64) error {
	switch {
	case math.IsNaN(x):
		return bignum.Domainf("a value is missing (NaN): fill it in or drop the sample")
	case math.Abs(x) > maxValue:
		return bignum.Domainf("the value %g is beyond the limit of %g", x, maxValue)
	}
	return nil
}
