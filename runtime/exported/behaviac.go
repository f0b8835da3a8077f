package exported

import (
	"cmp"
	"strconv"

	"github.com/espalier-bt/espalier/meta"
)

// The tags of a tree in behaviac's dialect:
//
//	behavior   = name, agent type, fsm, version, properties, [locals], [attachments], node
//	node       = class, id, properties, [attachments], [custom], node*
//	attachment = class, id, three flags, properties, [attachments]
//	effect     = properties
const (
	tagProperty    = 0x02
	tagBehavior    = 0x16
	tagProperties  = 0x17
	tagLocals      = 0x18
	tagLocal       = 0x19
	tagNode        = 0x1a
	tagAttachments = 0x1b
	tagAttachment  = 0x1c
	tagCustom      = 0x22
)

var attachmentFlags = []string{"precondition", "effector", "transition"}

func encodeBehaviac(t *Tree) ([]byte, error) {
	return WriteDialect(func(w *DialectWriter) {
		w.Document(tagBehavior, func() {
			w.Text(t.Name, t.AgentType)
			w.bool(t.FSM)
			w.Text(behaviacVersion)
			w.properties(t.Properties)
			if len(t.Locals) > 0 {
				w.Document(tagLocals, func() {
					for _, local := range t.Locals {
						w.Document(tagLocal, func() { w.Text(local.Name, local.Type, local.Value) })
					}
				})
			}
			w.attachments(t.Attachments)
			if t.Node != nil {
				w.node(t.Node)
			}
		})
	})
}

func (w *DialectWriter) properties(properties Properties) {
	w.Document(tagProperties, func() {
		for _, p := range properties {
			w.data = append(w.data, tagProperty)
			w.Text(p.Name, p.Value)
		}
	})
}

func (w *DialectWriter) node(n *Node) {
	w.Document(tagNode, func() {
		w.Text(n.Class, strconv.Itoa(n.ID))
		w.properties(n.Properties)
		w.attachments(n.Attachments)
		if n.Custom != nil {
			w.Document(tagCustom, func() { w.node(n.Custom) })
		}
		for _, child := range n.Children {
			w.node(child)
		}
	})
}

func (w *DialectWriter) attachments(attachments []*Node) {
	if len(attachments) == 0 {
		return
	}
	w.Document(tagAttachments, func() {
		for _, a := range attachments {
			w.Document(tagAttachment, func() {
				if a.Class != "" {
					w.Text(a.Class, strconv.Itoa(a.ID))
					for _, flag := range attachmentFlags {
						w.bool(flagOf(a.Class) == flag)
					}
				}
				w.properties(withUnsetOperands(a))
				w.attachments(a.Attachments)
			})
		}
	})
}

// withUnsetOperands lists an attachment's properties as this format has them:
// unlike the others it spells out the operands that are not set.
func withUnsetOperands(a *Node) Properties {
	class := meta.ClassNamed(cmp.Or(a.Class, meta.EffectClass))
	if class == nil {
		return a.Properties
	}
	settings := meta.Settings{Class: class, Lookup: a.Properties.Lookup}
	var all Properties
	for _, field := range class.Fields {
		if value, ok := a.Properties.Lookup(field.Name); ok {
			all = append(all, Property{Name: field.Name, Value: value})
		} else if field.Kind == meta.OperandField && settings.Exports(field) {
			all = append(all, Property{Name: field.Name, Value: meta.UnsetText})
		}
	}
	return all
}

func decodeBehaviac(data []byte) (*Tree, error) {
	r := &dialectReader{data: data, end: len(data)}
	t, root := &Tree{}, &Node{}
	r.document(func() {
		if !r.next(tagBehavior) {
			r.damaged()
		}
		r.document(func() {
			t.Name, t.AgentType, t.FSM = r.text(), r.text(), r.byte() != 0
			r.fail(checkVersion(0, r.text()))
			root.Properties = r.properties()
			if r.next(tagLocals) {
				r.document(func() {
					for r.next(tagLocal) {
						r.document(func() { t.Locals = append(t.Locals, Local{r.text(), r.text(), r.text()}) })
					}
				})
			}
			r.content(root)
		})
	})
	if r.err != nil {
		return nil, r.err
	}
	return t, t.adopt(root, 0)
}

func (r *dialectReader) properties() Properties {
	var properties Properties
	if r.next(tagProperties) {
		r.document(func() {
			for r.next(tagProperty) {
				if p := (Property{Name: r.text(), Value: r.text()}); p.Value != meta.UnsetText {
					properties = append(properties, p)
				}
			}
		})
	}
	return properties
}

func (r *dialectReader) identity(n *Node) {
	var err error
	n.Class = r.text()
	n.ID, err = parseID(0, n.Class, r.text())
	r.fail(err)
}

func (r *dialectReader) node() *Node {
	n := &Node{}
	r.document(func() {
		r.identity(n)
		n.Properties = r.properties()
		r.content(n)
	})
	return n
}

// content reads what follows a node's properties.
func (r *dialectReader) content(n *Node) {
	n.Attachments = r.attachments(false)
	if r.next(tagCustom) {
		r.document(func() {
			if r.next(tagNode) {
				n.Custom = r.node()
			}
		})
	}
	for r.next(tagNode) {
		n.Children = append(n.Children, r.node())
	}
}

func (r *dialectReader) attachments(areEffects bool) []*Node {
	if !r.next(tagAttachments) {
		return nil
	}
	var all []*Node
	r.document(func() {
		for r.next(tagAttachment) {
			a := &Node{}
			all = append(all, a)
			r.document(func() {
				if !areEffects {
					r.identity(a)
					r.take(len(attachmentFlags)) // the class says the same
				}
				a.Properties = r.properties()
				a.Attachments = r.attachments(true)
			})
		}
	})
	return all
}
