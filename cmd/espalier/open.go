package main

import (
	"errors"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// openWith opens a workspace for a command that cannot run without its meta and the named trees.
// A tree that exists but cannot be read is a problem for the command to report.
func openWith(path string, trees ...string) (*workspace.Workspace, error) {
	w, err := workspace.Open(path)
	if err != nil {
		return nil, err
	}
	if !w.HasMeta() {
		return nil, w.Problems()
	}
	for _, name := range trees {
		var problem diag.Diagnostic
		if _, err := w.Tree(name); errors.As(err, &problem) && problem.Code == "missing-tree" {
			return nil, err
		}
	}
	return w, nil
}
