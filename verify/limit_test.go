package verify

import (
	"fmt"
	"testing"
)

func limitText(sequence, along, rest string) string {
	return fmt.Sprintf("limit = '%s'; along = {n = '%s'}; %s", sequence, along, rest)
}

func TestLimit(t *testing.T) {
	const decades, doubling = "1e2..1e20:x1e2", "1e3,1e6,1e12,1e24,1e48,1e96"
	wantFindings(t, [][2]string{
		{"holds points", limitText("(1 + 1/n)^n", decades, "to = 'exp(1)'; order = '1/n'")},
		{"holds points", limitText("(1 + 1/n)^n", decades, "to = 'exp(1)'; bound = '1/n'")},
		{"holds points", limitText("(1 + 1/n)^n", decades, "to = 'exp(1)'; bound = '1/sqrt(n)'")},
		{"holds points", limitText("(1 + 1/n)^n", decades, "to = 'exp(1)'")},
		{"holds points", limitText("(1 + i/n)^n", decades, "to = 'exp(i)'; order = '1/n'")},
		{"holds points", limitText("pi + 3/n", decades, "to = 'pi'; order = '1/n'")},
		{"holds points", limitText("(log(n) + 1)/n", "1e10,1e40,1e160,1e640,1e2560", "order = 'log(n)/n'")},
		{"holds points", limitText("sin(n)/n", "1e-1,1e-2,1e-3,1e-4,1e-5", "to = 1; order = 'n^2'")},
		{"holds points", limitText("pi + exp(-n)", decades, "to = 'pi'; bound = '1/n'")},
		{"holds points", limitText("pi + exp(-n)", decades, "to = 'pi'")},
		{"undecided", limitText("pi + exp(-n)", decades, "to = 'pi'; order = '1/n'")},
		{"undecided", limitText("sin(n)/n", decades, "order = '1/n'")},
		{"undecided", limitText("1 + 1e30/n", decades, "to = 1; order = '1/n'")},
		{"undecided", limitText("n^-0.95 * (1 + 5/sqrt(n))", "16..4096:x2", "order = '1/n'")}, // at its turning point
		{"undecided", limitText("1/log(n)", decades, "")},
		{"invalid", limitText("1/n", decades, "order = 1")},
		{"invalid", limitText("1/n", decades, "order = '-1/n'")},
		{"fails points", limitText("(1 + 1/n)^n", decades, "to = 2.718281828; order = '1/n'")},
		{"fails points", limitText("(1 + 1/n)^n", decades, "to = 2.718281828")},
		{"fails points", limitText("1/n^2", decades, "order = '1/n'")},
		{"fails points", limitText("log(n)/n", decades, "bound = '1/n'")},
		{"fails points", limitText("log(log(n))/n", doubling, "bound = '1/n'")},
		{"fails points", limitText("log(n)", decades, "")},
	})
}

// Each error is tried on short and long ranges, near and far out, and under
// corrections of either sign that die slowly or fast.
func TestWrongLimitsAndOrdersNeverHold(t *testing.T) {
	for _, along := range []string{"16..4096:x2", "1e2..1e6:x10", "1e2..1e20:x1e3", "1e4..1e40:x1e4", "1e100..1e104:x10", "1e3,1e6,1e12,1e24,1e48"} {
		for _, correction := range []string{"1", "(1 + 5/n)", "(1 - 5/n)", "(1 + 1/sqrt(n))", "(1 - 1/sqrt(n))", "(1 + n^(-1/6))"} {
			slower := []string{"1/n + 1e-3", "n^-0.9", "n^-0.95", "log(n)/n", "log(log(n))/n", "sqrt(log(n))/n"}
			faster := []string{"n^-1.05", "1/(n*log(n))", "1/n^2"}
			for i, gap := range append(slower, faster...) {
				for _, claim := range []string{"order", "bound"} {
					if claim == "bound" && i >= len(slower) {
						continue
					}
					lines := limitText("1 + ("+gap+")*"+correction, along, "to = 1; "+claim+" = '1/n'")
					if r := firstResult(t, lines, Options{Jobs: 1}); r.Verdict == Holds {
						t.Errorf("%s\n\t%s", lines, r.Summary)
					}
				}
			}
		}
	}
}
