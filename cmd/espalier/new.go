package main

import (
	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/workspace"
)

func newCommand(c *console) *cobra.Command {
	var example bool
	command := &cobra.Command{
		Use:   "new DIR",
		Short: "Make a workspace, empty or from the example",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := createWorkspace(args[0], example)
			if err != nil {
				return err
			}
			if c.json {
				c.printJSON(struct {
					Workspace string   `json:"workspace"`
					Trees     []string `json:"trees"`
				}{w.Path(), orEmpty(w.Trees())})
			} else {
				c.print("Created %s", w.Path())
			}
			return nil
		},
	}
	command.Flags().BoolVar(&example, "example", false, "copy the example workspace, a castle guard")
	return command
}

func createWorkspace(dir string, example bool) (*workspace.Workspace, error) {
	if example {
		return workspace.CreateFrom(dir, assets.Example())
	}
	return workspace.Create(dir)
}
