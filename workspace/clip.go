package workspace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// A clip's text is nodes and attachments as a source file has them, with the locals that they use.
const (
	clipElement = "EspalierNodes"
	clipVersion = 1
)

// A Clip is a copy of some branches or attachments. It can be pasted any number of times, in any workspace.
type Clip struct{ root *xmlfile.Element }

// Tops returns those of the nodes that lie below no other of them, in the document's order and without the root.
func (d *Document) Tops(nodes []*Node) (tops []*Node) {
	chosen := make(map[*Node]bool, len(nodes))
	for _, n := range nodes {
		chosen[n] = n != d.root
	}
	var visit func(*Node)
	visit = func(n *Node) {
		if chosen[n] {
			tops = append(tops, n)
			return
		}
		for _, below := range slices.Concat(n.attachments, n.children) {
			visit(below)
		}
	}
	visit(d.root)
	return tops
}

// Copy returns a clip of the nodes and all below them.
func (d *Document) Copy(nodes ...*Node) (Clip, error) {
	tops := slices.DeleteFunc(d.Tops(nodes), func(n *Node) bool { return n.class == startClass })
	if len(tops) == 0 {
		return Clip{}, diag.Say("nothing that can be copied is selected")
	}
	root := xmlfile.New(clipElement, "Version", strconv.Itoa(clipVersion), "AgentType", d.AgentType())
	for _, l := range d.localsUsed(tops) {
		root.Add(l.element())
	}
	for _, n := range tops {
		c, w := n.twin(n.parent.link.Name), writer{Document: d}
		if c.disabled = n.switchedOff(); n.IsAttachment() {
			writeFields(root.Add(identity(c, attachmentElement)), c)
		} else {
			c.connector = ""
			root.Add(w.node(c))
		}
	}
	return Clip{root}, nil
}

// twin returns a copy of a branch that owes nothing to a file, and is no longer part of an instance of the named prefab.
func (n *Node) twin(leaving string) *Node {
	c := &Node{document: n.document, class: n.class, className: n.className, id: n.id, nodeState: nodeState{
		connector: n.connector, fields: n.fields, disabled: n.disabled, comment: n.comment, link: n.link,
	}}
	if c.link.Name == leaving {
		c.link = noLink
	}
	for _, a := range n.attachments {
		c.attachments = append(c.attachments, a.twin(leaving))
	}
	for _, child := range n.children {
		c.children = append(c.children, child.twin(leaving))
	}
	return c
}

// localsUsed lists the locals that some branches name.
func (d *Document) localsUsed(branches []*Node) []local {
	var nodes []*Node
	for _, top := range branches {
		nodes = slices.AppendSeq(nodes, top.All())
	}
	return d.localsIn(slices.Values(nodes), func(local) bool { return true })
}

// String returns the text that goes on the clipboard.
func (c Clip) String() string { return string(xmlfile.NewExport(c.root).Bytes()) }

// ParseClip reads what [Clip.String] wrote.
func ParseClip(text string) (Clip, error) {
	if !strings.Contains(text, "<"+clipElement) {
		return Clip{}, diag.Say("the clipboard holds no nodes")
	}
	file, err := xmlfile.Parse("", []byte(strings.TrimSpace(text)))
	if err != nil {
		return Clip{}, diag.Say("the nodes on the clipboard cannot be read: %s", diag.Because(err))
	}
	switch c := (Clip{file.Root}); {
	case number(c.root.Get("Version"), 0) > clipVersion:
		return Clip{}, diag.Say("the nodes on the clipboard are from a newer version of Espalier")
	case c.root.Name != clipElement || len(c.tops()) == 0:
		return Clip{}, diag.Say("the clipboard holds no nodes")
	default:
		return c, nil
	}
}

func (c Clip) tops() []*xmlfile.Element {
	return slices.Concat(c.root.All(nodeElement), c.root.All(attachmentElement))
}
