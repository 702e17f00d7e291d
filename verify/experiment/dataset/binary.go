package dataset

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"

	"specverify/bignum"
)

func truncatedHeader() error { return bignum.Domainf("it is truncated: it ends inside its header") }

// idxElement names the type that the third byte of an IDX file stands for.
func idxElement(code byte) string {
	return map[byte]string{0x08: "u1", 0x09: "i1", 0x0b: "i2", 0x0c: "i4", 0x0d: "f4", 0x0e: "f8"}[code]
}

func isIDX(data []byte) bool {
	return len(data) >= 4 && data[0] == 0 && data[1] == 0 && idxElement(data[2]) != ""
}

// parseIDX reads two zero bytes, the type, the number of axes, their lengths and the body.
func parseIDX(data []byte) (array, error) {
	l := layout{element: idxElement(data[2]), order: binary.BigEndian, shape: make([]int, data[3])}
	start := 4 + 4*len(l.shape)
	if len(data) < start {
		return array{}, truncatedHeader()
	}
	for i := range l.shape {
		l.shape[i] = int(l.order.Uint32(data[4+4*i:]))
	}
	return l.array(data[start:])
}

const npyMagic = "\x93NUMPY"

// parseNPY reads the magic, a version, the length of a Python dictionary, that
// dictionary and the body. The reader of npyio would panic on a damaged header.
func parseNPY(data []byte) (array, error) {
	if len(data) < 12 {
		return array{}, truncatedHeader()
	}
	start, length := 10, int(binary.LittleEndian.Uint16(data[8:]))
	if data[len(npyMagic)] > 1 {
		start, length = 12, int(binary.LittleEndian.Uint32(data[8:]))
	}
	if len(data) < start+length {
		return array{}, truncatedHeader()
	}
	header := data[start : start+length]
	element := regexp.MustCompile(`'descr': *'([<>|=]?)([^']+)'`).FindSubmatch(header)
	shape := regexp.MustCompile(`'shape': *\(([^)]*)\)`).FindSubmatch(header)
	if element == nil || shape == nil {
		return array{}, bignum.Domainf("its header describes no plain array of numbers")
	}
	l := layout{element: string(element[2]), order: binary.LittleEndian, columnMajor: bytes.Contains(header, []byte("True"))}
	if string(element[1]) == ">" {
		l.order = binary.BigEndian
	}
	for field := range strings.FieldsFuncSeq(string(shape[1]), func(r rune) bool { return strings.ContainsRune(", L", r) }) {
		axis, err := strconv.Atoi(field)
		if err != nil || axis < 0 {
			return array{}, bignum.Domainf("its header has the damaged shape %q", shape[1])
		}
		l.shape = append(l.shape, axis)
	}
	return l.array(data[start+length:])
}

// cifarRecord is the size of a class byte and a colour image of 32 × 32 pixels.
const cifarRecord = 1 + 3*32*32

func parseCIFAR(data []byte) (*set, error) {
	if len(data) == 0 || len(data)%cifarRecord != 0 {
		return nil, bignum.Domainf("it is truncated, or is no CIFAR-10 batch: its %d bytes are not a whole number of %d-byte images", len(data), cifarRecord)
	}
	pixel := func(i, j int) float64 { return float64(data[i*cifarRecord+1+j]) }
	s := &set{points: array{len(data) / cifarRecord, cifarRecord - 1, pixel, true}, usual: halves}
	for i := range s.Len() {
		class := data[i*cifarRecord]
		if class > 9 {
			return nil, bignum.Domainf("it is no CIFAR-10 batch: image %d has the class %d", i+1, class)
		}
		s.labels = append(s.labels, strconv.Itoa(int(class)))
	}
	return s, nil
}
