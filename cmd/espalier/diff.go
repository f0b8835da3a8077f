package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/meta/limit"
	"github.com/espalier-bt/espalier/workspace"
)

func diffCommand(c *console) *cobra.Command {
	var lender string
	command := &cobra.Command{
		Use:   "diff A B",
		Short: "Say what was added, removed, moved or changed, node by node",
		Long: "Say what has become of A in B: two versions of a tree, prefab or meta, or two workspaces.\n" +
			"The exit status is 1 if they differ. It also serves as git's external diff command.",
		Args: func(command *cobra.Command, args []string) error {
			if calledByGit(args) {
				return nil
			}
			return cobra.ExactArgs(2)(command, args)
		},
		RunE: func(command *cobra.Command, args []string) (err error) {
			var w *workspace.Workspace
			if lender != "" {
				if w, err = c.open(lender); err != nil {
					return err
				}
			}
			if calledByGit(args) {
				defer c.tolerateClosedOutput()()
				return diffForGit(command.Context(), c, w, args)
			}
			files, err := diffPaths(c, w, args[0], args[1])
			if err != nil {
				return err
			}
			return printDiff(c, files, isWorkspacePath(args[0]))
		},
	}
	command.Flags().StringVar(&lender, "workspace", "", "the `WORKSPACE` whose types and prefabs word two files (default: one that holds either)")
	return command
}

// A fileDiff is what has happened to one file.
type fileDiff struct {
	File string `json:"file"`
	// Status is added, removed, moved or changed. From is where a moved file was.
	Status      workspace.DifferenceKind `json:"status"`
	From        string                   `json:"from,omitempty"`
	Differences []difference             `json:"differences"`
}

type difference struct {
	Kind        workspace.DifferenceKind `json:"kind"`
	Text        string                   `json:"text"`
	Class       string                   `json:"class,omitempty"`
	OldNode     *int                     `json:"old_node,omitempty"`
	NewNode     *int                     `json:"new_node,omitempty"`
	Declaration string                   `json:"declaration,omitempty"`
	Values      []workspace.ChangedValue `json:"values,omitempty"`
}

// changedFile returns nothing if there are no differences.
func changedFile(name string, found []workspace.Difference) []fileDiff {
	if len(found) == 0 {
		return nil
	}
	file := fileDiff{File: name, Status: workspace.Changed}
	for _, d := range found {
		entry := difference{Kind: d.Kind, Text: d.Text, Declaration: d.Declaration, Values: d.Values}
		idOf := func(n *workspace.Node) *int {
			if n == nil || d.Declaration != "" {
				return nil
			}
			id := n.ID()
			entry.Class = n.Class().Name
			return &id
		}
		entry.OldNode, entry.NewNode = idOf(d.Old), idOf(d.New)
		file.Differences = append(file.Differences, entry)
	}
	return []fileDiff{file}
}

func inEnglish(text string) string { return text }

func compareVersions(name string, old, now workspace.Version) ([]fileDiff, error) {
	comparison, err := old.Compare(now, inEnglish)
	return changedFile(name, comparison.Differences), err
}

func isWorkspacePath(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || strings.HasSuffix(strings.ToLower(path), workspace.Suffix))
}

func diffPaths(c *console, w *workspace.Workspace, a, b string) ([]fileDiff, error) {
	for _, path := range []string{a, b} {
		if _, err := os.Stat(path); err != nil {
			return nil, diag.From(err, path)
		}
	}
	switch {
	case isWorkspacePath(a) != isWorkspacePath(b):
		return nil, errors.New("a workspace cannot be compared with a single file")
	case isWorkspacePath(a):
		return diffWorkspaces(c, a, b)
	case w == nil:
		w = workspaceAround(c, b, a)
	}
	return diffFiles(w, b, a, b)
}

func diffFiles(w *workspace.Workspace, name, a, b string) ([]fileDiff, error) {
	old, err := readVersion(w, a)
	if err != nil {
		return nil, err
	}
	now, err := readVersion(w, b)
	if err != nil {
		return nil, err
	}
	return compareVersions(name, old, now)
}

func readVersion(w *workspace.Workspace, path string) (workspace.Version, error) {
	data, err := limit.ReadStream(path)
	if err != nil {
		return workspace.Version{}, diag.From(err, path)
	}
	return workspace.ReadVersion(w, path, data)
}

// workspaceAround finds, in the folders above them, a workspace whose trees or prefabs include one of the files. It is nil if there is none.
func workspaceAround(c *console, paths ...string) *workspace.Workspace {
	for _, path := range paths {
		path, _ = filepath.Abs(path) // without a working folder nothing is found
		for dir, below := filepath.Dir(path), path; dir != below; dir, below = filepath.Dir(dir), dir {
			entries, _ := os.ReadDir(dir) // nor in a folder that cannot be read
			for _, entry := range entries {
				if !strings.HasSuffix(strings.ToLower(entry.Name()), workspace.Suffix) {
					continue
				}
				if w, err := c.open(filepath.Join(dir, entry.Name())); err == nil && (liesIn(w.SourceDir(), path) || liesIn(w.PrefabDir(), path)) {
					return w
				}
			}
		}
	}
	return nil
}

func liesIn(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

var differenceSigns = map[workspace.DifferenceKind]string{
	workspace.Added: "+", workspace.Removed: "-", workspace.Moved: ">", workspace.Changed: "~", workspace.Rearranged: ".",
}

// printDiff returns errProblems if anything differs. headed puts each file's name over its differences.
func printDiff(c *console, files []fileDiff, headed bool) error {
	for i, file := range files {
		if files[i].Differences = orEmpty(file.Differences); !c.json {
			file.print(c, headed)
		}
	}
	if c.json {
		c.printJSON(struct {
			Files []fileDiff `json:"files"`
		}{orEmpty(files)})
	}
	if len(files) > 0 {
		return errProblems
	}
	return nil
}

func (f fileDiff) print(c *console, headed bool) {
	indent := ""
	if headed {
		if indent = "  "; f.From != "" {
			c.print("%s: moved from %s", f.File, f.From)
		} else {
			c.print("%s: %s", f.File, f.Status)
		}
	}
	for _, d := range f.Differences {
		c.print("%s%s %s", indent, differenceSigns[d.Kind], d.Text)
		for _, v := range d.Values {
			c.print("%s    %s", indent, v)
		}
	}
}
