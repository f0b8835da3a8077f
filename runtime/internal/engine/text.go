package engine

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime/exported"
)

// text is one version of a tree, as it was read.
type text struct {
	*exported.Tree
	hash func() string
}

func (e *edition) read(name string) (*text, error) {
	source := e.source
	if isMade(name) {
		source = e.makeTree
	}
	tree, err := source(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Say("there is no tree named %q", name)
	} else if err != nil {
		return nil, err
	}
	return newText(tree), nil
}

func newText(tree *exported.Tree) *text {
	return &text{tree, sync.OnceValue(func() string { return hashOf(tree) })}
}

func (t *text) file() string { return cmp.Or(t.File, t.Name) }

// hashOf is the same whichever format the tree came in. Snapshots hold it, so it must never change.
func hashOf(tree *exported.Tree) string {
	hash := sha256.New()
	digest(hash, "%q %t", tree.AgentType, tree.FSM)
	for _, l := range tree.Locals {
		digest(hash, " local %q %q %q", l.Name, l.Type, l.Value)
	}
	digestNode(hash, rootOf(tree))
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

func digestNode(hash io.Writer, n *exported.Node) {
	digest(hash, "(%q %d", n.Class, n.ID)
	byName := func(a, b exported.Property) int { return strings.Compare(a.Name, b.Name) }
	for _, p := range slices.SortedStableFunc(slices.Values(n.Properties), byName) {
		digest(hash, " %q=%q", p.Name, p.Value)
	}
	for i, list := range [][]*exported.Node{n.Attachments, {n.Custom}, n.Children} {
		digest(hash, " %d:", i)
		for _, part := range list {
			if part != nil {
				digestNode(hash, part)
			}
		}
	}
	digest(hash, ")")
}

func digest(hash io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(hash, format, args...) // a hash takes any bytes
}

// rootOf returns the tree's root as a node like any other.
func rootOf(tree *exported.Tree) *exported.Node {
	root := &exported.Node{Class: "Behavior", ID: -1, Properties: tree.Properties, Attachments: tree.Attachments}
	if tree.Node != nil {
		root.Children = []*exported.Node{tree.Node}
	}
	return root
}
