package upgrade

import (
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// IsOldMeta reports whether an element is the root of a meta that a game wrote for behaviac before 3.6.
func IsOldMeta(root *xmlfile.Element) bool { return root.Name == "metas" }

// Meta reads a meta of any layout as one of the present. Lines stay what they are in the file.
func Meta(path string, file *xmlfile.File) (*meta.Meta, error) {
	m, err := meta.Parse(path, file.Bytes())
	if err != nil || !IsOldMeta(file.Root) {
		return m, err
	}
	file.Root.Name = "meta"
	file.Root.Remove("version")
	file.Root.Remove("language")
	types := file.Root.Child("types")
	for _, t := range slices.Concat(types.All("enumtype"), types.All("struct"), file.Root.Child("agents").All("agent")) {
		t.Set("IsImplemented", "true")
		for _, member := range t.All("Member") {
			addFullName(m, member, "Type")
		}
		for _, method := range t.All("Method") {
			convertMethod(m, method)
		}
	}
	return meta.Parse(path, file.Bytes())
}

func convertMethod(m *meta.Meta, method *xmlfile.Element) {
	addFullName(m, method, "ReturnType")
	if method.Get("Flag") == "namedevent" {
		method.Set("istask", "true")
		method.Remove("Flag")
	}
	for i, param := range method.All("Param") {
		if addFullName(m, param, "Type"); param.Get("Name") == "" {
			param.SetBefore("Name", "param"+strconv.Itoa(i), func(string) bool { return true })
		}
	}
}

// addFullName adds the .NET name of a type, which is the one that behaviac's designer goes by.
func addFullName(m *meta.Meta, e *xmlfile.Element, attribute string) {
	if spelling := e.Get(attribute); spelling != "" && e.Get(attribute+"FullName") == "" {
		e.Set(attribute+"FullName", m.Type(spelling).DotNet())
	}
}

// presentNames holds the present names of the attributes in behaviac.bb.xml.
var presentNames = map[string]string{
	"name": "Name", "type": "Type", "disp": "DisplayName", "desc": "Desc", "static": "Static", "public": "Public",
	"readonly": "Readonly", "returntype": "ReturnType", "isout": "IsOut", "isref": "IsRef",
}

// Additions reads behaviac.bb.xml, which holds what was made in the designer, in a dialect of its own.
func Additions(path string, file *xmlfile.File) (*meta.Meta, error) {
	root := file.Root
	if root.Name == "agents" {
		root = xmlfile.New("meta")
		root.Add(file.Root)
	}
	for _, agent := range root.Child("agents").All("agent") {
		if name := agent.Get("type"); name != "" {
			agent.Set("classfullname", name)
			respell(agent, "agent").Set("IsCustomized", "true")
		}
		for _, property := range agent.Child("properties").All("property") {
			agent.Add(respell(property, "Member")).Set("IsCustomized", strconv.FormatBool(!says(property, "member", "true")))
		}
		for _, method := range agent.Child("methods").All("method") {
			for _, param := range agent.Add(respell(method, "Method")).Children {
				respell(param, "Param")
			}
		}
	}
	return meta.Parse(path, file.With(root).Bytes())
}

func respell(e *xmlfile.Element, name string) *xmlfile.Element {
	e.Name = name
	e.Set("Public", strconv.FormatBool(!says(e, "Public", "false")))
	for old, present := range presentNames {
		if value, has := e.Lookup(old); has {
			e.Set(present, value)
		}
	}
	return e
}
