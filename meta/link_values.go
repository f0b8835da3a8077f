package meta

import (
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
)

// checkValues warns of the flags, numbers and defaults that are not read as they were meant.
func (l *linker) checkValues() {
	for _, enum := range l.Enums {
		checkAttributes(l, enum)
		for _, item := range enum.Items {
			l.checkNumber(&item.About, "MemberValue", item.Declared, Int)
		}
	}
	for _, s := range l.Structs {
		checkAttributes(l, s)
		l.checkMembers(s.Fields)
	}
	for _, a := range l.Agents {
		checkAttributes(l, a)
		l.checkMembers(a.Members)
		for _, method := range a.Methods {
			checkAttributes(l, method)
			l.checkParams(method.Params)
		}
	}
	for _, n := range l.Nodes {
		l.checkParams(n.Params)
	}
	for _, b := range l.Blackboards {
		for _, k := range b.Keys {
			checkAttributes(l, k)
			l.checkRange(&k.About, k.Range())
		}
	}
	l.checkSections()
}

func (l *linker) checkMembers(members []*Member) {
	for _, v := range members {
		checkAttributes(l, v)
		l.checkRange(&v.About, v.Range())
		l.checkDefault(&v.About, v.Type, v.Default)
	}
}

func (l *linker) checkParams(params []*Param) {
	for _, p := range params {
		checkAttributes(l, p)
		l.checkRange(&p.About, p.Range())
		l.checkDefault(&p.About, p.Type, p.Default)
	}
}

func (l *linker) checkDefault(at *About, t *Type, text string) {
	if text == "" || t == nil {
		return
	}
	if _, err := ParseBare(t, text); err != nil {
		l.report(diag.Warning, "bad-default", at, diag.Say("the default of %s: %s", at.Name, diag.Because(err)))
	}
}

func (l *linker) checkRange(at *About, r Range) {
	l.checkNumber(at, "RangeMin", r.Min, Primitive(KindFloat64))
	l.checkNumber(at, "RangeMax", r.Max, Primitive(KindFloat64))
}

func (l *linker) checkNumber(at *About, attribute, text string, t *Type) {
	if _, err := ParseBare(t, text); err != nil {
		l.ignored(at, attribute, err)
	}
}

func (l *linker) ignored(at *About, attribute string, why error) {
	l.report(diag.Warning, "bad-value", at, diag.Say("%s of %s is ignored: %s", attribute, at.Name, diag.Because(why)))
}

func checkAttributes[T any, D declaration[T]](l *linker, d D) {
	at, table := d.about(), d.attributes()
	for name, text := range at.source.Attrs {
		for _, a := range table {
			switch {
			case name == a.name && a.flag != nil && !*a.flag:
				if _, err := ParseBare(Bool, text); err != nil {
					l.ignored(at, name, err)
				}
			case name != a.name && strings.EqualFold(name, a.name):
				l.report(diag.Warning, "misspelt-field", at, diag.Say("the attribute %s is ignored; it is spelt %s", name, a.name))
			}
		}
	}
}

func (l *linker) checkSections() {
	if l.file == nil {
		return
	}
	for _, name := range []string{"types", "agents", "instances", "nodes", "blackboards"} {
		for _, repeat := range others(l.file.Root.All(name)) {
			l.report(diag.Warning, "duplicate", &About{source: repeat}, diag.Say("%s is declared twice; the first counts", "<"+name+">"))
		}
	}
}
