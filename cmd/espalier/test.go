package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/editor/preview"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/runtime/exported"
	"github.com/espalier-bt/espalier/runtime/scenario"
	"github.com/espalier-bt/espalier/workspace"
)

func testCommand(c *console) *cobra.Command {
	var exportDir, metaFile string
	command := &cobra.Command{
		Use:   "test WORKSPACE | test --exported DIR [--meta FILE] PATH...",
		Short: "Run scenario files",
		Long: `Run the *.scenario.json files in a workspace's folder on its source trees.

With --exported, run the scenario files or folders named on exported trees instead.`,
		DisableFlagsInUseLine: true,
		Args: func(command *cobra.Command, args []string) error {
			switch {
			case exportDir != "":
				return cobra.MinimumNArgs(1)(command, args)
			case metaFile != "":
				return errors.New("--meta goes with --exported")
			}
			return cobra.ExactArgs(1)(command, args)
		},
		RunE: func(command *cobra.Command, places []string) error {
			var library *runtime.Library
			var err error
			if exportDir != "" {
				library, err = exportedLibrary(exportDir, metaFile)
			} else {
				library, places, err = workspaceLibrary(places[0])
			}
			if err != nil {
				return err
			}
			paths, err := scenario.Find(places...)
			if err != nil {
				return err
			}
			return runScenarios(command.Context(), c, library, paths)
		},
	}
	command.Flags().StringVar(&exportDir, "exported", "", "a folder of exported trees, in any format")
	command.Flags().StringVar(&metaFile, "meta", "", "the designer meta, if the export holds no full one")
	return command
}

// workspaceLibrary also returns the folders in which the workspace's scenarios lie.
func workspaceLibrary(path string) (*runtime.Library, []string, error) {
	w, err := workspace.Open(path)
	if err != nil {
		return nil, nil, err
	}
	folders := []string{w.Dir()}
	if _, err := os.Stat(w.SourceDir()); err == nil {
		folders = append(folders, w.SourceDir())
	}
	library, err := preview.Library(w)
	return library, folders, err
}

func exportedLibrary(dir, metaFile string) (*runtime.Library, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	if metaFile == "" {
		found, _ := fs.Glob(os.DirFS(dir), "meta/*"+meta.ExportSuffix) // the pattern is well formed
		if len(found) != 1 {
			return nil, errors.New(dir + " holds no single full meta; name the designer meta with --meta")
		}
		metaFile = filepath.Join(dir, found[0])
	}
	m, err := meta.Load(metaFile)
	if err != nil {
		return nil, err
	}
	files := runtime.Files(os.DirFS(dir))
	// Messages name a file by its path from here, not from the export folder.
	return runtime.NewLibrary(m, func(name string) (*exported.Tree, error) {
		tree, err := files(name)
		var problems diag.List
		if errors.As(err, &problems) {
			for i := range problems {
				problems[i].File = filepath.Join(dir, problems[i].File)
			}
		} else if err == nil {
			tree.File = filepath.Join(dir, tree.File)
		}
		return tree, err
	})
}

type scenarioReport struct {
	File     string    `json:"file"`
	Passed   bool      `json:"passed"`
	Problems diag.List `json:"problems,omitempty"`
}

func runScenarios(ctx context.Context, c *console, library *runtime.Library, paths []string) error {
	if len(paths) == 0 {
		c.say("espalier: there are no *%s files to run", scenario.Suffix)
	}
	reports, failed := []scenarioReport{}, 0
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return err
		}
		problems := diag.From(runScenario(library, path), path)
		reports = append(reports, scenarioReport{path, problems == nil, problems})
		if problems == nil {
			continue
		}
		if failed++; !c.json {
			c.print("FAIL %s", path)
			for _, problem := range problems {
				c.print("  %v", problem)
			}
		}
	}
	if c.json {
		c.printJSON(struct {
			Passed    int              `json:"passed"`
			Failed    int              `json:"failed"`
			Scenarios []scenarioReport `json:"scenarios"`
		}{len(paths) - failed, failed, reports})
	} else {
		c.print("%d passed, %d failed", len(paths)-failed, failed)
	}
	if failed > 0 {
		return errProblems
	}
	return nil
}

func runScenario(library *runtime.Library, path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	s, err := scenario.Parse(path, data)
	if err != nil {
		return err
	}
	return s.Run(library)
}
