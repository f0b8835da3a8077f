package exported

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Hash tells one version of a tree from another. It is the same whichever format the tree came in.
// Snapshots and recordings hold it, so it must never change.
func (t *Tree) Hash() string {
	if t.KnownHash != "" {
		return t.KnownHash
	}
	hash := sha256.New()
	digest(hash, "%q %t", t.AgentType, t.FSM)
	for _, l := range t.Locals {
		digest(hash, " local %q %q %q", l.Name, l.Type, l.Value)
	}
	digestNode(hash, t.Root())
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

func digestNode(hash io.Writer, n *Node) {
	digest(hash, "(%q %d", n.Class, n.ID)
	byName := func(a, b Property) int { return strings.Compare(a.Name, b.Name) }
	for _, p := range slices.SortedStableFunc(slices.Values(n.Properties), byName) {
		digest(hash, " %q=%q", p.Name, p.Value)
	}
	for i, list := range [][]*Node{n.Attachments, {n.Custom}, n.Children} {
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

// Root returns the tree's root as a node like any other.
func (t *Tree) Root() *Node {
	root := &Node{Class: "Behavior", ID: -1, Properties: t.Properties, Attachments: t.Attachments}
	if t.Node != nil {
		root.Children = []*Node{t.Node}
	}
	return root
}
