package workspace

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
)

// Explain says why a problem with a code matters and what to do about it. Codes whose messages say it all have no explanation.
func Explain(code string) (diag.Text, bool) {
	text, ok := explanations[code]
	return text, ok
}

// Explained lists the codes that have an explanation.
func Explained() []string { return slices.Sorted(maps.Keys(explanations)) }

var explanations = map[string]diag.Text{
	unreachable: diag.Say("The node waits for a result that the one before it can never give, short of a run-time error. " +
		"Often an Action has a fixed result where its method was meant to decide, or a fallback stands too early. Change that node, or reorder them."),
	constantCondition: diag.Say("The test gives the same answer whatever its variable holds, so one of its outcomes never happens. " +
		"Look for a wrong operator or variable, or an And that should be an Or."),
	neverWritten: diag.Say("No node of any tree writes to the variable, so it stays zero, false or empty. Write to it, or give it another first value if it is a constant. " +
		"If the game writes it, silence the warning on one node that reads it: that counts for all its readers."),
	unusedVariable: diag.Say("No enabled node reads or writes this key, or this property made in the editor. " +
		"Delete it, or silence the warning if only the game's code uses it."),
	unusedLocal: diag.Say("No enabled node reads or writes this local, yet every running copy of the tree holds it. Remove it unless the game's code uses it."),
	idleObserver: diag.Say("An observer aborts when what it watches changes, and no node of any tree writes to that. Add the Service or Assign that should. " +
		"If the game writes it, silence the warning here: that counts for all its readers."),
	idleAbort: diag.Say("The abort mode has nothing to watch or nothing to abort. Self needs a node that runs for more than one tick. " +
		"Lower Priority needs a sibling further right under a Selector. Move the node, or choose None."),
	"endless-recursion": diag.Say("The tree is sure to run itself again, so it goes deeper until the runtime stops it with an error. " +
		"Put a condition before the subtree, or use a Loop to repeat."),
	endlessLoop: diag.Say("Time stands still within a tick, so this never ends; the runtime breaks the tick off with an error. " +
		"Give the loop a count, let it make one pass a tick, or put a wait or a condition into the circle of states."),
	unreachableState: diag.Say("No chain of transitions leads from the start to this state, so it never runs. Draw a transition to it, or delete it."),
	"dead-end": diag.Say("Once the machine is in this state it stays there, until something outside stops it. " +
		"Add a transition, or make it an end state. If the agent is meant to stay, silence the warning."),
	lostEvent: diag.Say("Events arrive between ticks, and are offered only to nodes that are running then. " +
		"Move the handler to a node that lasts, such as the root, and give it a tree for the same type of agent."),
	"event-without-task": diag.Say("An event takes its name and parameters from the Task at the top of its tree. Put a Task there."),
	wrongArguments: diag.Say("A subtree gets its arguments through the Task at its top. With none given, its parameters keep their first values; " +
		"with no Task, what is given is lost. Choose the tree again to get the right arguments."),
	"task-mismatch": diag.Say("The subtree's Task has changed since its arguments were chosen. They are passed by position, so it runs only while their types fit."),
	"orphaned-export": diag.Say("A tree was renamed or deleted, and its export was left behind. A game that asks for the old name still runs the old tree. " +
		"Espalier never deletes such a file; do so yourself."),
	"stale-operand": diag.Say("The meta has changed since this was written: a class has another name, or a method other parameters. " +
		"It is read and exported as the one member of that name, with defaults for missing arguments. The fix writes that into the file."),
	"stale-argument": diag.Say("The custom node has lost a parameter. Its argument is kept in the file in case the parameter comes back, but is not exported."),
	"unknown-type":   diag.Say("The meta does not declare the type. It may have been renamed, or moved to another namespace, outside the editor."),
	"missing-tree":   diag.Say("No file in the source folder has this name. The tree may have been renamed, or moved to another folder, outside the editor."),
	needsTidyExits:   diag.Say("Guards, services and the other reactive nodes rely on a node's aborting whatever still runs below it when it finishes. That is a switch on the root."),
}
