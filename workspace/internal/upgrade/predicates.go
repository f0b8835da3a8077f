package upgrade

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// oldNode is a node of version 0 or 1.
type oldNode struct {
	*xmlfile.Element
	ids *idSource
}

// make returns a new node or attachment, which problems place on the line of n.
func (n oldNode) make(class, role string) *xmlfile.Element {
	e := xmlfile.New("", "Class", "", "Enable", "true", "Id", n.ids.of(purpose{n.Get("Id"), role}))
	e.Line = n.Line
	return become(e, class)
}

// become gives an element another class, and the attributes that all of its kind have.
func become(e *xmlfile.Element, className string) *xmlfile.Element {
	class := meta.ClassNamed(className)
	e.Set("Class", class.SourceName())
	if class.IsAttachment() {
		e.Name = "Attachment"
		set(e, "PrefabAttachmentId", "-1")
		return e
	}
	e.Name = "Node"
	e.Remove("PrefabAttachmentId")
	set(e, "HasOwnPrefabData", "false")
	set(e, "PrefabName", "")
	set(e, "PrefabNodeId", "-1")
	return e
}

// insert puts a child before the first that follows it, or last.
func (n oldNode) insert(child *xmlfile.Element, follows func(*xmlfile.Element) bool) {
	at := slices.IndexFunc(n.Children, follows)
	if at < 0 {
		at = len(n.Children)
	}
	n.Children = slices.Insert(n.Children, at, child)
}

func holdsNodes(e *xmlfile.Element) bool {
	return e.Name == "Connector" || e.Name == "Node" || e.Name == "FSMNodes"
}

// convertActions turns the enter and exit actions into attachments that only call.
func (n oldNode) convertActions() (hasEnterAction bool) {
	convert := func(attribute, class, phase string, follows func(*xmlfile.Element) bool) bool {
		call := n.Get(attribute)
		if n.Remove(attribute); !isSet(call) {
			return false
		}
		a := n.make(class, attribute)
		set(a, "Operator", "Invalid")
		set(a, "Opl", call)
		set(a, "Phase", phase)
		n.insert(a, follows)
		return true
	}
	hasEnterAction = convert("EnterAction", "Precondition", "Enter", func(e *xmlfile.Element) bool { return isAttachment(e) || holdsNodes(e) })
	convert("ExitAction", "Effector", "Both", func(e *xmlfile.Element) bool {
		return isAttachment(e) && !isPredicate(e) && classOf(e) != meta.ClassNamed("Precondition") || holdsNodes(e)
	})
	return hasEnterAction
}

func isPredicate(e *xmlfile.Element) bool {
	return isAttachment(e) && strings.HasSuffix(strings.TrimSpace(e.Get("Class")), ".Predicate")
}

// joiner returns And or Or, or "" if a predicate says neither.
func joiner(predicate *xmlfile.Element) string {
	switch word, _, _ := strings.Cut(predicate.Get("BinaryOperator"), ":"); word {
	case "", "And":
		return "And"
	case "Or":
		return word
	}
	return ""
}

func (n oldNode) convertPredicates(hasEnterAction bool) {
	class := classOf(n.Element)
	hasCondition := slices.ContainsFunc(n.All("Connector"), func(c *xmlfile.Element) bool {
		return c.Get("Identifier") == meta.CustomCondition && len(c.Children) > 0
	})
	var active []*xmlfile.Element
	for _, e := range n.Children {
		switch {
		case !isPredicate(e):
		case says(e, "Enable", "false"):
			toPrecondition(e) // in a condition it would leave a gap
		case joiner(e) != "":
			active = append(active, e)
		}
	}
	switch {
	case class == nil || len(active) == 0:
	case class.Name == "Action":
		if hasEnterAction { // which counts as true, and so would answer an Or
			set(active[0], "BinaryOperator", "And")
		}
		for _, predicate := range active {
			toPrecondition(predicate)
		}
	case class.Connector(meta.CustomCondition) != nil && !hasCondition:
		n.Children = slices.DeleteFunc(n.Children, func(e *xmlfile.Element) bool { return slices.Contains(active, e) })
		condition := n.join(active)
		if class.Family == meta.Composites && class.Name != "WaitforSignal" { // predicates said when to go on, and the condition says when to stop
			not := n.make("DecoratorNot", "not")
			not.Add(connector(meta.Children, condition))
			condition = not
		}
		n.insert(connector(meta.CustomCondition, condition), holdsNodes)
	}
}

func toPrecondition(predicate *xmlfile.Element) {
	if right, has := predicate.Lookup("Opr"); has {
		predicate.Remove("Opr")
		set(predicate, "Opr2", right)
	}
	become(predicate, "Precondition")
}

// join makes one condition of predicates. Each is joined to all that come before it.
func (n oldNode) join(predicates []*xmlfile.Element) (whole *xmlfile.Element) {
	joinedBy := ""
	for _, predicate := range predicates {
		word := joiner(predicate)
		become(predicate, "Condition").Remove("BinaryOperator")
		if whole == nil {
			whole = predicate
			continue
		}
		if word != joinedBy {
			group := n.make(word, "join "+predicate.Get("Id"))
			group.Add(connector("Conditions", whole))
			whole, joinedBy = group, word
		}
		whole.Children[0].Add(predicate)
	}
	return whole
}

func connector(name string, child *xmlfile.Element) *xmlfile.Element {
	e := xmlfile.New("Connector", "Identifier", name)
	e.Add(child)
	return e
}
