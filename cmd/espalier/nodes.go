package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

func nodesCommand(c *console) *cobra.Command {
	var markdown bool
	command := &cobra.Command{
		Use:   "nodes [WORKSPACE] [CLASS...]",
		Short: "Print the node catalog with a workspace's custom nodes, or all about some classes",
		RunE: func(_ *cobra.Command, args []string) error {
			classes, names, err := classesFor(c, args)
			if err != nil {
				return err
			}
			entries, err := catalogEntries(classes, names)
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

// classesFor takes the first argument for a workspace if it is a path and names no built-in class.
func classesFor(c *console, args []string) (classes []*meta.Class, names []string, err error) {
	if len(args) == 0 || findClass(meta.Classes(), args[0]) != nil {
		return meta.Classes(), args, nil
	}
	if _, err := os.Stat(args[0]); err != nil && !strings.ContainsAny(args[0], `/\`) {
		return nil, nil, diag.Say("there is no node class %s, and no such workspace; espalier nodes lists the classes", args[0])
	}
	w, err := c.openWith(args[0])
	if err != nil {
		return nil, nil, err
	}
	return w.Meta().Classes(), args[1:], nil
}

func findClass(classes []*meta.Class, name string) *meta.Class {
	for _, class := range classes {
		if strings.EqualFold(class.Name, name) || strings.EqualFold(class.Title, name) || class.Custom != nil && strings.EqualFold(class.Custom.Name, name) {
			return class
		}
	}
	return nil
}

// catalogEntries describes the named classes, or all that a designer meets, family by family.
func catalogEntries(classes []*meta.Class, names []string) ([]classEntry, error) {
	var entries []classEntry
	for _, name := range names {
		class := findClass(classes, name)
		if class == nil {
			return nil, diag.Say("there is no node class %s; espalier nodes lists them", name)
		}
		entries = append(entries, describeClass(class))
	}
	if len(names) > 0 {
		return entries, nil
	}
	for _, class := range classes {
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
		title := entry.Title
		if entry.Placeholder {
			title += " (placeholder)"
		}
		c.print("  %-23s %s", entry.Name, strings.TrimSuffix(title+": "+entry.Help, ": "))
		if !detailed {
			continue
		}
		for _, field := range entry.Fields {
			c.print("    %-21s %s", field.Name, field.summary())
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
