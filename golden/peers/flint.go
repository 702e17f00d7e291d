package main

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"specverify/bignum"
)

//go:embed flint/server.c
var serverSource string

// flint is a running copy of flint/server.c, which describes the protocol.
type flint struct {
	dir     string
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

func startFlint(ctx context.Context) (_ *flint, err error) {
	dir, err := os.MkdirTemp("", "peers")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = os.RemoveAll(dir)
		}
	}()
	binary := filepath.Join(dir, "server")
	args := []string{"-O2", "-o", binary, "-x", "c", "-", "-lflint", "-lmpfr", "-lgmp", "-lm"}
	if prefix := os.Getenv("FLINT_DIR"); prefix != "" {
		lib := filepath.Join(prefix, "lib")
		args = append(args, "-I"+filepath.Join(prefix, "include"), "-L"+lib, "-Wl,-rpath,"+lib)
	}
	compiler := exec.CommandContext(ctx, cmp.Or(os.Getenv("CC"), "cc"), args...)
	compiler.Stdin = strings.NewReader(serverSource)
	if output, err := compiler.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("cannot build against FLINT 3 (set FLINT_DIR to its prefix): %w\n%s", err, output)
	}
	f := &flint{dir: dir, process: exec.CommandContext(ctx, binary)}
	f.process.Stderr = os.Stderr
	in, inErr := f.process.StdinPipe()
	out, outErr := f.process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	f.in, f.out = in, bufio.NewReader(out)
	return f, f.process.Start()
}

func (f *flint) stop() {
	_ = errors.Join(f.in.Close(), f.process.Wait(), os.RemoveAll(f.dir))
}

// ask sends a request and returns the lines of the answer.
func (f *flint) ask(name string, prec uint, rounds int, sets []arguments, lines int) ([]string, error) {
	var request strings.Builder
	fmt.Fprintln(&request, name, prec, rounds, len(sets), len(sets[0]))
	for _, set := range sets {
		for _, z := range set {
			fmt.Fprintf(&request, "%s\n%s\n", dumpBall(z.Re), dumpBall(z.Im))
		}
	}
	_, err := io.WriteString(f.in, request.String())
	answer := make([]string, lines)
	for i := 0; i < lines && err == nil; i++ {
		answer[i], err = f.out.ReadString('\n')
	}
	if err != nil {
		return nil, fmt.Errorf("FLINT stopped at %s%v: %w", name, sets[0], err)
	}
	return answer, nil
}

// value returns FLINT's enclosure.
func (f *flint) value(name string, args arguments, prec uint) (bignum.Complex, error) {
	answer, err := f.ask(name, prec, 0, []arguments{args}, 2)
	if err != nil {
		return bignum.Complex{}, err
	}
	return bignum.Complex{Re: loadBall(answer[0]), Im: loadBall(answer[1])}, nil
}

// seconds returns the time that FLINT takes for some passes over all the sets.
func (f *flint) seconds(name string, sets []arguments, prec uint, rounds int) (float64, error) {
	answer, err := f.ask(name, prec, rounds, sets, 1)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(strings.TrimSpace(answer[0]), 64)
}

// dumpBall writes midpoint and radius as arb_dump_str does: each an odd integer
// and a binary exponent, in hexadecimal.
func dumpBall(x bignum.Ball) string {
	dump := func(x bignum.Ball) string {
		if x.IsZero() {
			return "0 0"
		}
		r, _ := x.Scale(-x.Exponent()).Rat()
		return fmt.Sprintf("%x %x", r.Num(), x.Exponent()-int64(r.Denom().BitLen()-1))
	}
	return dump(x.Mid()) + " " + dump(x.Rad().Ball())
}

// loadBall reads what arb_dump_str writes. Anything else is indeterminate.
func loadBall(text string) bignum.Ball {
	var mid, midExp, rad, radExp big.Int
	if _, err := fmt.Sscanf(text, "%x %x %x %x", &mid, &midExp, &rad, &radExp); err != nil {
		return bignum.Indeterminate()
	}
	load := func(mantissa, exp *big.Int) bignum.Ball {
		if !exp.IsInt64() {
			exp.SetInt64(int64(exp.Sign()) * 2 * bignum.MaxExponent)
		}
		return bignum.FromBigInt(mantissa).Scale(exp.Int64())
	}
	return load(&mid, &midExp).Widen(load(&rad, &radExp).AbsUpper())
}
