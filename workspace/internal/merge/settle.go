package merge

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// An index finds what conflicts name in a file.
type index struct {
	byRef   map[string]*xmlfile.Element
	parents map[*xmlfile.Element]*xmlfile.Element
}

func indexOf(root *xmlfile.Element) index {
	x := index{map[string]*xmlfile.Element{}, map[*xmlfile.Element]*xmlfile.Element{}}
	walk(root, func(e, parent *xmlfile.Element) {
		x.parents[e] = parent
		refs := []string{e.Get(markAttr)}
		if isNumbered(e) {
			refs = append(refs, numberRef(e))
		}
		for _, ref := range refs {
			if ref != "" && x.byRef[ref] == nil {
				x.byRef[ref] = e
			}
		}
	})
	return x
}

// find returns nil for what has been deleted since the merge.
func (x index) find(ref string) *xmlfile.Element {
	if node, found := strings.CutSuffix(ref, commentSuffix); found {
		return x.byRef[node].Child(commentTag)
	}
	return x.byRef[ref]
}

func (x index) findAll(refs string) (all []*xmlfile.Element) {
	for ref := range strings.FieldsSeq(refs) {
		if e := x.find(ref); e != nil && !slices.Contains(all, e) {
			all = append(all, e)
		}
	}
	return all
}

// Settle returns a file in which the conflicts that which picks, by their place among
// the [Conflicts], are settled for one side. Of a file with none left, no trace remains.
func Settle(path string, data []byte, side Side, which func(int) bool) ([]byte, error) {
	file, err := Parse(path, data)
	if err != nil {
		return nil, err
	}
	if side > Theirs {
		return nil, diag.Say("a conflict is settled for our side or for theirs")
	}
	var open, steps []*xmlfile.Element
	for i, record := range takeRecords(file.Root) {
		if !which(i) {
			open = append(open, record)
		} else if choice := record.Child(sideTags[side]); choice != nil {
			steps = append(steps, choice.Children...)
		}
	}
	x := indexOf(file.Root)
	// Nothing is removed before all that is to be moved out of it has been.
	for _, verb := range []string{setVerb, moveVerb, sortVerb, removeVerb, pruneVerb} {
		x.takeAll(slices.DeleteFunc(slices.Clone(steps), func(s *xmlfile.Element) bool { return s.Name != verb }))
	}
	putRecords(file.Root, open)
	return file.Bytes(), nil
}

// takeAll puts off a move into the node's own branch, for as long as another step may bring the destination out.
func (x index) takeAll(steps []*xmlfile.Element) {
	for len(steps) > 0 {
		var later []*xmlfile.Element
		for _, s := range steps {
			if s.Name == moveVerb && x.contains(x.find(s.Get(itemAttr)), x.find(s.Get(intoAttr))) {
				later = append(later, s)
			} else {
				x.take(s)
			}
		}
		if len(later) == len(steps) {
			x.take(later[0])
			later = later[1:]
		}
		steps = later
	}
}

func (x index) take(step *xmlfile.Element) {
	switch e := x.find(step.Get(itemAttr)); {
	case step.Name == sortVerb:
		x.sort(x.findAll(step.Get(itemsAttr)))
	case e == nil:
	case step.Name == setVerb && canSet(step.Get(fieldAttr)):
		valueOf(step, valueAttr).put(e, step.Get(fieldAttr))
	case x.parents[e] == nil:
	case step.Name == moveVerb:
		x.move(e, step)
	case step.Name == removeVerb, step.Name == pruneVerb && !slices.ContainsFunc(e.Children, isHolder):
		x.remove(e)
	}
}

// canSet refuses what would not be an attribute's name.
func canSet(attr string) bool { return attr != "" && !strings.ContainsAny(attr, " \t\r\n<>=/\"'&") }

func (x index) remove(e *xmlfile.Element) {
	parent := x.parents[e]
	parent.Children = slices.DeleteFunc(parent.Children, func(child *xmlfile.Element) bool { return child == e })
	if delete(x.parents, e); len(parent.Children) == 0 && comesAndGoes(parent) && x.parents[parent] != nil {
		x.remove(parent)
	}
}

func (x index) insert(e, parent *xmlfile.Element, at int) {
	parent.Children, x.parents[e] = slices.Insert(parent.Children, at, e), parent
}

func (x index) contains(above, e *xmlfile.Element) bool {
	for e != nil && e != above {
		e = x.parents[e]
	}
	return e != nil
}

// move leaves a node where it is if its destination has been deleted. A destination inside it is lifted out first.
func (x index) move(e, step *xmlfile.Element) {
	into := x.find(step.Get(intoAttr))
	if into == nil || into == e {
		return
	}
	if from := x.parents[e]; x.contains(e, into) {
		x.remove(into)
		x.insert(into, from, slices.Index(from.Children, e))
	}
	holder := x.holder(into, step.Get(groupAttr))
	if x.parents[e] == holder {
		return
	}
	x.remove(e)
	at := slices.IndexFunc(holder.Children, func(child *xmlfile.Element) bool {
		return isNumbered(child) || isHolder(child) && child.Child(localTag) == nil
	})
	if at < 0 {
		at = len(holder.Children)
	}
	for _, earlier := range x.findAll(step.Get(itemsAttr)) {
		if x.parents[earlier] == holder {
			at = max(at, slices.Index(holder.Children, earlier)+1)
		}
	}
	x.insert(e, holder, at)
}

// holder finds or makes the element of a node that holds a group of its children. Attachments are in none.
func (x index) holder(node *xmlfile.Element, group string) *xmlfile.Element {
	tag, name, _ := strings.Cut(group, " ")
	if !slices.Contains(holderTags, tag) {
		return node
	}
	for _, holder := range node.All(tag) {
		if holder.Get(connectorAttr) == name {
			return holder
		}
	}
	holder := xmlfile.New(tag)
	if name != "" {
		holder.Set(connectorAttr, name)
	}
	x.insert(holder, node, len(node.Children))
	return holder
}

// sort puts siblings in order, in the places that they hold between them.
func (x index) sort(order []*xmlfile.Element) {
	byParent := map[*xmlfile.Element][]*xmlfile.Element{}
	for _, e := range order {
		if parent := x.parents[e]; parent != nil {
			byParent[parent] = append(byParent[parent], e)
		}
	}
	for parent, siblings := range byParent {
		next := 0
		for i, child := range parent.Children {
			if slices.Contains(siblings, child) {
				parent.Children[i] = siblings[next]
				next++
			}
		}
	}
}
