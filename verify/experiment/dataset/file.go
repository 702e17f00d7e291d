package dataset

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"specverify/bignum"
)

// readFile returns the contents of a file, unzipped.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, bignum.Domainf("%v", errors.Unwrap(err))
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		if err := CheckMemory("reading it", copies*float64(info.Size())); err != nil {
			return nil, err
		}
	}
	data, err := readAll(file)
	if err != nil || !bytes.HasPrefix(data, []byte("\x1f\x8b\x08")) {
		return data, err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, bignum.Domainf("it is truncated or damaged: %v", err)
	}
	return readAll(unzipped)
}

// copies is how often reading holds a file in memory, while its buffer grows.
const copies = 2

func readAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(MemoryLimit()/copies)+1))
	if err != nil {
		return nil, bignum.Domainf("it is truncated or damaged: %v", err)
	}
	return data, CheckMemory("reading it", copies*float64(len(data)))
}

// folder finds the training and test sets in a folder that holds the four IDX
// files of MNIST or Fashion-MNIST, or the binary batches of CIFAR-10, of which
// the first serves for training.
func folder(dir string) (train, test Source, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return train, test, bignum.Domainf("%v", err)
	}
	find := func(prefix string) string {
		for _, entry := range entries {
			if !entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) {
				return filepath.Join(dir, entry.Name())
			}
		}
		err = cmp.Or(err, bignum.Domainf("the folder %s holds no file %s*, so it is not laid out like MNIST or CIFAR-10: name the files", dir, prefix))
		return ""
	}
	if batch := find("data_batch_1.bin"); batch != "" {
		train, test = Source{Points: batch}, Source{Points: find("test_batch.bin")}
		return train, test, err
	}
	err = nil
	train = Source{Points: find("train-images"), Labels: find("train-labels")}
	test = Source{Points: find("t10k-images"), Labels: find("t10k-labels")}
	return train, test, err
}
