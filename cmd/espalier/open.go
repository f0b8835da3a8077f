package main

import (
	"errors"

	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/workspace"
)

// open opens a workspace, and says what has become of a save that was cut short.
func (c *console) open(path string) (*workspace.Workspace, error) {
	w, err := workspace.Open(path)
	if err == nil {
		c.sayRecovered(w)
	}
	return w, err
}

// save saves all the edits or none.
func (c *console) save(w *workspace.Workspace) error {
	defer c.sayRecovered(w)
	defer c.sayUpgrades(w)
	return w.Save(w.Unsaved()...)
}

func (c *console) sayRecovered(w *workspace.Workspace) {
	for _, notice := range w.Recovered() {
		c.say("%v", notice)
	}
}

// openWith opens a workspace for a command that cannot run without its meta and the named trees.
// A tree that exists but cannot be read is a problem for the command to report.
func (c *console) openWith(path string, trees ...string) (*workspace.Workspace, error) {
	w, err := c.open(path)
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
