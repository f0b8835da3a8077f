package gosource

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// field is a Go field for a property, a field of a struct or a parameter of a node.
type field struct {
	about  *meta.About
	goName string
	goType goType
	// tag is the value of the espalier tag, if one is needed.
	tag string
}

// lookalikes holds the names in trees that share a struct, by their loose form.
type lookalikes map[string][]string

func (l lookalikes) add(name string) {
	if !slices.Contains(l[loose(name)], name) {
		l[loose(name)] = append(l[loose(name)], name)
	}
}

// newField names a field, and tags it unless the runtime finds it by that name alone.
func (p *plan) newField(about *meta.About, t *meta.Type, names scope, others lookalikes) field {
	f := field{about: about, goName: names.claim(preferred(about.Go.Field, about.Name)), goType: p.typeOf(t)}
	if loose(f.goName) != loose(about.Name) || len(others[loose(about.Name)]) > 1 {
		f.tag = about.Name
	}
	if f.tag == "-" || strings.Contains(f.tag, ",") {
		f.tag = ""
		p.warn("go-name", token.NoPos, diag.Say("the name %q cannot be bound to a Go field", about.Name), diag.Say("rename it"))
	}
	return f
}

// preferred returns the Go name that the meta has recorded, or else makes one.
func preferred(recorded, name string) string {
	if isExportedName(recorded) {
		return recorded
	}
	return exported(name)
}

func isExportedName(name string) bool { return token.IsIdentifier(name) && token.IsExported(name) }

func (s *source) field(f field) {
	s.remark(f.goName, f.about)
	tag := "espalier:" + strconv.Quote(f.tag)
	switch {
	case f.tag == "":
		tag = ""
	case strconv.CanBackquote(tag):
		tag = "`" + tag + "`"
	default:
		tag = strconv.Quote(tag)
	}
	s.line("%s %s %s", f.goName, s.spell(f.goType), tag)
}

func (p *plan) planItems(enum *meta.Enum, d *declaration) {
	for _, item := range enum.Items {
		if enum.Item(item.Name) == item {
			p.constants[item] = p.names.claim(d.name + itemName(item.Name))
		}
	}
}

// planStruct notes the fields that generated code can name: all of its own, and those that a game has recorded.
func (p *plan) planStruct(s *meta.Struct, d *declaration) {
	names, others, seen := scope{}, lookalikes{}, scope{}
	for _, member := range s.Fields {
		others.add(member.Name)
	}
	for _, member := range s.Fields {
		if seen[member.Name] {
			continue
		}
		seen[member.Name] = true
		if d.generated {
			p.structFields[member] = p.newField(&member.About, member.Type, names, others)
		} else if t, ok := p.declared(member.Go.Type); ok && isExportedName(member.Go.Field) {
			p.structFields[member] = field{goName: member.Go.Field, goType: t}
		}
	}
}

// node is a custom node.
type node struct {
	*meta.Node
	*declaration
	// ours is set if the node's parameters and binding are generated.
	ours   bool
	params []field
}

func (p *plan) planNode(n *node) {
	if n.ours = n.generated || n.pkg == "" && embeds(p.folder.types[n.name], companion(n.name, paramsSuffix)); !n.ours {
		return
	}
	hand, others := p.folder.membersOf(n.name, ""), lookalikes{}
	names := scope{"Ready": true, "Enter": true, "Execute": true, "Exit": true, "Test": true, "Choose": true}
	for _, param := range n.Params {
		others.add(param.Name)
	}
	for _, param := range n.Params {
		if hand.hasProperty(param.Name) {
			continue
		}
		f := p.newField(&param.About, param.Type, names, others)
		if param.Out {
			f.tag += ",out"
		} else if param.Writes {
			f.tag += ",ref"
		}
		n.params = append(n.params, f)
	}
}
