// Command peers compares specverify with FLINT, PARI and mpmath. Run it in the repository:
//
//	go run ./golden/peers bench [-quick] [-digits 30,100] [-only REGEXP] [-seed 1] [-patience 5] [-profile FILE]
//	go run ./golden/peers diff [-inputs 100000] [-only REGEXP] [-seed 1]
//
// bench times every function of the language and every command, and prints the ratios.
// diff checks our enclosures of random balls against FLINT's values at points of them, and
// exits with status 1 if one misses.
//
// Both need a C compiler (CC, or cc) and FLINT 3. The peers are looked for under -prefix, which
// defaults to PEERS_PREFIX, and then in the compiler's paths and the PATH. bench does without
// PARI or mpmath if it is not found.
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"specverify/bignum"
)

//go:embed scripts
var scripts embed.FS

type options struct {
	prefix, digits, profile string
	filter                  *regexp.Regexp
	quick                   bool
	inputs                  int
	patience                float64
	seed                    uint64
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM) // which ends the peers too
	err := run(ctx, os.Args[1:])
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 || args[0] != "bench" && args[0] != "diff" {
		return errors.New("usage: peers bench|diff [flags]")
	}
	o := options{filter: new(regexp.Regexp)}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	flags.TextVar(o.filter, "only", regexp.MustCompile(""), "run only the rows that match this `regexp`; bench matches \"section: title\"")
	flags.StringVar(&o.prefix, "prefix", os.Getenv("PEERS_PREFIX"), "the `folder` whose bin, include and lib hold the peers")
	flags.Uint64Var(&o.seed, "seed", 1, "the seed of the random arguments")
	flags.StringVar(&o.digits, "digits", "", "bench: the precisions (default 15,30,100,300,1000,10000)")
	flags.BoolVar(&o.quick, "quick", false, "bench: one short batch, at 30 digits unless -digits is given")
	flags.Float64Var(&o.patience, "patience", 5, "bench: leave out a side whose first call is expected to take more `seconds`")
	flags.StringVar(&o.profile, "profile", "", "bench: write a processor profile of the Go API to this `file`")
	flags.IntVar(&o.inputs, "inputs", 100_000, "diff: the number of random inputs")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "peers")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	sources, _ := fs.Sub(scripts, "scripts") // the name is valid
	if err := os.CopyFS(dir, sources); err != nil {
		return err
	}
	peer, err := startFlint(ctx, dir, o.prefix)
	if err != nil {
		return err
	}
	defer peer.stop()
	if args[0] == "bench" {
		return o.bench(ctx, dir, peer)
	}
	chosen := slices.DeleteFunc(cases(), func(c testCase) bool { return c.random == nil || !o.filter.MatchString(c.title()) })
	if len(chosen) == 0 {
		return fmt.Errorf("no case matches %q", o.filter)
	}
	return differential(os.Stdout, peer, chosen, o.inputs, o.seed)
}

func (o options) bench(ctx context.Context, dir string, peer *flint) error {
	r, err := o.referee()
	if err != nil {
		return err
	}
	b := &bench{dir: dir, binary: filepath.Join(dir, "specverify.exe"), seed: o.seed, flint: peer}
	if _, err := (job{command: []string{"go", "build", "-o", b.binary, "specverify/cmd/specverify"}}).run(ctx); err != nil {
		return err
	}
	for side, p := range map[int]*interpreter{
		byPARI:   newPARI(o.find("gp"), filepath.Join(dir, "language.gp")),
		byMpmath: newMpmath(o.find("python3"), filepath.Join(dir, "language.py")),
	} {
		if _, err := (job{command: p.command}).run(ctx); err != nil {
			fmt.Fprintln(os.Stderr, "peers: doing without", err)
			continue
		}
		if p.server, err = startServer(ctx, p.command...); err != nil {
			return err
		}
		defer p.stop()
		b.interpreters[side] = p
	}
	if o.profile != "" {
		file, err := os.Create(o.profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	return b.print(ctx, os.Stdout, r, o.filter)
}

func (o options) referee() (referee, error) {
	r := referee{digits: []int{15, 30, 100, 300, 1000, 10_000}, batches: 5, batchSeconds: 0.02, patience: o.patience}
	if o.quick {
		r.digits, r.batches, r.batchSeconds = []int{30}, 1, 0.002
	}
	if o.digits == "" {
		return r, nil
	}
	r.digits = nil
	for text := range strings.SplitSeq(o.digits, ",") {
		digits, err := strconv.Atoi(text)
		if err != nil || digits < 1 || digits > bignum.MaxDigits {
			return r, fmt.Errorf("%q is not a number of digits", text)
		}
		r.digits = append(r.digits, digits)
	}
	return r, nil
}

// find returns the program under the prefix if it is there, and otherwise leaves it to the PATH.
func (o options) find(name string) string {
	if path, err := exec.LookPath(filepath.Join(o.prefix, "bin", name)); err == nil && o.prefix != "" {
		return path
	}
	return name
}
