package sketch

import (
	"fmt"
	"slices"
)

// ReactionTrees plants each of the [Reactions] in three forms: whole, with every node in a subtree
// of its own, and with calls that show exits to a game with no tracer. cases is by the main trees' names.
func ReactionTrees() (trees Grove, cases map[string]Reaction) {
	trees, cases = Grove{}, map[string]Reaction{}
	for i, c := range Reactions() {
		whole, split, marked := fmt.Sprint("whole", i), fmt.Sprint("split", i), fmt.Sprint("marked", i)
		trees.Plant(whole, c.Tree, nil).Plant(split, c.Tree, Splittable).Plant(marked, withExitsMarked(c.Tree), nil)
		cases[whole], cases[split], cases[marked] = c, c, c
	}
	return trees, cases
}

func withExitsMarked(n Node) Node {
	marked := *n
	marked.Attachments, marked.Children = slices.Clone(n.Attachments), nil
	for _, child := range n.Children {
		marked.Children = append(marked.Children, withExitsMarked(child))
	}
	for _, phase := range []string{"Success", "Failure"} {
		if n.ID >= NamedID {
			effector := fmt.Sprintf(`Effector; Phase=%s; Opl=Do("%c leaves with %[1]s")`, phase, names[n.ID-NamedID])
			marked.Attachments = append(marked.Attachments, Class(effector))
		}
	}
	return &marked
}
