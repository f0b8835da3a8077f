package engine

import (
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// Some trees are made rather than read: one that does nothing, for an agent that
// only obeys commands, and one for each method that is queued. A command is
// then always a tree, for ticks, snapshots and reloads alike.

const idleTree = ""

// callName returns the name of the tree that calls a method. No file can have it.
func callName(method *meta.Method, agent *meta.Agent) string {
	return agent.Name + "::" + method.Name + "()"
}

func calledBy(tree string) (agent, method string, isCall bool) {
	full, isCall := strings.CutSuffix(tree, "()")
	i := strings.LastIndex(full, "::")
	if !isCall || i < 0 {
		return "", "", false
	}
	return full[:i], full[i+2:], true
}

// IsMade reports whether a tree is one that the runtime makes up, for a method as a command or an agent with no tree.
func IsMade(tree string) bool {
	_, _, isCall := calledBy(tree)
	return isCall || tree == idleTree
}

func (e *edition) makeTree(name string) (*exported.Tree, error) {
	if name == idleTree {
		return &exported.Tree{AgentType: meta.RootAgent, Node: &exported.Node{Class: "Noop"}}, nil
	}
	agentType, methodName, _ := calledBy(name)
	agent := e.Meta().Agent(agentType)
	if agent == nil || agent.Method(methodName) == nil {
		return nil, diag.Say("%s has no method %s", agentType, methodName)
	}
	method := agent.Method(methodName)
	tree := &exported.Tree{Name: name, AgentType: agentType, Properties: exported.Properties{{Name: "TidyExits", Value: "true"}}}
	args := make([]string, len(method.Params))
	for i, p := range method.Params {
		tree.Locals = append(tree.Locals, exported.Local{Name: meta.TaskParam(i), Type: p.Type.Name})
		args[i] = p.Type.Name + " " + meta.TaskParam(i)
	}
	call := methodName + "(" + strings.Join(args, ",") + ")"
	tree.Node = &exported.Node{Class: "Action", Properties: exported.Properties{{Name: "Method", Value: call}}}
	if !method.Result.Same(meta.Status) {
		tree.Node.Properties = append(tree.Node.Properties, exported.Property{Name: "ResultOption", Value: "BT_SUCCESS"})
	}
	return tree, nil
}
