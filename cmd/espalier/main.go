// Command espalier checks, exports, runs and tests workspaces from a terminal or a build server.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/cmd/internal/version"
	"github.com/espalier-bt/espalier/meta/diag"
)

// commands lists the subcommands, in the order in which the help shows them.
var commands = []func(*console) *cobra.Command{
	newCommand,
	checkCommand,
	exportCommand,
	implementedCommand,
	renameCommand,
	upgradeCommand,
	runCommand,
	testCommand,
	diffCommand,
	mergeCommand,
	settleCommand,
	gitSetupCommand,
	renderCommand,
	nodesCommand,
}

// The exit statuses.
const (
	statusFine      = 0
	statusProblems  = 1
	statusCannotRun = 2
)

// errProblems is returned by a command that ran, and has reported problems.
// Any other error means that it could not run.
var errProblems = errors.New("problems were found")

// errNoMeta ends a check that has listed why the meta cannot be read.
var errNoMeta = errors.New("without the meta, types and operands were not checked")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// execute runs one command line and returns its exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c := &console{stdout: stdout, stderr: stderr}
	root := rootCommand(c)
	root.SetArgs(append([]string{}, args...)) // nil would mean the process's own
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	command, err := root.ExecuteContextC(ctx)
	if c.failure != nil {
		err = fmt.Errorf("cannot write the output: %w", c.failure)
	}
	switch {
	case err == nil:
		return statusFine
	case errors.Is(err, errProblems):
		return statusProblems
	case errors.Is(err, errNoMeta):
		c.say("espalier: %v", err)
	case !started:
		c.say("espalier: %v\nUsage: %s\nSee %s --help.", err, command.UseLine(), command.CommandPath())
	default:
		c.fail(diag.From(err, ""))
	}
	return statusCannotRun
}

func rootCommand(c *console) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "espalier",
		Short: "Check, export, run and test behavior trees and state machines",
		Long: `Check, export, run and test behavior trees and state machines.

WORKSPACE is a .workspace.xml file, or a folder that holds exactly one.
The exit status is 0 if all is well, 1 if problems were found, and 2 if the command could not run.`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(plainFlagError)
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print the result as JSON")
	for _, command := range commands {
		root.AddCommand(command(c))
	}
	addCompletion(root)
	return root
}
