package exported

import (
	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/espalier-bt/espalier/meta/diag"
)

const (
	bsonFormat  = "espalier-tree"
	bsonVersion = 1
)

// bsonTree is the document in a .bson file. Nodes are listed in pre-order with
// their depth, so the document stays shallow: BSON tools limit nesting to about
// 100 levels, and a reader needs no recursion.
type bsonTree struct {
	Format    string      `bson:"format"`
	Version   int32       `bson:"version"`
	Name      string      `bson:"name"`
	AgentType string      `bson:"agenttype"`
	FSM       bool        `bson:"fsm,omitempty"`
	Locals    []bsonLocal `bson:"locals,omitempty"`
	// Nodes starts with the root, at depth 0.
	Nodes []bsonNode `bson:"nodes"`
}

type bsonLocal struct {
	Name  string `bson:"name"`
	Type  string `bson:"type"`
	Value string `bson:"value"`
}

type bsonNode struct {
	Depth int32 `bson:"depth"`
	// Role is empty for a child, or one of the roles below.
	Role       string   `bson:"role,omitempty"`
	Class      string   `bson:"class,omitempty"`
	ID         int      `bson:"id"`
	Properties bson.Raw `bson:"properties,omitempty"`
}

const (
	roleAttachment = "attachment"
	roleCustom     = "custom"
)

func encodeBSON(t *Tree) ([]byte, error) {
	doc := bsonTree{Format: bsonFormat, Version: bsonVersion, Name: t.Name, AgentType: t.AgentType, FSM: t.FSM}
	for _, local := range t.Locals {
		doc.Locals = append(doc.Locals, bsonLocal(local))
	}
	root := &Node{ID: -1, Properties: t.Properties, Attachments: t.Attachments}
	if t.Node != nil {
		root.Children = []*Node{t.Node}
	}
	if err := doc.add("", 0, root); err != nil {
		return nil, err
	}
	return bson.Marshal(doc)
}

func (doc *bsonTree) add(role string, depth int32, nodes ...*Node) error {
	for _, n := range nodes {
		if n == nil {
			continue
		}
		properties, err := marshalProperties(n.Properties)
		doc.Nodes = append(doc.Nodes, bsonNode{Depth: depth, Role: role, Class: n.Class, ID: n.ID, Properties: properties})
		if err == nil {
			err = doc.add(roleAttachment, depth+1, n.Attachments...)
		}
		if err == nil {
			err = doc.add(roleCustom, depth+1, n.Custom)
		}
		if err == nil {
			err = doc.add("", depth+1, n.Children...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func marshalProperties(properties Properties) (bson.Raw, error) {
	if len(properties) == 0 {
		return nil, nil
	}
	doc := make(bson.D, len(properties))
	for i, p := range properties {
		doc[i] = bson.E{Key: p.Name, Value: p.Value}
	}
	return bson.Marshal(doc)
}

func decodeBSON(data []byte) (*Tree, error) {
	var doc bsonTree
	err := bson.Raw(data).Validate()
	if err == nil {
		err = bson.Unmarshal(data, &doc)
	}
	switch {
	case err != nil:
		return nil, malformed(0, diag.Say("not standard BSON, or cut short: %s", err.Error()))
	case doc.Format != bsonFormat || len(doc.Nodes) == 0:
		return nil, malformed(0, diag.Say("this BSON document is not an exported tree"))
	case doc.Version != bsonVersion:
		return nil, diag.Diagnostic{
			Code:    "export-version",
			Message: diag.Say("version %d was written by a newer Espalier; this one reads up to %d", doc.Version, bsonVersion),
		}
	}
	t := &Tree{Name: doc.Name, AgentType: doc.AgentType, FSM: doc.FSM}
	for _, local := range doc.Locals {
		t.Locals = append(t.Locals, Local(local))
	}
	root, err := nest(doc.Nodes)
	if err != nil {
		return nil, err
	}
	return t, t.adopt(root, 0)
}

// nest rebuilds the tree from its pre-order list.
func nest(list []bsonNode) (*Node, error) {
	var path []*Node
	for i, entry := range list {
		depth := int(entry.Depth)
		if depth > maxDepth {
			return nil, tooDeep()
		}
		if depth < min(i, 1) || depth > len(path) {
			return nil, malformed(0, diag.Say("%s #%d has no parent", entry.Class, entry.ID))
		}
		properties, err := unmarshalProperties(entry)
		if err != nil {
			return nil, err
		}
		n := &Node{Class: entry.Class, ID: entry.ID, Properties: properties}
		if path = append(path[:depth], n); depth == 0 {
			continue
		}
		switch parent := path[depth-1]; entry.Role {
		case "":
			parent.Children = append(parent.Children, n)
		case roleAttachment:
			parent.Attachments = append(parent.Attachments, n)
		case roleCustom:
			parent.Custom = n
		default:
			return nil, malformed(0, diag.Say("%s #%d has the unknown role %q", entry.Class, entry.ID, entry.Role))
		}
	}
	return path[0], nil
}

func unmarshalProperties(entry bsonNode) (Properties, error) {
	if len(entry.Properties) == 0 {
		return nil, nil
	}
	elements, err := entry.Properties.Elements()
	var properties Properties
	for _, element := range elements {
		text, ok := element.Value().StringValueOK()
		if !ok {
			break
		}
		properties = append(properties, Property{Name: element.Key(), Value: text})
	}
	if err != nil || len(properties) < len(elements) {
		return nil, malformed(0, diag.Say("the properties of %s #%d are not all strings", entry.Class, entry.ID))
	}
	return properties, nil
}
