package main

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"

	"specverify/bignum"
)

// flint is scripts/flint.c, which describes its requests, built and running.
type flint struct {
	binary string
	*server
}

// startFlint builds it in dir against the FLINT under prefix, or else in the compiler's own paths.
func startFlint(ctx context.Context, dir, prefix string) (f *flint, err error) {
	f = &flint{binary: filepath.Join(dir, "flint")}
	command := []string{cmp.Or(os.Getenv("CC"), "cc"), "-O2", "-o", f.binary, filepath.Join(dir, "flint.c"), "-lflint", "-lmpfr", "-lgmp", "-lm"}
	if prefix != "" {
		lib := filepath.Join(prefix, "lib")
		command = append(command, "-I"+filepath.Join(prefix, "include"), "-L"+lib, "-Wl,-rpath,"+lib)
	}
	if _, err := (job{command: command}).run(ctx); err != nil {
		return nil, fmt.Errorf("cannot build against FLINT 3; give its -prefix: %w", err)
	}
	f.server, err = startServer(ctx, f.binary)
	return f, err
}

func flintRequest(name string, prec uint, rounds int, sets []arguments) string {
	var request strings.Builder
	fmt.Fprintln(&request, name, prec, rounds, len(sets), len(sets[0]))
	for _, set := range sets {
		for _, z := range set {
			fmt.Fprintf(&request, "%s\n%s\n", dumpBall(z.Re), dumpBall(z.Im))
		}
	}
	return request.String()
}

// value returns FLINT's enclosure.
func (f *flint) value(name string, args arguments, prec uint) (bignum.Complex, error) {
	answer, err := f.ask(flintRequest(name, prec, 0, []arguments{args}), 2)
	if err != nil {
		return bignum.Complex{}, err
	}
	return bignum.Complex{Re: loadBall(answer[0]), Im: loadBall(answer[1])}, nil
}

func (f *flint) timer(name string, sets []arguments, prec uint) timer {
	return func(rounds int) (float64, error) { return f.askSeconds(flintRequest(name, prec, rounds, sets)) }
}

// showing returns the job that prints one value.
func (f *flint) showing(name string, args arguments, digits int) job {
	command := []string{f.binary, "show", name, fmt.Sprint(digits)}
	for _, parts := range args.decimals(typedDigits) {
		command = append(command, parts[:]...)
	}
	return job{command: command}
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
