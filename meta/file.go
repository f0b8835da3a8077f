package meta

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// ExportSuffix ends the name of the full meta in an export's meta folder.
// behaviac's own exported meta lacks the methods, enums and structs.
const ExportSuffix = ".types.xml"

// exportVersion is the newest version of that file.
const exportVersion = 1

// Load reads a meta file. See [Parse].
func Load(path string) (*Meta, error) {
	data, err := limit.ReadFile(path)
	if err != nil {
		return nil, diag.From(err, path)
	}
	return Parse(path, data)
}

// Parse reads a designer meta, in the current or the pre-3.6 layout, or an
// exported full meta. It fails only if the content is no such file; [Meta.Link]
// lists lesser problems. path is for messages.
func Parse(path string, data []byte) (*Meta, error) {
	file, err := xmlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	root := file.Root
	refuse := func(message diag.Text) error {
		return diag.Diagnostic{Code: "not-a-meta", File: path, Line: root.Line, Message: message}
	}
	if root.Name != "meta" && root.Name != "metas" {
		return nil, refuse(diag.Say("this is not a designer meta: its root element is <%s>, not <meta>", root.Name))
	}
	if version, _ := strconv.Atoi(root.Get("version")); root.Name == "meta" && version > exportVersion {
		return nil, refuse(diag.Say("version %d was written by a newer Espalier; this one reads up to %d", version, exportVersion))
	}
	m := &Meta{
		Enums:       readAll[Enum](root.Child("types"), "enumtype"),
		Structs:     readAll[Struct](root.Child("types"), "struct"),
		Agents:      readAll[Agent](root.Child("agents"), "agent"),
		Instances:   readAll[Instance](root.Child("instances"), "instance"),
		Nodes:       readAll[Node](root.Child("nodes"), "node"),
		Blackboards: readAll[Blackboard](root.Child("blackboards"), "blackboard"),
		path:        path,
		file:        file,
	}
	for _, enum := range m.Enums {
		enum.Items = readAll[Item](enum.source, "enum")
	}
	for _, s := range m.Structs {
		s.Fields = readAll[Member](s.source, "Member")
	}
	for _, a := range m.Agents {
		readAgent(a)
	}
	for _, n := range m.Nodes {
		n.Params = readAll[Param](n.source, "Param")
	}
	for _, b := range m.Blackboards {
		b.Keys = readAll[Key](b.source, "key")
	}
	_ = m.Link() // a caller that wants its problems links again
	return m, nil
}

func readAgent(a *Agent) {
	a.Members = readAll[Member](a.source, "Member")
	a.Methods = readAll[Method](a.source, "Method")
	for _, method := range a.Methods {
		method.Task = method.Task || isOldTask(method)
		method.Params = readAll[Param](method.source, "Param")
		for i, p := range method.Params {
			if p.Name == "" {
				p.Name = unnamedParam(i)
			}
		}
	}
}

// The old layout marks tasks in another way, and does not name parameters.
func isOldTask(method *Method) bool { return method.source.Get("Flag") == "namedevent" }
func unnamedParam(i int) string     { return "param" + strconv.Itoa(i) }

// keepImplied leaves out an attribute that the file left out, if the rest implies its value.
func keepImplied(e, source *xmlfile.Element, name string, implied bool) {
	if _, had := source.Lookup(name); implied && source != nil && !had {
		e.Remove(name)
	}
}

// Bytes returns the content of the meta file. What was read and has not changed
// is written as it was.
func (m *Meta) Bytes() []byte { return m.file.With(m.element()).Bytes() }

// ExportBytes returns the full, versioned meta that goes into an export folder.
func (m *Meta) ExportBytes() []byte {
	root := xmlfile.New("meta", "version", strconv.Itoa(exportVersion))
	root.Children = m.element().Children
	return xmlfile.NewExport(forExport(root), "Exported by Espalier. Do not edit.").Bytes()
}

const silencedAttribute = "Silenced"

// namingAttributes come first in an export, and the rest by name.
var namingAttributes = []string{"Name", "name", "classfullname", "Value", "Type"}

// forExport copies an element without its silences, and in one layout whatever that of the source is.
func forExport(source *xmlfile.Element) *xmlfile.Element {
	e := xmlfile.New(source.Name)
	names := slices.Sorted(maps.Keys(maps.Collect(source.Attrs)))
	for _, name := range slices.Concat(namingAttributes, names) {
		if value, has := source.Lookup(name); has && name != silencedAttribute {
			e.Set(name, value)
		}
	}
	e.SetText(strings.TrimSpace(source.Text()))
	for _, child := range source.Children {
		e.Add(forExport(child))
	}
	return e
}

func (m *Meta) element() *xmlfile.Element {
	var source *xmlfile.Element
	if m.file != nil {
		source = m.file.Root
	}
	root := xmlfile.Derive(source, "meta")
	section := func(name string, fill func(*xmlfile.Element), before ...string) {
		e := xmlfile.Derive(source.Child(name), name)
		if fill(e); source == nil && name != "nodes" && name != "blackboards" || source.Child(name) != nil || len(e.Children) > 0 {
			root.Replace(name, append([]*xmlfile.Element{e}, others(source.All(name))...), before...)
		}
	}
	section("types", func(e *xmlfile.Element) {
		writeAll(e, "enumtype", m.Enums, writeEnum, "struct")
		writeAll(e, "struct", m.Structs, writeStruct)
	}, "agents", "instances")
	section("agents", func(e *xmlfile.Element) { writeAll(e, "agent", m.Agents, writeAgent) }, "instances")
	section("instances", func(e *xmlfile.Element) { writeAll(e, "instance", m.Instances, nil) }, "nodes")
	section("nodes", func(e *xmlfile.Element) { writeAll(e, "node", m.Nodes, writeNode) }, "blackboards")
	section("blackboards", func(e *xmlfile.Element) { writeAll(e, "blackboard", m.Blackboards, writeBlackboard) })
	return root
}

// others returns the repeats of a section, which are not read but must survive.
func others(sections []*xmlfile.Element) []*xmlfile.Element { return sections[min(1, len(sections)):] }

func writeEnum(enum *Enum, e *xmlfile.Element) { writeAll(e, "enum", enum.Items, nil) }

func writeNode(n *Node, e *xmlfile.Element) { writeAll(e, "Param", n.Params, nil) }

func writeBlackboard(b *Blackboard, e *xmlfile.Element) { writeAll(e, "key", b.Keys, nil) }

func writeStruct(s *Struct, e *xmlfile.Element) {
	writeAll(e, "Member", s.Fields, func(field *Member, e *xmlfile.Element) {
		writeDerived(e, field.source, s.Name, s.source.Get("Type") != s.Name, "Type", field.Type)
	})
}

func writeAgent(a *Agent, e *xmlfile.Element) {
	renamed := a.source.Get("classfullname") != a.Name
	if a.source == nil {
		e.SetBefore("IsRefType", "true", func(name string) bool { return name[0] == 'I' })
	}
	writeAll(e, "Member", a.Members, func(member *Member, e *xmlfile.Element) {
		writeDerived(e, member.source, a.Name, renamed, "Type", member.Type)
	}, "Method")
	writeAll(e, "Method", a.Methods, func(method *Method, e *xmlfile.Element) {
		writeDerived(e, method.source, a.Name, renamed, "ReturnType", method.Result)
		keepImplied(e, method.source, "istask", method.Task && isOldTask(method))
		writeAll(e, "Param", method.Params, func(p *Param, e *xmlfile.Element) {
			writeDerived(e, p.source, "", false, "Type", p.Type)
			keepImplied(e, p.source, "Name", p.Name == unnamedParam(slices.Index(method.Params, p)))
		})
	})
}

// writeDerived fills in the attributes that only repeat other facts, for
// behaviac's designer: the declaring class and the .NET name of the type.
func writeDerived(e, source *xmlfile.Element, class string, ownerRenamed bool, typeAttr string, t *Type) {
	if class != "" && (source == nil || ownerRenamed && source.Get("Class") != "") {
		e.SetBefore("Class", class, func(name string) bool { return name == typeAttr })
	}
	if t != nil && (source == nil || source.Get(typeAttr) != e.Get(typeAttr)) {
		passed := false
		e.SetBefore(typeAttr+"FullName", t.DotNet(), func(name string) bool {
			follows := passed
			passed = name == typeAttr
			return follows
		})
	}
}
