package workspace

import (
	"bytes"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/atomicfile"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/meta/xmlfile"
	"github.com/espalier-bt/espalier/workspace/internal/merge"
	"github.com/espalier-bt/espalier/workspace/internal/upgrade"
)

// A MergeSide is one of the two versions that were merged.
type MergeSide = merge.Side

// The sides, as git names them: Ours is the branch that is merged into.
const (
	Ours   = merge.Ours
	Theirs = merge.Theirs
)

// A Renumbering says that a new node, attachment or enum item of theirs has another number after a merge.
type Renumbering = merge.Renumbering

// ErrNotMergeable is why [Merge] refuses well-formed XML that is no tree, prefab or meta.
var ErrNotMergeable = merge.ErrStranger

// Merged is the outcome of a [Merge].
type Merged struct {
	Data []byte
	// Conflicts has an error for each conflict that Data holds.
	Conflicts  diag.List
	Renumbered []Renumbering
	// Warnings say what the merge may have done to other files.
	Warnings diag.List
}

// Merge merges what two sides have made of a tree, a prefab or a meta. base is empty if both have added
// the file. It needs no workspace, and fails if a version is no such file. path is for messages, and tells a prefab.
func Merge(path string, base, ours, theirs []byte) (Merged, error) {
	versions := [][]byte{base, ours, theirs}
	for i, data := range versions {
		var err error
		if versions[i], err = merge.Unmark(path, data); err != nil {
			return Merged{}, err
		}
	}
	result, err := merge.Files(path, versions[0], versions[1], versions[2])
	if err != nil {
		return Merged{}, err
	}
	conflicts, err := conflictProblems(path, result.Data)
	merged := Merged{Data: result.Data, Conflicts: conflicts, Renumbered: result.Renumbered}
	if len(result.Renumbered) > 0 && slices.ContainsFunc(strings.Split(slashed(path), "/"), isPrefabFolder) {
		merged.Warnings = diag.List{{
			Severity: diag.Warning, Code: "merge-prefab", File: path,
			Message: diag.Say("their new nodes have other ids now, which the trees that override those nodes do not follow"),
			Fix:     diag.Say("look over their overrides of this prefab"),
		}}
	}
	return merged, err
}

func isPrefabFolder(name string) bool {
	return slices.ContainsFunc(prefabFolders, func(folder string) bool { return strings.EqualFold(folder, name) })
}

// FileConflicts has an error for each conflict in a tree, prefab or meta, which may have git's markers.
func FileConflicts(path string) (diag.List, error) {
	_, data, err := readUnmarked(path)
	if err != nil {
		return nil, err
	}
	return conflictProblems(path, data)
}

// SettleFile settles for one side those of the [FileConflicts] that which picks by their index.
// git's markers go in any case. A file in which nothing changes is not written.
func SettleFile(path string, side MergeSide, which func(int) bool) error {
	held, data, err := readUnmarked(path)
	if err == nil {
		data, err = merge.Settle(path, data, side, which)
	}
	if err != nil || bytes.Equal(data, held) {
		return err
	}
	return atomicfile.Replace(path, held, data)
}

func readUnmarked(path string) (held, unmarked []byte, err error) {
	if held, err = limit.ReadFile(path); err != nil {
		return nil, nil, diag.From(err, path)
	}
	if unmarked, err = merge.Unmark(path, held); err == nil {
		_, err = merge.Parse(path, unmarked)
	}
	return held, unmarked, err
}

func conflictProblems(path string, data []byte) (problems diag.List, err error) {
	conflicts, err := conflictsIn(path, data)
	for _, c := range conflicts {
		problems = append(problems, conflictProblem(path, c))
	}
	return problems, err
}

func everyConflict(int) bool { return true }

func conflictsIn(path string, data []byte) ([]merge.Conflict, error) {
	if !merge.MayHoldConflicts(data) {
		return nil, nil
	}
	file, err := xmlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	return wordedConflicts(file.Root)
}

// wordedConflicts has operands as cards show them, unless that would hide how they differ.
func wordedConflicts(root *xmlfile.Element) ([]merge.Conflict, error) {
	all, err := merge.Conflicts(root)
	for i, c := range all {
		words := [...]string{plainOperand(c.Operands[Ours]), plainOperand(c.Operands[Theirs])}
		for side, text := range words {
			if text != "" && words[Ours] != words[Theirs] {
				all[i].Sides[side] = diag.Say("%s", text)
			}
		}
	}
	return all, err
}

// parseSource reads a tree or prefab of any version, which may have git's markers.
func parseSource(path string, data []byte) (*xmlfile.File, error) {
	data, err := merge.Unmark(path, data)
	if err != nil {
		return nil, err
	}
	file, err := xmlfile.Parse(path, data)
	if err == nil {
		_, err = merge.Conflicts(file.Root)
	}
	if err == nil && file.Root.Name == behaviorElement {
		upgrade.Trees(file.Root)
	}
	return file, err
}

// parseMeta is like parseSource, for a meta.
func parseMeta(path string, data []byte) (*meta.Meta, error) {
	data, err := merge.Unmark(path, data)
	if err == nil {
		_, err = conflictsIn(path, data)
	}
	if err != nil {
		return nil, err
	}
	return meta.Parse(path, data)
}

func conflictProblem(path string, c merge.Conflict) diag.Diagnostic {
	return diag.Diagnostic{
		Code: "merge-conflict", File: path, Line: c.Line,
		Message: diag.Say("merge conflict over %s (ours: %s; theirs: %s)", c.Subject, c.Sides[Ours], c.Sides[Theirs]),
	}
}
