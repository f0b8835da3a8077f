package exported

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// Banner is the comment at the top of the XML files that behaviac's tools export.
const Banner = "EXPORTED BY TOOL, DON'T MODIFY IT!"

func encodeXML(t *Tree) []byte {
	root := xmlfile.New("behavior", "name", t.Name, "agenttype", t.AgentType)
	if t.FSM {
		root.Set("fsm", "true")
	}
	root.Set("version", behaviacVersion)
	addProperties(root, t.Properties)
	if len(t.Locals) > 0 {
		pars := root.Add(xmlfile.New("pars"))
		for _, local := range t.Locals {
			pars.Add(xmlfile.New("par", "name", local.Name, "type", local.Type, "value", local.Value))
		}
	}
	addAttachments(root, t.Attachments)
	if t.Node != nil {
		root.Add(nodeElement(t.Node))
	}
	return xmlfile.NewExport(root, Banner, "Source File: "+strings.ReplaceAll(t.Name, "/", `\`)+".xml").Bytes()
}

func addProperties(e *xmlfile.Element, properties Properties) {
	for _, p := range properties {
		e.Add(xmlfile.New("property", p.Name, p.Value))
	}
}

func addAttachments(parent *xmlfile.Element, attachments []*Node) {
	for _, a := range attachments {
		e := parent.Add(xmlfile.New("attachment"))
		if a.Class != "" {
			e.Set("class", a.Class)
			e.Set("id", strconv.Itoa(a.ID))
			e.Set("flag", flagOf(a.Class))
		}
		addProperties(e, a.Properties)
		addAttachments(e, a.Attachments)
	}
}

func flagOf(className string) string {
	if class := meta.ClassNamed(className); class != nil {
		return class.Flag
	}
	return ""
}

func nodeElement(n *Node) *xmlfile.Element {
	e := xmlfile.New("node", "class", n.Class, "id", strconv.Itoa(n.ID))
	addProperties(e, n.Properties)
	addAttachments(e, n.Attachments)
	if n.Custom != nil {
		e.Add(xmlfile.New("custom")).Add(nodeElement(n.Custom))
	}
	for _, child := range n.Children {
		e.Add(nodeElement(child))
	}
	return e
}

func decodeXML(path string, data []byte) (*Tree, error) {
	file, err := xmlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	root := file.Root
	if root.Name == "Behavior" {
		return nil, malformed(root.Line, diag.Say("this is a source tree, which must be exported before it can run"))
	}
	if root.Name != "behavior" {
		return nil, malformed(root.Line, diag.Say("this is not an exported tree: its root element is <%s>, not <behavior>", root.Name))
	}
	if err := checkVersion(root.Line, root.Get("version")); err != nil {
		return nil, err
	}
	body, err := readContent(root, &Node{}, 0)
	if err != nil {
		return nil, err
	}
	t := &Tree{Name: root.Get("name"), AgentType: root.Get("agenttype"), FSM: strings.EqualFold(root.Get("fsm"), "true")}
	for _, par := range root.Child("pars").All("par") {
		t.Locals = append(t.Locals, Local{par.Get("name"), par.Get("type"), par.Get("value")})
	}
	return t, t.adopt(body, root.Line)
}

// adopt takes the root's content from a node that was read in its place.
func (t *Tree) adopt(root *Node, line int) error {
	if len(root.Children) > 1 {
		return malformed(line, diag.Say("the root has %d children, and can have only one", len(root.Children)))
	}
	t.Properties, t.Attachments = root.Properties, root.Attachments
	if len(root.Children) == 1 {
		t.Node = root.Children[0]
	}
	return nil
}

func readNode(e *xmlfile.Element, depth int) (*Node, error) {
	n := &Node{Class: e.Get("class"), Line: e.Line}
	if n.Class != "" || e.Name == "node" {
		var err error
		if n.ID, err = parseID(e.Line, n.Class, e.Get("id")); err != nil {
			return nil, err
		}
	}
	return readContent(e, n, depth)
}

func readContent(e *xmlfile.Element, n *Node, depth int) (*Node, error) {
	if depth > maxDepth {
		return nil, tooDeep()
	}
	for _, child := range e.Children {
		var (
			read *Node
			err  error
		)
		switch {
		case child.Name == "property":
			err = readProperty(child, n)
		case child.Name == "attachment":
			read, err = readNode(child, depth+1)
			n.Attachments = append(n.Attachments, read)
		case child.Name == "node":
			read, err = readNode(child, depth+1)
			n.Children = append(n.Children, read)
		case child.Name == "custom" && child.Child("node") != nil:
			n.Custom, err = readNode(child.Child("node"), depth+1)
		case child.Name != "custom" && (child.Name != "pars" || depth > 0):
			err = malformed(child.Line, diag.Say("<%s> has no meaning inside <%s>", child.Name, e.Name))
		}
		if err != nil {
			return nil, err
		}
	}
	return n, nil
}

func readProperty(e *xmlfile.Element, n *Node) error {
	if name, ok := e.Lookup("name"); ok {
		return malformed(e.Line, diag.Say(`this is another tool's dialect: a property is written <property %s="..." />`, name))
	}
	for name, value := range e.Attrs {
		if slices.ContainsFunc(n.Properties, func(p Property) bool { return p.Name == name && p.Value != value }) {
			return malformed(e.Line, diag.Say("the property %s is given twice", name))
		}
		n.Properties = append(n.Properties, Property{Name: name, Value: value})
	}
	return nil
}
