package main

import (
	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/meta/diag"
)

func renameCommand(c *console) *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:   "rename WORKSPACE OLD NEW",
		Short: "Rename a type, member, key, tree or prefab everywhere",
		Long: "Rename a type, blackboard, instance, custom node, tree or prefab in the meta, every tree and prefab, and the scenarios.\n" +
			"For a part of one, give OLD as Type::name, Type::method::parameter or tree::local, and NEW as the bare name.",
		Args: cobra.ExactArgs(3),
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := c.openWith(args[0])
			if err != nil {
				return err
			}
			// A file that cannot be read would keep the old name unnoticed.
			if unreadable := w.Unreadable(); len(unreadable) > 0 {
				return unreadable
			}
			if err := w.Rename(args[1], args[2]); err != nil {
				return diag.Diagnostic{File: w.Path(), Message: diag.Because(err)}
			}
			var changed []string
			for _, file := range w.Unsaved() {
				changed = append(changed, file.Name())
			}
			if !dryRun {
				if err := c.save(w); err != nil {
					return append(diag.From(err, ""), diag.Diagnostic{Message: diag.Say("nothing was renamed")})
				}
			}
			printRenamed(c, changed, dryRun)
			return nil
		},
	}
	command.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "list the files that would change, and change none")
	return command
}

func printRenamed(c *console, changed []string, dryRun bool) {
	if c.json {
		c.printJSON(struct {
			Changed []string `json:"changed"`
		}{orEmpty(changed)})
		return
	}
	for _, name := range changed {
		c.print("%s", name)
	}
	if dryRun {
		c.print("%s would change", count(len(changed), "file"))
	} else {
		c.print("%s changed", count(len(changed), "file"))
	}
}
