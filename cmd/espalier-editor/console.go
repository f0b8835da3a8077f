package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/cmd/internal/version"
)

const couldNotRun = 2

// execute runs the command and returns the exit status. What it has to say goes out
// in one piece, which is a message box where there is no console.
func execute(command *cobra.Command) int {
	var answer strings.Builder
	command.Version = version.String()
	command.SetOut(&answer)
	if err := command.Execute(); err != nil {
		tell(os.Stderr, fmt.Sprintln("espalier-editor:", err))
		return couldNotRun
	}
	if answer.Len() > 0 {
		tell(os.Stdout, answer.String())
	}
	return 0
}
