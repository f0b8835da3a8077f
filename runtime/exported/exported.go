// Package exported holds a tree in the form in which it is exported, and its
// three encodings: XML, standard BSON, and the dialect of BSON that behaviac's
// runtimes read. Operands are still text here, or terms in generated code;
// package runtime resolves them.
package exported

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/meta/xmlfile"
)

// Tree is one exported tree.
type Tree struct {
	// Name is the tree's path below the export folder, with slashes and no extension.
	Name      string
	AgentType string
	// FSM is set if Node is a state machine.
	FSM    bool
	Locals []Local
	// Properties and Attachments are those of the root.
	Properties  Properties
	Attachments []*Node
	// Node is the root's child; nil in an empty tree.
	Node *Node

	// File is where the tree came from, for messages. It is not encoded.
	File string
	// KnownHash is set on a tree that has terms, and is the hash of the text that they were made from.
	KnownHash string
}

// Local is a variable that each instance of a tree has.
type Local struct {
	Name, Type string
	// Value is a literal; a string has no quotes here.
	Value string
}

// Node is a node, an attachment, or an effect of a transition.
type Node struct {
	// Class is a catalog class's export name. It is empty for an effect, which has no ID either.
	Class string
	ID    int
	// Properties leave out operands that are not set.
	Properties Properties
	// Attachments of a transition are its effects.
	Attachments []*Node
	// Custom is the interrupt, signal or restart condition.
	Custom   *Node
	Children []*Node

	// Line is the node's line in Tree.File, or 0. It is not encoded.
	Line int
}

// Property is the text of one field.
type Property struct {
	Name, Value string
	// Term is set in generated code, where Value is [meta.TermText]. It is not encoded.
	Term *meta.Term
}

// Properties are fields in file order.
type Properties []Property

// Lookup returns the text of a field, and whether it is there.
func (p Properties) Lookup(name string) (string, bool) {
	for _, property := range p {
		if property.Name == name {
			return property.Value, true
		}
	}
	return "", false
}

// Term returns the term of a field, or nil.
func (p Properties) Term(name string) *meta.Term {
	for _, property := range p {
		if property.Name == name {
			return property.Term
		}
	}
	return nil
}

// Format is an encoding of trees. Its value is the extension of its files.
type Format string

// The formats.
const (
	XML          Format = ".xml"
	BSON         Format = ".bson"
	BehaviacBSON Format = ".bson.bytes"
)

// Formats lists the formats in the order in which a loader looks for them.
func Formats() []Format { return []Format{XML, BSON, BehaviacBSON} }

const (
	// behaviacVersion is the version of the two formats shared with behaviac.
	behaviacVersion = "5"
	// maxDepth keeps recursion within the stack. It leaves room for what an encoding wraps around nodes.
	maxDepth = 2*limit.Depth + 16
)

// Encode returns the content of a tree's file. It refuses a tree whose file would be too large to load.
func (f Format) Encode(t *Tree) (data []byte, err error) {
	switch f {
	case XML:
		data = encodeXML(t)
	case BSON:
		data, err = encodeBSON(t)
	case BehaviacBSON:
		data, err = encodeBehaviac(t)
	default:
		err = diag.Say("%q is not a format of exported trees", string(f))
	}
	if err == nil && f == XML {
		err = xmlfile.CheckSize("", string(data))
	}
	if err = cmp.Or(err, limit.CheckSize("", int64(len(data)))); err != nil {
		return nil, err
	}
	return data, nil
}

// Decode reads the content of a tree's file. path is for messages.
func (f Format) Decode(path string, data []byte) (*Tree, error) {
	var (
		t   *Tree
		err error
	)
	switch f {
	case XML:
		t, err = decodeXML(path, data)
	case BSON:
		t, err = decodeBSON(data)
	case BehaviacBSON:
		t, err = decodeBehaviac(data)
	default:
		err = diag.Say("%q is not a format of exported trees", string(f))
	}
	if err != nil {
		return nil, diag.From(err, path)
	}
	t.File = path
	return t, nil
}

func malformed(line int, message diag.Text) error {
	return diag.Diagnostic{Code: "malformed-export", Line: line, Message: message}
}

func checkVersion(line int, version string) error {
	if version == behaviacVersion {
		return nil
	}
	return diag.Diagnostic{
		Code: "export-version", Line: line,
		Message: diag.Say("the export has version %q, and only version %s can be loaded", version, behaviacVersion),
		Fix:     diag.Say("export the tree again"),
	}
}

func parseID(line int, class, text string) (int, error) {
	id, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0, malformed(line, diag.Say("the id %q of a %s is not a whole number", text, class))
	}
	return id, nil
}

func tooDeep() error {
	return diag.Diagnostic{Code: "too-large", Message: limit.Excess(0, maxDepth)}
}
