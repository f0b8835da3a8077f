// Package merge merges two versions of a tree, prefab or meta, and keeps what
// conflicts in the file until it is settled. It works on XML and needs no workspace.
//
// Each element is first matched with its like in the other versions: nodes and
// attachments by id, the rest by name. Its place, its presence, each attribute and the
// order of its children are then decided separately. Where the sides conflict, the
// result shows ours and keeps all that either has, and a record lists for each side
// the steps that make the file say what that side meant.
package merge

import (
	"bytes"
	"slices"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/upgrade"
)

// Result is a merged file.
type Result struct {
	Data       []byte
	Renumbered []Renumbering
}

type merger struct {
	items    [3][]*item // by side, in pre-order
	states   [3]map[string]*item
	entries  []*entry // those that either side has
	disputes []*dispute
}

func (m *merger) hasBase() bool { return m.items[base] != nil }

// Files merges what two sides have made of a file. With an empty ancestor, whatever differs is a conflict.
// It fails unless all three are trees, or all are metas. path is for messages.
func Files(path string, ancestor, ours, theirs []byte) (Result, error) {
	versions := [3][]byte{Ours: ours, Theirs: theirs, base: ancestor}
	files, err := parseAll(path, versions)
	switch {
	case err != nil:
		return Result{}, err
	case bytes.Equal(theirs, ancestor) || bytes.Equal(theirs, ours):
		return Result{Data: ours}, nil
	case bytes.Equal(ours, ancestor):
		return Result{Data: theirs}, nil
	}
	old, alike := ages(files)
	if !old || alike {
		if result := mergeFiles(files); !old || !holdsConflicts(result.Data) {
			return result, nil
		}
		files, _ = parseAll(path, versions) // afresh, since merging has changed them
	}
	// Old forms cannot be matched with present ones, nor their conflicts be settled in a tree that is converted on reading.
	upgrade.Trees(rootsOf(files)...)
	return mergeFiles(files), nil
}

func parseAll(path string, versions [3][]byte) (files [3]*xmlfile.File, err error) {
	for side, data := range versions {
		if Side(side) == base && len(bytes.TrimSpace(data)) == 0 {
			continue
		}
		if files[side], err = Parse(path, data); err != nil {
			return files, err
		}
		if files[side].Root.Name != files[Ours].Root.Name {
			return files, ErrStranger
		}
	}
	return files, nil
}

// rootsOf has the base first, if there is one.
func rootsOf(files [3]*xmlfile.File) (roots []*xmlfile.Element) {
	for _, side := range []Side{base, Ours, Theirs} {
		if files[side] != nil {
			roots = append(roots, files[side].Root)
		}
	}
	return roots
}

// ages reports whether any of the files is a tree with old forms, and whether all are of one version.
func ages(files [3]*xmlfile.File) (old, alike bool) {
	var versions []int
	for _, root := range rootsOf(files) {
		version, _ := upgrade.VersionOf(root)
		versions = append(versions, version)
	}
	return files[Ours].Root.Name == treeTag && slices.Min(versions) <= upgrade.LastUnlike, slices.Min(versions) == slices.Max(versions)
}

func holdsConflicts(data []byte) bool {
	file, err := xmlfile.Parse("", data)
	return err == nil && file.Root.Child(recordsTag) != nil
}

// ErrStranger says that a file is none of those that are merged.
var ErrStranger error = &stranger{diag.Say("only trees, prefabs and metas can be merged by node")}

// stranger lets a text be compared as an error.
type stranger struct{ diag.Text }

// Parse reads a tree, a prefab or a meta whose conflicts, if it has any, are in a known form.
func Parse(path string, data []byte) (*xmlfile.File, error) {
	file, err := xmlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	exported := file.Root.Name == "meta" && file.Root.Get("version") != ""
	if exported || !slices.Contains([]string{treeTag, "meta", "metas"}, file.Root.Name) {
		return nil, ErrStranger
	}
	_, err = Conflicts(file.Root)
	return file, err
}

func mergeFiles(files [3]*xmlfile.File) Result {
	style := files[base]
	if style == nil {
		style = files[Theirs]
	}
	xmlfile.EndLinesAlike(style, files[Ours], files[Theirs])
	var (
		m       merger
		earlier backlog
	)
	for side, file := range files {
		if file != nil {
			earlier[side] = takeRecords(file.Root)
			m.items[side] = itemsOf(file.Root, Side(side))
			m.states[side] = statesOf(m.items[side])
		}
	}
	m.match()
	if len(earlier[base]) > 0 {
		earlier.doubt(files[base].Root)
	}
	renumbered, enumItems := m.renumber(), m.renumberEnums()
	for _, it := range slices.Concat(m.items[Ours], m.items[Theirs]) {
		if it.entry.any() == it {
			m.entries = append(m.entries, it.entry)
		}
	}
	m.decidePlaces()
	m.decidePresence()
	for _, e := range m.entries {
		if !e.gone && e.parent != nil {
			e.parent.children = append(e.parent.children, e)
		}
	}
	root := m.build(m.entries[0])
	m.findCrowds()
	putRecords(root, append(earlier.stillOpen(renumbered), m.records()...))
	return Result{xmlfile.BlendFiles(style, files[Ours], files[Theirs], root).Bytes(), append(renumbered, enumItems...)}
}

// build makes an entry's element, with all below it.
func (m *merger) build(e *entry) *xmlfile.Element {
	if o, t := e.in[Ours], e.in[Theirs]; o != nil && t != nil {
		e.out = xmlfile.Blend(e.in[base].element(), o.Element, t.Element)
		m.decideAttributes(e)
	} else {
		e.out = xmlfile.Derive(e.any().Element, "")
		e.followOwner()
	}
	e.out.Children = nil
	for _, child := range m.decideOrder(e) {
		if out := m.build(child); !child.isSpent() {
			e.out.Add(out)
		}
	}
	return e.out
}

// isSpent reports whether an entry is a holder with nothing left to hold, which the sides would not have kept.
func (e *entry) isSpent() bool {
	if !isHolder(e.out) || len(e.out.Children) > 0 {
		return false
	}
	if e.in[Ours] == nil || e.in[Theirs] == nil {
		return e.in[base] != nil || len(e.any().children) > 0
	}
	return comesAndGoes(e.out) && len(e.in[Ours].children) > 0 && len(e.in[Theirs].children) > 0
}

func comesAndGoes(holder *xmlfile.Element) bool {
	return holder.Name == connectorTag || holder.Name == detachedTag || holder.Name == "Parameters"
}

// followOwner puts right the type that a new member names as its own, if the other side has renamed that.
func (e *entry) followOwner() {
	if it := e.any(); (it.Name == "Member" || it.Name == "Method") && it.Get(classAttr) != "" && it.Get(classAttr) == nameOf(it.parent.Element) {
		e.out.Set(classAttr, nameOf(e.parent.out))
	}
}
