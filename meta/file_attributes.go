package meta

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// attribute ties an XML attribute to the field that holds it, so that one table
// serves both reading and writing.
type attribute struct {
	name string
	text *string
	flag *bool
	// optional attributes are written only when true or not empty.
	optional bool
}

func text(name string, field *string) attribute { return attribute{name: name, text: field} }
func flag(name string, field *bool) attribute   { return attribute{name: name, flag: field} }

func (a attribute) ifSet() attribute { return a.optionalIf(true) }

func (a attribute) optionalIf(optional bool) attribute {
	a.optional = optional
	return a
}

// declaration is a pointer to one of the meta's declarations.
type declaration[T any] interface {
	*T
	about() *About
	// attributes lists them in the order in which behaviac's designer saves them.
	attributes() []attribute
}

func (a *About) labels() []attribute {
	return []attribute{text("DisplayName", &a.DisplayName), text("Desc", &a.Description)}
}

func (o *Origin) flags() []attribute {
	return []attribute{flag("IsCustomized", &o.Customized).ifSet(), flag("IsImplemented", &o.Implemented).ifSet()}
}

func (e *Enum) attributes() []attribute {
	return slices.Concat([]attribute{text("Type", &e.Name), text("Namespace", &e.Namespace)}, e.flags(), e.labels())
}

func (i *Item) attributes() []attribute {
	return slices.Concat([]attribute{text("NativeValue", &i.NativeName), text("Value", &i.Name)}, i.labels(),
		[]attribute{text("MemberValue", &i.Declared).ifSet()})
}

func (s *Struct) attributes() []attribute {
	return slices.Concat([]attribute{
		text("Type", &s.Name), text("Namespace", &s.Namespace), text("Base", &s.Base), flag("IsRefType", &s.ByReference).ifSet(),
	}, s.flags(), s.labels())
}

func (a *Agent) attributes() []attribute {
	return slices.Concat([]attribute{
		text("classfullname", &a.Name), text("base", &a.Base).ifSet(), text("OldName", &a.OldName).ifSet(),
	}, a.labels(), []attribute{flag("IsStatic", &a.Static).ifSet()}, a.flags())
}

func (v *Member) attributes() []attribute {
	isField := v.Owner == nil
	return slices.Concat([]attribute{text("Name", &v.Name)}, v.labels(), []attribute{
		text("Type", &v.Spelling), flag("IsCustomized", &v.Custom).ifSet(), text("defaultvalue", &v.Default).optionalIf(isField),
		flag("Static", &v.Static).optionalIf(isField), flag("Public", &v.Public), flag("Readonly", &v.Readonly).optionalIf(isField),
		text("RangeMin", &v.Min).ifSet(), text("RangeMax", &v.Max).ifSet(), text(silencedAttribute, &v.Silenced).ifSet(),
	})
}

func (m *Method) attributes() []attribute {
	return slices.Concat([]attribute{text("Name", &m.Name)}, m.labels(), []attribute{
		text("ReturnType", &m.Spelling), flag("Static", &m.Static), flag("Public", &m.Public), flag("istask", &m.Task),
		flag("IsPlaceholder", &m.Placeholder).ifSet(),
	})
}

func (p *Param) attributes() []attribute {
	return slices.Concat([]attribute{
		text("Name", &p.Name), text("Type", &p.Spelling),
		flag("IsOut", &p.Out).ifSet(), flag("IsRef", &p.Ref).ifSet(), flag("IsConst", &p.Const).ifSet(),
	}, p.labels(), []attribute{
		text("Default", &p.Default).ifSet(), text("RangeMin", &p.Min).ifSet(), text("RangeMax", &p.Max).ifSet(),
	})
}

func (i *Instance) attributes() []attribute {
	return append([]attribute{text("name", &i.Name), text("class", &i.Class)}, i.labels()...)
}

func (n *Node) attributes() []attribute {
	return slices.Concat([]attribute{text("Name", &n.Name), text("Kind", (*string)(&n.Kind)), text("Agent", &n.Agent).ifSet()},
		n.labels(), []attribute{flag("IsPlaceholder", &n.Placeholder).ifSet()})
}

// attributesOf adds Espalier's own attributes, which any declaration can have.
func attributesOf[T any, D declaration[T]](d D) []attribute {
	g := &d.about().Go
	return append(d.attributes(),
		text("GoPackage", &g.Package).ifSet(), text("GoName", &g.Name).ifSet(), text("GoField", &g.Field).ifSet(),
		text("GoGetter", &g.Getter).ifSet(), text("GoSetter", &g.Setter).ifSet(), text("GoMethod", &g.Method).ifSet(),
		text("GoType", &g.Type).ifSet())
}

func isTrue(text string) bool { return strings.EqualFold(strings.TrimSpace(text), "true") }

func readAll[T any, D declaration[T]](parent *xmlfile.Element, name string) []*T {
	var all []*T
	for _, e := range parent.All(name) {
		d := D(new(T))
		d.about().source = e
		for _, a := range attributesOf(d) {
			if a.text != nil {
				*a.text = e.Get(a.name)
			} else {
				*a.flag = isTrue(e.Get(a.name))
			}
		}
		all = append(all, d)
	}
	return all
}

// writeAll replaces parent's children of the given name with the declarations.
// finish, if set, adds what the attribute table does not cover.
func writeAll[T any, D declaration[T]](parent *xmlfile.Element, name string, all []*T, finish func(*T, *xmlfile.Element), before ...string) {
	elements := make([]*xmlfile.Element, len(all))
	for i, d := range all {
		source := D(d).about().source
		elements[i] = xmlfile.Derive(source, name)
		writeAttributes(elements[i], attributesOf(D(d)), source == nil)
		if finish != nil {
			finish(d, elements[i])
		}
	}
	parent.Replace(name, elements, before...)
}

func writeAttributes(e *xmlfile.Element, table []attribute, fresh bool) {
	for i, a := range table {
		var value string
		var changed, unset bool
		if a.text != nil {
			value, changed, unset = *a.text, *a.text != e.Get(a.name), *a.text == ""
		} else {
			value, changed, unset = strconv.FormatBool(*a.flag), *a.flag != isTrue(e.Get(a.name)), !*a.flag
		}
		switch {
		case !changed && !fresh:
		case unset && a.optional:
			e.Remove(a.name)
		default:
			e.SetBefore(a.name, value, func(other string) bool {
				return slices.ContainsFunc(table[i+1:], func(later attribute) bool { return later.name == other })
			})
		}
	}
}
