package scenario

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/internal/outline"
)

// trees outlines those that a run has to do with, as they are needed.
type trees struct {
	library *runtime.Library
	names   func(tree string, node int) string
	own     string
	// others are those that steps push, and those that the run has turned out to enter.
	others []string
	known  map[string]*outline.Tree
}

func (t *trees) get(name string) (tree *outline.Tree, err error) {
	if tree = t.known[outline.Key(name)]; tree == nil {
		tree, err = outline.Of(t.library, name, t.names)
		t.known[outline.Key(name)] = tree
	}
	return tree, err
}

func (t *trees) add(name string) {
	if !slices.Contains(t.others, name) {
		t.others = append(t.others, name)
	}
}

// nodes lists those of all the trees, the scenario's own first.
func (t *trees) nodes() (all []*outline.Node) {
	seen := map[*outline.Tree]bool{}
	for names := append([]string{t.own}, t.others...); len(names) > 0; names = names[1:] {
		// A command may be a method, and a broken tree is reported by the run.
		if tree, err := t.get(names[0]); err == nil && !seen[tree] {
			seen[tree], all, names = true, append(all, tree.Nodes...), append(names, tree.Named()...)
		}
	}
	return all
}

// at returns nil for a place that is no node of a file.
func (t *trees) at(place runtime.Place) *outline.Node {
	if tree, err := t.get(place.Tree); err == nil {
		return tree.Node(place.Node)
	}
	return nil
}

func samePlace(a, b runtime.Place) bool {
	return a.Node == b.Node && (a.Tree == b.Tree || outline.Key(a.Tree) == outline.Key(b.Tree))
}

func (t *trees) find(want Node) (*outline.Node, error) {
	home := want.Tree
	if home == "" {
		home = t.own
	}
	var near, far []*outline.Node
	tree, err := t.get(home)
	if err == nil {
		near = tree.Nodes
	} else if home != "" {
		return nil, err
	}
	if far = near; want.Tree == "" {
		far = t.nodes()
	}
	found := called(want.Name, near)
	if want.ID != nil && tree != nil && tree.Node(*want.ID) != nil {
		n := tree.Node(*want.ID)
		// A phrase passes to another node in harmless edits, but a name does not.
		if len(found) > 0 && !slices.Contains(found, n) && found[0].Name == want.Name {
			return nil, diag.Say("“%s” has the id %d, not %d", want.Name, found[0].Place.Node, *want.ID)
		}
		return n, nil
	}
	if len(found) == 0 {
		found = called(want.Name, far)
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		places := make([]string, len(found))
		for i, n := range found {
			places[i] = n.Place.Tree + " #" + strconv.Itoa(n.Place.Node)
		}
		return nil, diag.Say(`several nodes are called “%s”: %s; add "id" or "tree"`, want.Name, strings.Join(places, ", "))
	}
	return nil, t.missing(want, home, far)
}

func (t *trees) missing(want Node, home string, nodes []*outline.Node) error {
	var titles []string
	for _, n := range nodes {
		titles = append(titles, n.Title(), n.Phrase(nil))
	}
	message := diag.Suggest(diag.Say("the tree %s has no node “%s”", home, want.title()), want.Name, titles)
	if t.names == nil && want.ID == nil {
		return diag.Say(`%s; exports do not hold the names that designers give, so for such a name add "id"`, message)
	}
	return message
}

// called lists the nodes that have a name, or else those that have it as their phrase.
func called(name string, nodes []*outline.Node) []*outline.Node {
	if name == "" {
		return nil
	}
	if named := slices.DeleteFunc(slices.Clone(nodes), func(n *outline.Node) bool { return n.Name != name }); len(named) > 0 {
		return named
	}
	return slices.DeleteFunc(slices.Clone(nodes), func(n *outline.Node) bool { return n.Phrase(nil) != name })
}
