package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"specverify/bignum"
)

// An interpreter is PARI/GP or Python with mpmath, after a script has taught it our language.
type interpreter struct {
	command []string
	lambda  string // how it writes a function; $1 stands for the parameters
	words   *strings.Replacer
	*server
}

func newPARI(gp, script string) *interpreter {
	return &interpreter{
		command: []string{gp, "-q", "-f", "-D", "recover=0", script}, lambda: "($1) ->",
		words: strings.NewReplacer("sum(", "series(", "pi", "Pi"),
	}
}

func newMpmath(python, script string) *interpreter {
	return &interpreter{
		command: []string{python, script}, lambda: "lambda $1:",
		words: strings.NewReplacer("sum(", "series(", "^", "**"),
	}
}

var arrow = regexp.MustCompile(`(\w+(?:,\w+)*) ->`)

// function translates a formula in the first few of the variables.
func (p *interpreter) function(text string, arity int) string {
	return arrow.ReplaceAllString(strings.Join(variables[:arity], ",")+" -> "+p.words.Replace(text), p.lambda)
}

// showing returns the job that prints one value.
func (p *interpreter) showing(text string, args arguments, digits int) job {
	set, _ := json.Marshal(args.decimals(typedDigits)) // strings always encode
	return job{command: p.command, input: fmt.Sprintf("show(%d, %s, %s)\n", digits, p.function(text, len(args)), set)}
}

func (p *interpreter) timer(text string, sets []arguments, digits int) timer {
	var texts [][][2]string
	for _, args := range sets {
		texts = append(texts, args.decimals(digits))
	}
	list, _ := json.Marshal(texts)
	return func(rounds int) (float64, error) {
		return p.askSeconds(fmt.Sprintf("seconds(%d, %s, %s, %d)\n", digits, p.function(text, len(sets[0])), list, rounds))
	}
}

// typedDigits is the length of the arguments on a command line.
const typedDigits = 6

// decimals returns the real and the imaginary part of each argument.
func (args arguments) decimals(digits int) (texts [][2]string) {
	text := func(x bignum.Ball) string { return x.Mid().Decimal(digits).String() }
	for _, z := range args {
		texts = append(texts, [2]string{text(z.Re), text(z.Im)})
	}
	return texts
}
