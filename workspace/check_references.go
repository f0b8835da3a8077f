package workspace

import (
	"slices"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

const wrongArguments = "wrong-arguments"

// subtree is a node that runs another tree.
type subtree struct {
	node   *Node
	target *Document
}

// checkReferences compares the nodes that name other trees with those trees.
func (d *Document) checkReferences() (problems diag.List, subtrees []subtree) {
	for _, n := range d.ownFindings().references {
		name, field := n.Reference(), treeField(n.class).Name
		if _, listed := d.workspace.trees.find(name); !listed {
			problems = append(problems, n.problem(diag.Error, "missing-tree", field, diag.Say("there is no tree %s", name)))
			continue
		}
		target, err := d.workspace.Tree(name)
		if err != nil {
			problems = append(problems, n.problem(diag.Error, "broken-subtree", field, diag.Say("the tree %s cannot be read", name)))
			continue
		}
		if n.IsAttachment() {
			problems = append(problems, checkEvent(n, field, target)...)
		} else {
			problems, subtrees = append(problems, checkSubtree(n, field, target)...), append(subtrees, subtree{n, target})
		}
	}
	return problems, subtrees
}

func checkEvent(n *Node, field string, target *Document) diag.List {
	if target.Task() != nil {
		return nil
	}
	return diag.List{n.problem(diag.Warning, "event-without-task", field,
		diag.Say("the tree %s does not start with a Task, so the event has no name and never fires", target.name))}
}

func checkSubtree(n *Node, field string, target *Document) (problems diag.List) {
	ours, theirs := n.document.Scope().Agent, target.Scope().Agent
	if ours != nil && theirs != nil && !ours.Is(theirs) && !theirs.Is(ours) {
		problems = append(problems, n.problem(diag.Error, "agent-mismatch", field,
			diag.Say("the tree %s is for the type %s, which is unrelated to %s", target.name, theirs.Name, ours.Name)))
	}
	if task := target.Task(); task != nil && n.isSubtree() && n.isPlanned() && slices.ContainsFunc(enabled(task.attachments), (*Node).reacts) {
		problems = append(problems, n.problem(diag.Error, "reacts-in-plan", field, diag.Say("%s: %s", target.name, errReactsInPlan)))
	}
	given, err := n.written().Operand(argumentsField)
	wanted := target.Prototype()
	switch {
	case err != nil:
	case given.Form == meta.Unset && wanted.Form == meta.Call && len(wanted.Args) > 0:
		problems = append(problems, n.problem(diag.Warning, wrongArguments, argumentsField,
			diag.Say("the tree %s has the task %s, but is given no arguments for it", target.name, wanted.Method.Name)))
	case len(given.Args) > 0 && target.takesNoArguments():
		problems = append(problems, n.problem(diag.Warning, wrongArguments, argumentsField,
			diag.Say("the tree %s has no Task, so the arguments are lost", target.name)))
	}
	if err == nil && given.Form == meta.Call && wanted.Form == meta.Call && given.Method != wanted.Method {
		severity := diag.Error
		if slices.EqualFunc(given.Method.Params, wanted.Method.Params, func(a, b *meta.Param) bool { return b.Type.Accepts(a.Type) }) {
			severity = diag.Warning // arguments are passed by position, so it still runs
		}
		problems = append(problems, n.problem(severity, "task-mismatch", argumentsField,
			diag.Say("the arguments are for the task %s, but the tree %s has the task %s", given.Method.Name, target.name, wanted.Method.Name)))
	}
	return problems
}

func (d *Document) takesNoArguments() bool {
	return d.Task() == nil && !slices.ContainsFunc(d.Scope().Locals, (*meta.Member).IsTaskParam)
}
