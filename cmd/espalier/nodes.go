package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

func nodesCommand(c *console) *cobra.Command {
	var markdown bool
	command := &cobra.Command{
		Use:   "nodes [CLASS...]",
		Short: "Print the node catalog, or all about some classes",
		RunE: func(_ *cobra.Command, names []string) error {
			entries, err := catalogEntries(names)
			switch {
			case err != nil:
				return err
			case c.json:
				c.printJSON(entries)
			case markdown:
				printReference(c, entries)
			default:
				printCatalog(c, entries, len(names) > 0)
			}
			return nil
		},
	}
	command.Flags().BoolVar(&markdown, "markdown", false, "print the node reference of the manual")
	return command
}

// catalogEntries describes the named classes, or all that a designer meets, family by family.
func catalogEntries(names []string) ([]classEntry, error) {
	var entries []classEntry
	for _, name := range names {
		at := slices.IndexFunc(meta.Classes(), func(class *meta.Class) bool {
			return strings.EqualFold(class.Name, name) || strings.EqualFold(class.Title, name)
		})
		if at < 0 {
			return nil, diag.Say("there is no node class %s; espalier nodes lists them", name)
		}
		entries = append(entries, describeClass(meta.Classes()[at]))
	}
	if len(names) > 0 {
		return entries, nil
	}
	for _, class := range meta.Classes() {
		if !class.Hidden || class.Family == meta.Roots {
			entries = append(entries, describeClass(class))
		}
	}
	return entries, nil
}

func printCatalog(c *console, entries []classEntry, detailed bool) {
	for i, entry := range entries {
		if i == 0 || entries[i-1].Family != entry.Family {
			c.print("%s", entry.Family)
		}
		c.print("  %-24s%s: %s", entry.Name, entry.Title, entry.Help)
		if !detailed {
			continue
		}
		for _, field := range entry.Fields {
			c.print("    %-22s%s", field.Name, field.summary())
		}
		for _, fact := range entry.facts() {
			c.print("    %s", fact)
		}
	}
}

func printReference(c *console, entries []classEntry) {
	c.print("# Node reference\n")
	c.print("Every kind of node and attachment, under its title in the editor, with its class and field names as files write them.")
	c.print("This page is the output of `espalier nodes --markdown`.")
	for i, entry := range entries {
		if i == 0 || entries[i-1].Family != entry.Family {
			c.print("\n## %s", entry.Family)
		}
		c.print("\n### %s (`%s`)\n\n%s", entry.Title, entry.Name, entry.Help)
		if facts := entry.facts(); len(facts) > 0 {
			c.print("\n%s", strings.Join(facts, " "))
		}
		if len(entry.Fields) > 0 {
			c.print("\n| Field | Value | Default | Notes |\n|---|---|---|---|")
		}
		for _, field := range entry.Fields {
			initial := ""
			if field.Default != "" {
				initial = "`" + field.Default + "`"
			}
			c.print("| %s (`%s`) | %s | %s | %s |", field.Title, field.Name, field.Takes, initial, field.Help)
		}
	}
}
