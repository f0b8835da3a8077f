package workspace

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// checker checks one document on its own. Most rules come from the catalog.
type checker struct {
	findings
	document   *Document
	usedLocals map[string]bool
}

func (c *checker) fail(n *Node, code, field string, message diag.Text) {
	c.problems = append(c.problems, n.problem(diag.Error, code, field, message))
}

func (c *checker) warn(n *Node, code, field string, message diag.Text) {
	c.problems = append(c.problems, n.problem(diag.Warning, code, field, message))
}

func (c *checker) tree() {
	d := c.document
	if excess := d.excess(); !excess.IsZero() {
		c.fail(d.root, "too-large", "", excess)
		return
	}
	c.reached = map[*Node]bool{}
	c.node(d.root, nil)
	c.machine()
	c.locals()
}

// node checks a node and all below it. test is the custom condition that it lies in, if any.
func (c *checker) node(n *Node, test *meta.Connector) {
	c.hasSilences = c.hasSilences || n.comment.silenced != ""
	if n.disabled && n != c.document.root {
		if n.IsState() {
			c.warn(n, "disabled-state", "", diag.Say("the state is disabled, so transitions to it lead nowhere"))
		}
		return
	}
	if c.lacksPrefab(n) {
		return
	}
	c.attributes(n)
	c.unread(n)
	if n.known() {
		c.placement(n, test)
		c.connectors(n)
		c.custom(n)
		c.fields(n)
		c.reactive(n)
	} else {
		c.unknownClass(n)
	}
	for _, a := range n.attachments {
		c.node(a, nil)
	}
	for _, child := range n.children {
		if child.connector == meta.CustomCondition {
			c.node(child, n.class.Connector(child.connector))
		} else {
			c.node(child, test)
		}
	}
}

// lacksPrefab reports a link that leads nowhere, and whether that leaves nothing else to check.
func (c *checker) lacksPrefab(n *Node) bool {
	if err := c.document.gaps[n]; err != nil && n.follows {
		c.fail(n, "missing-prefab", "", diag.Because(err))
		return true
	}
	if n.link.Name == "" || n.link.Overridden || !c.document.lacksPrefab {
		return false
	}
	_, err := n.original()
	if err == nil {
		return false
	}
	why := diag.Because(err)
	if n.readAsStub() {
		c.fail(n, "missing-prefab", "", why)
	} else {
		c.warn(n, "missing-prefab", "", why)
	}
	return n.readAsStub()
}

// attributes reports what the file says that was not read as written.
func (c *checker) attributes(n *Node) {
	for _, name := range []string{"Enable", "HasOwnPrefabData"} {
		if text, given := n.source.Lookup(name); given && !isFlag(text) {
			c.fail(n, "bad-value", name, diag.Say("%q is neither true nor false", text))
		}
	}
	if n.renumbered && (len(c.document.uses) == 0 || number(n.source.Get("Id"), RootID) == RootID) {
		c.warn(n, "duplicate-id", "", diag.Say("the id %q is taken or is no number, so %d is used", n.source.Get("Id"), n.id))
	}
	for _, f := range n.fields {
		if meant := n.otherSpelling(f.name); meant != "" {
			c.warn(n, "misspelt-field", meant, diag.Say("the attribute %s is ignored; it is spelt %s", f.name, meant))
		}
	}
	for _, name := range []string{"EnterAction", "ExitAction"} {
		if text, _ := n.fields.lookup(name); text != "" && text != meta.UnsetText {
			c.fail(n, "old-field", name, diag.Say("%s is from an old version of behaviac; use a precondition or an effector", name))
		}
	}
}

// otherSpelling returns the name that differs from an attribute's only in case, if there is one.
func (n *Node) otherSpelling(attribute string) string {
	if _, isArgument := meta.ParamName(attribute); isArgument || n.class.Field(attribute) != nil {
		return ""
	}
	names := slices.Clone(commonAttributes)
	for _, field := range n.class.Fields {
		names = append(names, field.Name)
	}
	if at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, attribute) }); at >= 0 {
		return names[at]
	}
	return ""
}

// placement checks that the node may stand where it does.
func (c *checker) placement(n *Node, test *meta.Connector) {
	parent := n.parent
	if settings := c.document.workspace.settings; n.class.Extension && !settings.Extended() {
		c.fail(n, "needs-go", "", beyondBehaviac(n.class.Title, settings.Language))
	}
	switch {
	case parent == nil || !parent.known():
	case n.IsAttachment() && n.class.Reactive:
		if err := c.document.carries(parent, n.class); err != nil {
			c.fail(n, "misplaced", "", diag.Because(err))
		}
	case n.IsAttachment():
		if !slices.Contains(parent.class.Takes, n.class.Name) {
			c.warn(n, "misplaced-attachment", "", diag.Say("%s cannot carry %s", diag.Term(parent.class.Title), diag.Term(n.class.Title)))
		}
	case n.IsState():
		if n.class.Family != meta.States || parent != c.document.root {
			c.fail(n, "misplaced", "", diag.Say("a state machine holds only states"))
		}
	case parent == c.document.root && c.document.machine:
		c.fail(n, "misplaced", "", diag.Say("a state machine holds only states"))
	case parent.class.Connector(n.connector) == nil:
		c.fail(n, "misplaced", "", diag.Say("%s takes no children", diag.Term(parent.class.Title)))
	default:
		if err := fitsConnector(n.class, parent.class, parent.class.Connector(n.connector)); err != nil {
			c.fail(n, "misplaced", "", diag.Because(err))
		} else if test != nil && !slices.Contains(test.Accepts, n.class.Role()) {
			c.fail(n, "misplaced", "", diag.Say("%s cannot be part of a condition", diag.Term(n.class.Title)))
		}
	}
}

func (c *checker) connectors(n *Node) {
	if n == c.document.root && c.document.machine {
		return
	}
	for _, connector := range n.class.Connectors {
		switch count := len(enabled(n.ChildrenAt(connector.Name))); {
		case count < connector.Min && connector.Title != "":
			c.fail(n, "missing-child", "", diag.Say("the %s child is missing", diag.Term(connector.Title)))
		case count < connector.Min && connector.Min > 1:
			c.fail(n, "missing-child", "", diag.Say("it needs at least %d children", connector.Min))
		case count < connector.Min:
			c.fail(n, "missing-child", "", diag.Say("it needs a child"))
		case count > 1 && !connector.Many:
			c.fail(n, "too-many-children", "", diag.Say("it has %d children where only one fits", count))
		case count > 1 && n.class == taskClass && !n.Plans():
			c.fail(n, "too-many-children", "", diag.Say("a Task holds either one node, or only Methods"))
		case count == 1 && connector.Many && n.class.Family == meta.Composites:
			c.warn(n, "single-child", "", diag.Say("it has only one child"))
		}
	}
}

func (c *checker) machine() {
	d := c.document
	start, states := d.Start(), enabled(d.States())
	switch {
	case len(states) == 0 && d.machine:
		c.fail(d.root, "missing-child", "", diag.Say("the machine has no state"))
	case len(states) == 0 && start != nil && number(start.written().Text(targetField), -1) >= 0:
		c.fail(d.root, "missing-child", "", diag.Say("the tree has a start state, but no states"))
	case len(states) > 0 && (start == nil || start.Target() == nil || start.Target().disabled):
		c.fail(d.root, "no-start", "", diag.Say("the machine has no start state"))
	}
	for _, state := range states {
		if !c.reached[state] {
			c.warn(state, unreachableState, "", diag.Say("the state is not the start, and no transition leads to it"))
		}
	}
}

func (c *checker) locals() {
	d, seen := c.document, map[string]bool{}
	for i, member := range d.Scope().Locals {
		report := func(severity diag.Severity, code string, message diag.Text) {
			problem := d.root.problem(severity, code, "", message)
			if source := d.allLocals()[i].source; source != nil {
				problem.Line = source.Line
			}
			c.problems = append(c.problems, problem)
		}
		item := member.Type
		for item.Kind == meta.KindVector {
			item = item.Item
		}
		switch _, err := member.DefaultValue(); {
		case item.Kind == meta.KindUnknown:
			report(diag.Error, "unknown-type", diag.Say("the type %s of %s is not declared", item.Name, member.Name))
		case err != nil:
			report(diag.Error, "bad-local", diag.Say("the first value of %s: %s", member.Name, diag.Because(err)))
		case seen[member.Name]:
			report(diag.Warning, "duplicate", diag.Say("%s is declared twice; the first counts", member.Name))
		case !c.usedLocals[member.Name] && !d.allLocals()[i].hidden && !member.IsTaskParam() && d.Scope().Agent != nil:
			report(diag.Warning, unusedLocal, neverUsed(member.Name))
		}
		seen[member.Name] = true
	}
}
