package sketch

import (
	"io/fs"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// Outlines reads trees from an indented outline, one node to a line:
//
//	tree main Probe; TidyExits=true
//	  local n int 0
//	  Sequence
//	    @Effector; Opl=Note(1); Phase=Both
//	    ?Condition; Opl=bool b0; Opr=const bool true
//	    Act(1)
//
// @ marks an attachment and ? a custom condition. A bare call is an Action that
// returns its method's status, and one ending in ! an Action that succeeds.
// Nodes are numbered from 0 down the lines, unless they give an id=.
func Outlines(text string) map[string]*exported.Tree {
	trees := map[string]*exported.Tree{}
	var tree *exported.Tree
	var path []*exported.Node
	id := 0
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		if content == "" {
			continue
		}
		parts := strings.Split(content, "; ")
		n := &exported.Node{Class: strings.TrimLeft(parts[0], "@?"), ID: id}
		for _, part := range parts[1:] {
			if name, value, _ := strings.Cut(part, "="); name == "id" {
				n.ID, _ = strconv.Atoi(value)
			} else {
				n.Properties = append(n.Properties, exported.Property{Name: name, Value: value})
			}
		}
		switch words := strings.SplitN(parts[0], " ", 4); words[0] {
		case "tree":
			tree = &exported.Tree{Name: words[1], AgentType: words[2], Properties: n.Properties}
			trees[tree.Name], path, id = tree, []*exported.Node{{}}, 0
			continue
		case "local":
			tree.Locals = append(tree.Locals, exported.Local{Name: words[1], Type: words[2], Value: words[3]})
			continue
		}
		id++
		expandCall(n)
		depth := (len(strings.TrimLeft(line, "\t")) - len(strings.TrimLeft(line, "\t "))) / 2
		parent := path[depth-1]
		path = append(path[:depth], n)
		switch content[0] {
		case '@':
			parent.Attachments = append(parent.Attachments, n)
		case '?':
			parent.Custom = n
		default:
			parent.Children = append(parent.Children, n)
		}
		if tree.Attachments = path[0].Attachments; len(path[0].Children) > 0 {
			tree.Node = path[0].Children[0]
			tree.FSM = tree.Node.Class == "FSM"
		}
	}
	return trees
}

func expandCall(n *exported.Node) {
	if strings.Contains(n.Class, "(") {
		call, succeeds := strings.CutSuffix(n.Class, "!")
		n.Class, n.Properties = "Action", append(n.Properties, exported.Property{Name: "Method", Value: call})
		if succeeds {
			n.Properties = append(n.Properties, exported.Property{Name: "ResultOption", Value: "BT_SUCCESS"})
		}
	}
}

// Source serves trees by name.
func Source(trees map[string]*exported.Tree) runtime.Source {
	return func(name string) (*exported.Tree, error) {
		if tree := trees[name]; tree != nil {
			return tree, nil
		}
		return nil, fs.ErrNotExist
	}
}
