package verify

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"specverify/bignum"
	"specverify/bignum/num"
	"specverify/verify/formula"
	"specverify/verify/table"
)

const (
	mostTerms = 1000
	// negligibleBits is how far a gap must be below limit·order to count as none.
	// An order that starts above 1 is first divided by its first value.
	negligibleBits = 100
	termDigits     = 9
)

// readAlong reads the values of a limit's variable. A last step that is shorter than
// the ones before would make any ratio look settled, so the steps may not shrink.
func readAlong(along Binding) ([]*big.Rat, error) {
	r, err := table.ParseValues(along.Name, along.Text)
	if err != nil {
		return nil, err
	}
	if r.Len() < fewestTerms || r.Len() > mostTerms {
		return nil, bignum.Domainf("along needs from %d to %d values, such as 1e2..1e20:x1e3", fewestTerms, mostTerms)
	}
	values := make([]*big.Rat, r.Len())
	for i := range values {
		if values[i] = r.At(int64(i)); values[i].Sign() <= 0 {
			return nil, bignum.Domainf("the values of along must be positive")
		}
	}
	direction, factor := values[1].Cmp(values[0]), big.NewRat(1, 1)
	for i, x := range values[1:] {
		next := new(big.Rat).Quo(x, values[i])
		if direction == 0 || next.Cmp(factor) == -direction {
			return nil, bignum.Domainf("along must move by factors that never shrink, as 1e2..1e20:x1e3 does; the step to %s does not",
				table.FormatValue(x))
		}
		factor = next
	}
	return values, nil
}

// A term is a sequence at one value of its variable.
type term struct {
	value, gap, ratio num.Number
	limit, order      bignum.Ball // limit is an absolute value
	signedRatio       bignum.Ball // the modulus, if the ratio is complex
}

func (r runner) limit(ctx context.Context, s site) (Outcome, error) {
	terms, errs := make([]term, len(s.along)), make([]error, len(s.along))
	sites := make([]site, len(s.along))
	for i, x := range s.along {
		sites[i] = s.with(s.Along.Name, x)
	}
	err := r.compute(ctx, func() (err error) {
		for i, at := range sites {
			if terms[i].order, err = at.orderOfGap(ctx); err != nil {
				return err
			}
		}
		if first, last := terms[0].order, terms[len(terms)-1].order; s.order != nil && !isBelowPart(last, first, leastFall-1) {
			return bignum.Domainf("%v must fall %d-fold along %s, or the check could miss a wrong limit", s.order, leastFall, s.Along.Name)
		}
		return nil
	})
	if err != nil {
		return Outcome{}, err
	}
	firstOrder := terms[0].order
	r.each(len(terms), func(k int) {
		i := len(terms) - 1 - k // the costly ones first
		errs[i] = r.compute(ctx, func() error { return sites[i].fill(ctx, &terms[i], firstOrder) })
	})
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return Outcome{}, fmt.Errorf("at %v: %w", sites[i].listed[len(s.listed)], errs[i])
	}
	sequence := s.sequence(terms)
	return Outcome{Finding: s.judge(terms, sequence), Sequence: sequence}, nil
}

// orderOfGap returns the stated order, or 1 if there is none.
func (s site) orderOfGap(ctx context.Context) (order bignum.Ball, err error) {
	if err := s.admit(ctx); err != nil || s.order == nil {
		return bignum.Int(1), err
	}
	err = s.refine(ctx, 2*termDigits, []*formula.Formula{s.order}, func(a num.Arith, _ []num.Number) error {
		g, err := s.positive(ctx, a, "the order", s.order)
		if err != nil {
			return err
		}
		if order = a.Ball(g); order.AccurateBits() < ratioBits+8 {
			return bignum.Imprecisef("the order is not known to enough digits")
		}
		return nil
	})
	return order, err
}

// fill computes a term whose order is known, until its gap is accurate or negligible.
func (s site) fill(ctx context.Context, t *term, firstOrder bignum.Ball) error {
	small := bignum.Min(t.order, bignum.Quo(t.order, firstOrder, trendPrec), trendPrec)
	digits := shownDigits
	if s.To != "" { // the gap cancels about as many digits as the order has fallen
		digits += int(min(max(0, -t.order.Log2()/bitsPerDigit), 1000))
	}
	return s.refine(ctx, digits, []*formula.Formula{s.formulas[0], s.to}, func(a num.Arith, values []num.Number) error {
		t.value, t.gap = values[0], a.Sub(values[0], values[1])
		t.ratio, t.limit = a.Quo(t.gap, t.order), a.Ball(size(a, values[1]))
		if t.signedRatio = a.Ball(size(a, t.ratio)); !num.IsComplex(t.ratio) {
			t.signedRatio = a.Ball(t.ratio)
		}
		gap := a.Ball(size(a, t.gap))
		if gap.Less(bignum.Mul(t.limit, small, trendPrec).Scale(-negligibleBits)) {
			t.signedRatio = bignum.Ball{}.Widen(t.signedRatio.AbsUpper())
			return nil
		}
		if gap.IsZero() || gap.AccurateBits() >= ratioBits {
			return nil
		}
		return bignum.Imprecisef("the gap to the limit cannot be told from zero")
	})
}

func (s site) sequence(terms []term) *Sequence {
	value, gap := s.Formulas[0], s.Formulas[0]
	columns := []string{value}
	if s.To != "" {
		gap = "(" + value + ") - (" + s.To + ")"
		columns = append(columns, gap)
	}
	if s.order != nil {
		columns = append(columns, "("+gap+") / ("+s.order.String()+")")
	}
	sequence := &Sequence{Command: s.command("table", columns, []Binding{s.Along}, "--digits", strconv.Itoa(termDigits))}
	a := num.At(trendPrec)
	log10 := func(x num.Number) float64 {
		if b := a.Ball(size(a, x)); !b.ContainsZero() {
			return b.Log2() / bitsPerDigit
		}
		return math.Inf(-1)
	}
	for i, t := range terms {
		shown := Term{At: table.FormatValue(s.along[i]), LogAt: log10(num.FromRat(s.along[i])), LogGap: log10(t.gap), LogOrder: log10(t.order)}
		shown.Value = brief(t.value, termDigits)
		shown.Gap = brief(t.gap, termDigits)
		if s.order != nil {
			shown.Ratio = brief(t.ratio, termDigits)
		}
		sequence.Terms = append(sequence.Terms, shown)
	}
	return sequence
}

// judge applies the rule for limits.
func (s site) judge(terms []term, sequence *Sequence) Finding {
	var all, orders trend
	for _, t := range terms {
		all, orders = append(all, t.signedRatio), append(orders, t.order)
	}
	ratios := secondHalf(all)
	last := terms[len(terms)-1]
	lastGap := bignum.Mul(last.signedRatio.Abs(), last.order, trendPrec)
	_, lastOrders := secondHalf(orders).stretches()

	shown, along := secondHalf(sequence.Terms), secondHalf(s.along)
	from, to := shown[0], shown[len(shown)-1]
	subject := "the gap"
	if s.order != nil {
		subject = "gap / (" + s.order.String() + ")"
	}
	finding := func(verdict Verdict, motion, advice string) Finding {
		f := Finding{Verdict: verdict, Summary: fmt.Sprintf("%s %s: %s at %s = %s, %s at %s%s", subject, motion,
			cmp.Or(from.Ratio, from.Gap), s.Along.Name, compact(along[0]), cmp.Or(to.Ratio, to.Gap), compact(along[len(along)-1]), advice)}
		if verdict != Undecided {
			f.Evidence = Points
		}
		return f
	}

	var motion string
	scale, parts := last.limit, int64(nearLimit)
	switch {
	case ratios.grows():
		return finding(Fails, "grows", "")
	case s.order == nil && ratios.settles(bignum.Int(leastFall)):
		return finding(Fails, "settles away from zero", "")
	case s.order == nil && ratios.vanishes():
		motion, parts = "vanishes", fadedToLimit
		if scale.ContainsZero() {
			scale = terms[0].signedRatio.Abs()
		}
	case s.order != nil && ratios.settles(lastOrders.drift()) && isPredictable(all):
		motion = "settles"
	case s.Order != "" && ratios.fades():
		return finding(Fails, "fades, so the true order is smaller", "")
	case s.Bound != "" && ratios.vanishes():
		motion = "vanishes"
	default:
		return finding(Undecided, "neither settles nor moves away", "; go further out, in larger steps")
	}
	if !scale.ContainsZero() && !isBelowPart(lastGap, scale, parts) {
		return finding(Undecided, motion+", but the last value is still far from the limit", "; go further out")
	}
	return finding(Holds, motion, "")
}
