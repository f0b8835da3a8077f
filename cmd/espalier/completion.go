package main

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/export"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// addCompletion tells shells what each argument and flag can be. What it leaves out is a file.
func addCompletion(root *cobra.Command) {
	workspaces, folders, nothing := filesOf(workspace.Suffix), paths(cobra.ShellCompDirectiveFilterDirs), cobra.NoFileCompletions
	trees := namesIn((*workspace.Workspace).Trees)
	drawable := namesIn(func(w *workspace.Workspace) []string { return slices.Concat(w.Trees(), w.Prefabs()) })
	arguments := map[string]cobra.CompletionFunc{
		"new":         inTurn(folders, nothing),
		"check":       inTurn(workspaces, nothing),
		"export":      inTurn(workspaces, trees),
		"implemented": inTurn(workspaces, namesIn(func(w *workspace.Workspace) []string { return w.Meta().Placeholders() })),
		"rename":      inTurn(workspaces, drawable, nothing),
		"run":         inTurn(workspaces, trees, nothing),
		"test":        unlessExported(inTurn(workspaces, nothing)),
		"git-setup":   inTurn(workspaces, nothing),
		"render":      inTurn(workspaces, drawable, nothing),
		"nodes":       completeClasses,
	}
	flags := map[string]map[string]cobra.CompletionFunc{
		"check":  {"explain": oneOf(workspace.Explained()...), "ignore": listOf(workspace.Explained()...)},
		"export": {"format": listOf(string(export.XML), string(export.BSON), string(export.BehaviacBSON), string(export.Go)), "out": folders, "go-out": folders},
		"run":    {"ticks": nothing, "seed": nothing},
		"test":   {"exported": folders, "meta": filesOf(".xml"), "filter": nothing, "min-coverage": nothing},
		"diff":   {"workspace": workspaces},
		"settle": {"only": nothing},
		"render": {"theme": oneOf("light", "dark"), "language": oneOf("en", "zh"), "scale": nothing},
	}
	for _, command := range root.Commands() {
		command.ValidArgsFunction = arguments[command.Name()]
		for name, complete := range flags[command.Name()] {
			cobra.CheckErr(command.RegisterFlagCompletionFunc(name, complete)) // fails if the table names no flag
		}
	}
}

// inTurn completes each argument in its own way, and any further ones as the last.
func inTurn(ways ...cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		return ways[min(len(args), len(ways)-1)](command, args, typed)
	}
}

func paths(kind cobra.ShellCompDirective, endings ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(endings, kind)
}

// filesOf offers folders too.
func filesOf(ending string) cobra.CompletionFunc {
	return paths(cobra.ShellCompDirectiveFilterFileExt, strings.TrimPrefix(ending, "."))
}

func oneOf(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, words, nil), cobra.ShellCompDirectiveNoFileComp
	}
}

// listOf completes the last of several words with commas between them.
func listOf(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		last := strings.LastIndex(typed, ",") + 1
		offers := startingWith(typed[last:], words, strings.Split(typed[:last], ","))
		for i, word := range offers {
			offers[i] = typed[:last] + word
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

// namesIn offers names from the workspace that is the first argument, and none if it does not open.
func namesIn(names func(*workspace.Workspace) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		w, err := workspace.Open(args[0])
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return startingWith(typed, names(w), args[1:]), cobra.ShellCompDirectiveNoFileComp
	}
}

func unlessExported(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if command.Flags().Changed("exported") {
			return filesOf(".scenario.json")(command, args, typed)
		}
		return complete(command, args, typed)
	}
}

// completeClasses falls back on paths for the first argument, which may be a workspace.
func completeClasses(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	classes, _, _ := classesFor(&console{stdout: io.Discard, stderr: io.Discard}, args) // a workspace that does not open has none
	var names []string
	for _, class := range classes {
		if !class.Hidden || class.Family == meta.Roots {
			names = append(names, class.Name)
		}
	}
	if len(args) == 0 {
		return startingWith(typed, names, nil), cobra.ShellCompDirectiveDefault
	}
	return startingWith(typed, names, args), cobra.ShellCompDirectiveNoFileComp
}

func startingWith(typed string, words, given []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !strings.HasPrefix(word, typed) || slices.Contains(given, word)
	})
}
