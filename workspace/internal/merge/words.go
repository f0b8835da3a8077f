package merge

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// A Conflict is one that a file holds, in words.
type Conflict struct {
	// Node is the node or attachment concerned, or the nearest above. It is nil if there is none.
	Node  *xmlfile.Element
	Line  int
	Field string

	Subject diag.Text
	Sides   [2]diag.Text
	// Operands are the sides' values as they are written, if the conflict is over an operand.
	Operands [2]string
}

// MayHoldConflicts rules out most files without parsing them. Only UTF-16 has zeros.
func MayHoldConflicts(data []byte) bool {
	return bytes.Contains(data, []byte(recordsTag)) || bytes.IndexByte(data, 0) >= 0
}

// Conflicts lists those that a file holds. It fails if they are in a form that is too new.
func Conflicts(root *xmlfile.Element) (all []Conflict, err error) {
	list := root.Child(recordsTag)
	if list == nil {
		return nil, nil
	}
	if version, _ := strconv.Atoi(list.Get("Version")); version > recordVersion {
		return nil, diag.Say("version %d was written by a newer Espalier; this one reads up to %d", version, recordVersion)
	}
	x := indexOf(root)
	for _, record := range list.All(recordTag) {
		e := x.find(record.Get(itemAttr))
		c := Conflict{Line: cmp.Or(e, record).Line, Field: record.Get(fieldAttr), Subject: x.subject(record), Node: e}
		for c.Node != nil && !isNumbered(c.Node) {
			c.Node, c.Field = x.parents[c.Node], ""
		}
		for _, side := range sides {
			choice := cmp.Or(record.Child(sideTags[side]), xmlfile.New(sideTags[side]))
			c.Sides[side] = x.choice(record, choice)
			if field := fieldOf(e, c.Field); field != nil && field.Kind == meta.OperandField {
				c.Operands[side] = choice.Child(setVerb).Get(valueAttr)
			}
		}
		all = append(all, c)
	}
	return all, nil
}

func classTitle(name string) diag.Text {
	if class := meta.ClassNamed(name); class != nil {
		return diag.Term(class.Title)
	}
	return plain(name[strings.LastIndex(name, ".")+1:])
}

func plain(text string) diag.Text { return diag.Say("%s", text) }

// name words a node, a local or a declaration of the meta.
func (x index) name(e *xmlfile.Element) diag.Text {
	switch _, declares := nameAttrs[cmp.Or(e, &xmlfile.Element{}).Name]; {
	case e == nil:
		return diag.Say("something that has been deleted")
	case isNumbered(e) && e.Get(idAttr) == "-1":
		return diag.Say("the root")
	case isNumbered(e) && e.Get("Name") != "":
		return diag.Say("%s #%s", e.Get("Name"), e.Get(idAttr))
	case isNumbered(e):
		return diag.Say("%s #%s", classTitle(e.Get(classAttr)), e.Get(idAttr))
	case e.Name == commentTag:
		return x.name(x.parents[e])
	case e.Name == localTag:
		return diag.Say("the local %s", nameOf(e))
	case !declares:
		return plain("<" + strings.TrimSpace(e.Name+" "+nameOf(e)) + ">")
	}
	path := nameOf(e)
	for above := x.parents[e]; above != nil && nameAttrs[above.Name] != ""; above = x.parents[above] {
		path = nameOf(above) + "::" + path
	}
	return plain(path)
}

func (x index) subject(record *xmlfile.Element) diag.Text {
	e := x.find(record.Get(itemAttr))
	var aspect diag.Text
	switch Kind(record.Get(kindAttr)) {
	case Value:
		aspect = fieldTitle(e, record.Get(fieldAttr))
	case Class:
		aspect = diag.Say("class")
	case Place:
		aspect = diag.Say("place")
	case Order:
		aspect = diag.Say("order")
	case Crowd:
		aspect = diag.Say("its one child")
	default:
		return x.name(e)
	}
	return diag.Say("%s: %s", x.name(e), aspect)
}

func fieldOf(e *xmlfile.Element, attr string) *meta.Field {
	if class := classOf(e); class != nil {
		return class.Field(attr)
	}
	return nil
}

func fieldTitle(e *xmlfile.Element, attr string) diag.Text {
	switch field := fieldOf(e, attr); {
	case field != nil && field.Title != "":
		return diag.Term(field.Title)
	case attr == "Text":
		return diag.Say("comment")
	case e != nil && attr == nameAttrs[e.Name]:
		return diag.Say("name")
	case strings.EqualFold(attr, "DefaultValue"):
		return diag.Say("default")
	case attr == "Desc":
		return diag.Say("description")
	}
	return plain(attr)
}

// choice words one side of a conflict, from its steps.
func (x index) choice(record, choice *xmlfile.Element) diag.Text {
	own := func(verb, attr string) *xmlfile.Element {
		at := slices.IndexFunc(choice.Children, func(step *xmlfile.Element) bool {
			return step.Name == verb && step.Get(itemAttr) == record.Get(itemAttr) && step.Get(fieldAttr) == attr
		})
		if at < 0 {
			return nil
		}
		return choice.Children[at]
	}
	switch kind, attr := Kind(record.Get(kindAttr)), record.Get(fieldAttr); {
	case kind == Value:
		return x.value(fieldOf(x.find(record.Get(itemAttr)), attr), valueOf(own(setVerb, attr), valueAttr))
	case kind == Class:
		return classTitle(own(setVerb, classAttr).Get(valueAttr))
	case kind == Place:
		return x.place(own(moveVerb, ""))
	case kind == Order:
		return x.names(x.findAll(choice.Child(sortVerb).Get(itemsAttr)))
	case kind == Crowd:
		return x.names(x.findAll(choice.Child(keepVerb).Get(itemAttr)))
	case kind == Deletion && own(keepVerb, "") != nil:
		return diag.Say("kept, with what was done to it")
	case kind == Deletion:
		return diag.Say("deleted")
	case own(keepVerb, "") != nil:
		return diag.Say("present")
	}
	return diag.Say("absent")
}

func (x index) value(field *meta.Field, v value) diag.Text {
	if field != nil {
		if !v.given {
			v.text = field.Default
		}
		if choice, known := field.Choice(v.text); known {
			return diag.Term(choice.Title)
		}
		if state := x.find("n" + v.text); field.Kind == meta.StateField && state != nil {
			return x.name(state)
		}
	}
	if v.text == "" || v.text == meta.UnsetText || v.text == meta.NoState {
		return diag.Say("nothing")
	}
	return plain(v.text)
}

func (x index) place(move *xmlfile.Element) diag.Text {
	if move.Get(groupAttr) == detachedTag {
		return diag.Say("detached")
	}
	into := x.find(move.Get(intoAttr))
	parent := x.name(into)
	if _, name, _ := strings.Cut(move.Get(groupAttr), " "); classOf(into) != nil {
		if connector := classOf(into).Connector(name); connector != nil && connector.Title != "" {
			parent = diag.Say("%s: %s", parent, diag.Term(connector.Title))
		}
	}
	if earlier := x.findAll(move.Get(itemsAttr)); len(earlier) > 0 {
		return diag.Say("under %s, after %s", parent, x.name(earlier[len(earlier)-1]))
	}
	return diag.Say("under %s", parent)
}

func (x index) names(all []*xmlfile.Element) diag.Text {
	if len(all) == 0 {
		return diag.Say("nothing")
	}
	list := x.name(all[0])
	for _, e := range all[1:] {
		list = diag.Say("%s, %s", list, x.name(e))
	}
	return list
}
