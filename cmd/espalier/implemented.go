package main

import (
	"slices"

	"github.com/spf13/cobra"
)

func implementedCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "implemented WORKSPACE [NAME...]",
		Short: "Mark placeholders as implemented, or list them",
		Long: "Mark methods, given as Type::name, and custom nodes as implemented, so that trees that use them can be exported.\n" +
			"Then list the placeholders that are left.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := c.open(args[0])
			if err != nil {
				return err
			}
			before := w.Meta().Placeholders()
			if err := w.Types().MarkImplemented(args[1:]...); err != nil {
				return err
			}
			if err := w.Types().Save(); err != nil {
				return err
			}
			c.sayUpgrades(w)
			left := w.Meta().Placeholders()
			printImplemented(c, slices.DeleteFunc(before, func(name string) bool { return slices.Contains(left, name) }), left)
			return nil
		},
	}
}

func printImplemented(c *console, marked, left []string) {
	if c.json {
		c.printJSON(struct {
			Marked       []string `json:"marked"`
			Placeholders []string `json:"placeholders"`
		}{orEmpty(marked), orEmpty(left)})
		return
	}
	for _, name := range marked {
		c.print("Marked %s as implemented", name)
	}
	for _, name := range left {
		c.print("Placeholder: %s", name)
	}
	c.print("%s left", count(len(left), "placeholder"))
}
