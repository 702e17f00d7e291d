// Command peers compares the Go API with FLINT, called from C.
//
//	go run ./golden/peers bench [-digits 30,100] [-only REGEXP]
//	go run ./golden/peers diff [-inputs 100000] [-seed 1] [-only REGEXP]
//
// bench times both side by side on one thread and prints the ratios. diff checks
// our enclosures of random balls against FLINT's values at points of them, and
// exits with status 1 if one misses.
//
// It needs a C compiler (CC, or cc) and FLINT 3, in the compiler's default paths
// or installed under the prefix FLINT_DIR.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 || args[0] != "bench" && args[0] != "diff" {
		return errors.New("usage: peers bench|diff [flags]")
	}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	only := flags.String("only", "", "run only the cases whose name matches this `regexp`")
	digits := flags.String("digits", "30,100,300,1000", "bench: the precisions, in decimal digits")
	inputs := flags.Int("inputs", 100_000, "diff: the number of random inputs")
	seed := flags.Uint64("seed", 1, "diff: the seed")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	filter, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	var chosen []testCase
	for _, c := range cases() {
		if filter.MatchString(c.title()) {
			chosen = append(chosen, c)
		}
	}
	if len(chosen) == 0 {
		return fmt.Errorf("no case matches %q", *only)
	}
	peer, err := startFlint(ctx)
	if err != nil {
		return err
	}
	defer peer.stop()
	if args[0] == "bench" {
		return bench(os.Stdout, peer, chosen, *digits)
	}
	return differential(os.Stdout, peer, chosen, *inputs, *seed)
}
