// Command espalier-editor is the desktop editor for behavior trees and state machines.
package main

import (
	"os"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/spf13/cobra"

	_ "github.com/espalier-bt/espalier/cmd/espalier-editor/internal/clocale" // for its effect on Fyne's start
	"github.com/espalier-bt/espalier/cmd/internal/version"
	"github.com/espalier-bt/espalier/editor"
)

func main() {
	cobra.MousetrapHelpText = "" // on Windows, a double click is the usual way to start
	command := &cobra.Command{
		Use:   "espalier-editor [WORKSPACE [TREE]]",
		Short: "Edit behavior trees and state machines",
		Long: "Opens the editor on WORKSPACE: a .workspace.xml file, or a folder that holds one.\n" +
			"With none it opens the last workspace, or on the first start a copy of the example.",
		Args:          cobra.MaximumNArgs(2),
		SilenceErrors: true, SilenceUsage: true, DisableFlagsInUseLine: true,
		RunE: func(_ *cobra.Command, args []string) error {
			args = append(args, "", "")
			return editor.Protect(version.String(), func() error { return run(args[0], args[1]) })
		},
	}
	os.Exit(execute(command))
}

func run(workspace, tree string) error {
	start, err := editor.Load(workspace, tree)
	if err != nil {
		return err
	}
	if err := checkDisplay(); err != nil {
		return err
	}
	app.SetMetadata(fyne.AppMetadata{ID: "io.github.espalier-bt.editor", Name: "Espalier", Migrations: map[string]bool{"fyneDo": true}})
	application := app.New()
	window, err := editor.NewWindow(application, start)
	if err != nil {
		return err
	}
	window.SetOnClosed(exitSoon)
	window.Show()
	exitOnSignal()
	application.Run()
	return nil
}
