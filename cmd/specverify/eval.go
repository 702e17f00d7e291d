package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"specverify/bignum/num"
	"specverify/verify/formula"
)

func newEval() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval EXPR",
		Short: "Compute one value, with every digit proven",
		Long: `Compute one value, raising the working precision until every digit is certain.
"specverify functions" lists what a formula may contain.`,
		Example: `  specverify eval 'zeta(3)' --digits 50
  specverify eval 'circle.loss(h, nu=1.5, kappa=1, n=100)' --let 'h=krr(0.01)'
  specverify eval '1/3 + 1/4' --exact`,
		Args:        oneFormula,
		Annotations: map[string]string{takesFormulas: "yes"},
	}
	lets, format := addLets(cmd), addFormat(cmd, "text", "json")
	exact := cmd.Flags().Bool("exact", false, "print the value as a fraction; status 3 if it is not known as one")
	return computing(cmd, func(ctx context.Context, s *session, args []string) error {
		f, err := formula.Compile(args[0], formula.Scope{Lets: *lets})
		if err != nil {
			return err
		}
		bar := s.progress("computing", uncounted)
		value, err := f.Certify(ctx, s.digits, nil)
		if err == nil && *exact && value.Exact == nil {
			value.Exact = new(num.Exact)
			*value.Exact, err = f.Fraction(ctx, s.digits, nil)
		}
		bar.finish()
		switch {
		case err != nil && (*exact || !errors.Is(err, formula.ErrNearZero)):
			return err
		case *format == "json":
			writeJSON(&s.out, newEvalResult(args[0], s.digits, value))
		case *exact:
			fmt.Fprintln(&s.out, value.Exact)
		default:
			fmt.Fprintln(&s.out, value)
		}
		if err != nil {
			s.warn(err)
			return statusUndecided
		}
		return nil
	})
}

type evalResult struct {
	Expr       string `json:"expr"`
	Digits     int    `json:"digits"`
	Value      string `json:"value"`
	Radius     string `json:"radius"`
	Imag       string `json:"imag,omitempty"`
	ImagRadius string `json:"imag_radius,omitempty"`
	Exact      string `json:"exact,omitempty"`
}

func newEvalResult(expr string, digits int, value formula.Value) evalResult {
	result := evalResult{Expr: expr, Digits: digits, Value: value.Real.String(), Radius: value.Real.Radius.String()}
	if value.IsComplex {
		result.Imag, result.ImagRadius = value.Imag.String(), value.Imag.Radius.String()
	}
	if value.Exact != nil {
		result.Exact = value.Exact.String()
	}
	return result
}

func writeJSON[T evalResult | proofReport](out io.Writer, result T) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(result) // the session reports a failed write
}
