package formula

import (
	"maps"
	"slices"
	"strings"

	"specverify/bignum"
)

// mentions records what the names in one source turned out to mean.
type mentions struct {
	lets map[span]letMention
	free map[string]bool // params and builtins, also those inside its lets
}

type letMention struct {
	definition *source
	bound      []string // the variables of the functions around it
}

func (c *compiler) mentionsOf(s *source) mentions {
	if _, ok := c.mentions[s]; !ok {
		c.mentions[s] = mentions{map[span]letMention{}, map[string]bool{}}
	}
	return c.mentions[s]
}

func (c *compiler) mentionLet(at span, definition *source) {
	mention := letMention{definition: definition}
	for _, b := range c.binders[1:] {
		mention.bound = append(mention.bound, b.variable)
	}
	here := c.mentionsOf(c.source)
	here.lets[at] = mention
	maps.Copy(here.free, c.mentionsOf(definition).free)
}

// UsedParams returns the canonical names of the scope's Params that the formula depends on.
func (f *Formula) UsedParams() []string {
	return slices.DeleteFunc(slices.Clone(f.params), func(name string) bool { return !f.mentions[f.at.source].free[name] })
}

// Standalone returns the formula with each let written out.
func (f *Formula) Standalone() (string, error) {
	var out strings.Builder
	err := f.expand(&out, f.at)
	return out.String(), err
}

func (f *Formula) expand(out *strings.Builder, part span) error {
	text, lets := part.source.text, f.mentions[part.source].lets
	done, whole := part.start, part.text()
	for _, at := range slices.SortedFunc(maps.Keys(lets), func(x, y span) int { return x.start - y.start }) {
		let := lets[at].definition
		for _, variable := range lets[at].bound {
			if f.mentions[let].free[variable] {
				return at.errorf("%s uses another %s than the function around it; rename the function's variable", let.let, variable)
			}
		}
		if out.Len() > MaxTextBytes {
			return bignum.Domainf("with its names written out, the formula passes the limit of %d bytes", MaxTextBytes)
		}
		out.WriteString(text[done:at.start])
		done = at.start + len(at.text())
		open, shut := "(", ")"
		if standsApart(text[:at.start], text[done:]) || IsName(let.text) || numberLength(let.text) == len(let.text) {
			open, shut = "", ""
		}
		out.WriteString(open)
		if err := f.expand(out, span{let, 0, len(let.text)}); err != nil {
			return err
		}
		out.WriteString(shut)
	}
	out.WriteString(whole[done-part.start:])
	return nil
}

// standsApart reports whether what lies between before and after is a whole formula or argument.
func standsApart(before, after string) bool {
	before, after = "("+strings.TrimSpace(before), strings.TrimSpace(after)+")"
	return strings.ContainsAny(before[len(before)-1:], "(,=") && strings.ContainsAny(after[:1], ",)")
}
