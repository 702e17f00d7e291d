package formula

import "strings"

// An Entry describes one function or constant of the language.
type Entry struct {
	Name, Alias, Group string
	Signature          string // such as hurwitz(s, a, deriv=0)
	Arguments, Result  string // their types
	Help, Domain       string
	Example            string // a formula; may be empty
}

// Reference describes the whole language, group by group.
func Reference() []Entry {
	var entries []Entry
	for _, f := range builtins().functions {
		var arguments []string
		for _, p := range f.params {
			arguments = append(arguments, p.describe().name+": "+p.describe().accepts())
		}
		entries = append(entries, Entry{
			Name: f.name, Alias: f.alias, Group: f.group, Signature: f.signature(),
			Arguments: strings.Join(arguments, "; "), Result: f.body.result.described(),
			Help: f.help, Domain: f.domain, Example: f.example,
		})
	}
	return entries
}

// Matches reports whether name is the entry's own, its group's, or the part of its own before a dot.
func (e Entry) Matches(name string) bool {
	name = strings.ToLower(CanonicalName(name))
	return name != "" && (name == e.Name || name == e.Alias || strings.EqualFold(name, e.Group) || strings.HasPrefix(e.Name, name+"."))
}

// Names returns the names of all functions and constants.
func Names() []string {
	var names []string
	for _, f := range builtins().functions {
		names = append(names, f.name)
	}
	return names
}

func (p param) accepts() string {
	switch {
	case p.kind == complexKind:
		return numberKind.described()
	case p.mayBeInf:
		return p.kind.described() + " or inf"
	case p.omissible:
		return p.kind.described() + ", where needed"
	}
	return p.kind.described()
}

func (f *function) signature() string {
	if len(f.params) == 0 {
		return f.name
	}
	var parts []string
	for _, p := range f.params {
		parts = append(parts, strings.TrimSuffix(p.describe().name+"="+p.describe().fallback, "="))
	}
	if f.folds {
		parts = append(parts, "...")
	}
	return f.name + "(" + strings.Join(parts, ", ") + ")"
}
