package workspace

import (
	"strings"

	"github.com/espalier-bt/espalier/meta"
)

// The fields that mean something to documents beyond what the catalog says.
const (
	xField         = "ScreenLocationX"
	yField         = "ScreenLocationY"
	targetField    = "TargetFSMNodeId"
	operatorField  = "Operator"
	leftField      = "Opl"
	resultField    = "ResultOption"
	prototypeField = "Prototype"
	argumentsField = "Task"
	effectsField   = "Effectors"
	endStateField  = "IsEndState"
	phaseField     = "Phase"

	commandField         = "Command"
	blackboardField      = "Blackboard"
	tidyField            = "TidyExits"
	observerField        = "ObserverAborts"
	conditionalField     = "ConditionalAborts"
	transitionPhaseField = "TransitionPhase"

	justCall  = "Invalid"    // the operator of an attachment that only calls
	askMethod = "BT_INVALID" // the result of an Action that a method decides
)

// Settings gives typed access to the node's fields. They are as behaviac's
// designer would load them: where one field forces another, it has done so.
func (n *Node) Settings() meta.Settings {
	return meta.Settings{Class: n.class, Scope: n.document.Scope(), Lookup: n.loadedText}
}

func (n *Node) loadedText(name string) (string, bool) {
	if field := n.class.Field(name); mayBeForced(field) {
		return forcedOrWritten(n.written(), field, n.document.workspace.settings.IntegerTime)
	}
	return n.fields.lookup(name)
}

// loadedEffect is like [Node.Settings], for an effect of a transition.
func loadedEffect(written meta.Settings) meta.Settings {
	s := written
	s.Lookup = func(name string) (string, bool) {
		if field := written.Class.Field(name); mayBeForced(field) {
			return forcedOrWritten(written, field, false)
		}
		return written.Lookup(name)
	}
	return s
}

// written gives the fields just as the file has them.
func (n *Node) written() meta.Settings {
	return meta.Settings{Class: n.class, Scope: n.document.Scope(), Lookup: func(name string) (string, bool) { return n.fields.lookup(name) }}
}

func mayBeForced(field *meta.Field) bool {
	return field != nil && (field.Name == resultField || field.Name == operatorField || field.Need == meta.NeedDuration)
}

func forcedOrWritten(s meta.Settings, field *meta.Field, integerTime bool) (string, bool) {
	text, given := s.Lookup(field.Name)
	switch {
	case field.Name == resultField && text != askMethod && !s.Applies(field):
		return askMethod, true
	case field.Name == operatorField && onlyCalls(s):
		return justCall, true
	case field.Need != meta.NeedDuration:
	case integerTime && !given:
		return initialText(field, true), true
	case !integerTime:
		if milliseconds, whole := strings.CutPrefix(s.Text(field.Name), "const int "); whole {
			return "const float " + milliseconds, true
		}
	}
	return text, given
}

// onlyCalls reports whether an attachment's left side leaves it nothing to do but call.
func onlyCalls(s meta.Settings) bool {
	operator := s.Class.Field(operatorField)
	if _, can := operator.Choice(justCall); !can || !strings.Contains(s.Text(leftField), "(") {
		return false
	}
	left, err := s.Operand(leftField)
	_, compares := operator.Choice("Equal")
	return err == nil && left.Form == meta.Call && (!compares || left.Type.Kind == meta.KindVoid)
}

// initialText is what a new node says in a field.
func initialText(field *meta.Field, integerTime bool) string {
	if integerTime && field.Need == meta.NeedDuration {
		return strings.Replace(field.Default, "const float ", "const int ", 1)
	}
	return storedText(field, field.Default)
}

// storedText spells an unset operand as files do.
func storedText(field *meta.Field, text string) string {
	if text == "" && (field.Kind == meta.OperandField || field.Kind == meta.AgentField) {
		return meta.UnsetText
	}
	return text
}

// Reference returns the name of the tree that a subtree node or an event names,
// as it is written. It is empty if the node names none, or only at run time.
func (n *Node) Reference() string {
	field := treeField(n.class)
	if field == nil {
		return ""
	}
	s := n.written()
	if field.Kind == meta.TreeField {
		return s.Text(field.Name)
	}
	if o, err := s.Operand(field.Name); err == nil && o.Form == meta.Constant {
		return o.Value.Text()
	}
	return ""
}

// treeField returns the field in which a class names another tree, or nil.
func treeField(class *meta.Class) *meta.Field {
	for _, field := range class.Fields {
		if field.Kind == meta.TreeField || field.Need == meta.NeedTreeName {
			return field
		}
	}
	return nil
}

// Plans reports whether the node is a Task whose enabled children are all Methods.
func (n *Node) Plans() bool {
	children := enabled(n.children)
	for _, child := range children {
		if !isPlanMethod(child.class) {
			return false
		}
	}
	return n.class == taskClass && len(children) > 0
}

func isPlanMethod(class *meta.Class) bool { return class.Parent == taskClass.Name }

func enabled(nodes []*Node) []*Node {
	var on []*Node
	for _, n := range nodes {
		if !n.disabled {
			on = append(on, n)
		}
	}
	return on
}
