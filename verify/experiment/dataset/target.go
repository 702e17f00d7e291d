package dataset

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"specverify/bignum"
	"specverify/verify/table"
)

const (
	parity = "parity"
	value  = "value"
	halves = "halves" // of the ten classes of CIFAR-10
)

// fewClasses is the most distinct labels that are likelier classes than values.
const fewClasses = 20

// A target turns labels into the numbers that regression learns.
type target struct {
	description string
	of          func(label string) (float64, error)
}

// targetOf reads a rule as [Selection.Target] describes it.
func targetOf(rule string, labels []string) (target, error) {
	classes := slices.Compact(slices.Sorted(slices.Values(labels)))
	switch {
	case len(classes) < 2:
		return target{}, bignum.Domainf("every label is %q, so there is nothing to learn", classes[0])
	case rule == "" && len(classes) == 2:
		return membership(classes[1:]), nil
	case rule == halves:
		return membership([]string{"0", "1", "2", "3", "4"}), nil
	case rule == "" && len(classes) <= fewClasses && !slices.ContainsFunc(classes, table.IsNumber):
		return target{}, bignum.Domainf("there are %d classes, %q: name those that count as +1 with --target", len(classes), classes)
	case rule == "" && len(classes) <= fewClasses:
		return target{fmt.Sprintf("the label as a number (it has only %d values: if they are classes, see --target)", len(classes)), labelValue}, nil
	case rule == "" || rule == value:
		return target{"the label as a number", labelValue}, nil
	case rule == parity:
		return target{"+1 for an even class and -1 for an odd one", labelParity}, nil
	}
	var chosen []string
	for class := range strings.SplitSeq(rule, ",") {
		class = canonical(strings.TrimSpace(class))
		if chosen = append(chosen, class); !slices.Contains(classes, class) {
			return target{}, bignum.Domainf("no sample has the class %q: the target is %s, %s, or a list of the classes that count as +1", class, value, parity)
		}
	}
	return membership(chosen), nil
}

func membership(positive []string) target {
	return target{"+1 for class " + strings.Join(positive, ", ") + " and otherwise -1", func(label string) (float64, error) {
		return plusOrMinus(slices.Contains(positive, label)), nil
	}}
}

// canonical makes 1, 1.0 and 1e0 the same class, and so Dog and dog.
func canonical(label string) string {
	if x, err := strconv.ParseFloat(label, 64); err == nil {
		return shortest(x)
	}
	return strings.ToLower(norm.NFKC.String(label))
}

func labelValue(label string) (float64, error) {
	x, err := strconv.ParseFloat(label, 64)
	if err != nil {
		return 0, bignum.Domainf("the label %q is not a number: name the classes that count as +1 with --target", label)
	}
	return x, checkValue(x)
}

func labelParity(label string) (float64, error) {
	x, err := labelValue(label)
	if err == nil && x != math.Trunc(x) {
		err = bignum.Domainf("the label %s is neither even nor odd: use --target %s", label, value)
	}
	return plusOrMinus(math.Mod(x, 2) == 0), err
}

func plusOrMinus(plus bool) float64 {
	if plus {
		return 1
	}
	return -1
}
