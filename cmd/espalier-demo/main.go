// Command espalier-demo is a small game server that runs the example workspace's
// exports on Go structs, and takes up each new export while it runs.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/espalier-bt/espalier/runtime/debug"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newCommand().ExecuteContext(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func newCommand() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "espalier-demo EXPORTS",
		Short: "Run the example workspace's exports in a small Go game, reloading them when they change",
		Example: `  espalier new castle --example
  espalier export castle
  espalier-demo castle/exported --debug --record castle.esrec`,
		Args: cobra.ExactArgs(1), SilenceErrors: true,
		RunE: func(command *cobra.Command, args []string) error {
			command.SilenceUsage = true
			if s.exports = args[0]; s.guards < 1 || s.frames < 0 || s.pause < 0 {
				return fmt.Errorf("--guards must be at least 1, and --frames and --pause cannot be negative")
			}
			return serve(command.Context(), s, command.OutOrStdout())
		},
	}
	flags := command.Flags()
	flags.IntVar(&s.guards, "guards", 2, "how many guards patrol")
	flags.Int64Var(&s.frames, "frames", 0, "stop after this many frames; 0 runs until interrupted")
	flags.DurationVar(&s.pause, "pause", frameLength, "real time between frames")
	flags.Uint64Var(&s.seed, "seed", 1, "the seed of the agents' random choices")
	flags.StringVar(&s.debug, "debug", "", "let the editor attach; --debug=ADDRESS listens there")
	flags.Lookup("debug").NoOptDefVal = debug.DefaultAddress
	flags.StringVar(&s.token, "token", "", "what the editor must give; needed unless the address is loopback")
	flags.StringVar(&s.record, "record", "", "write a recording to this `file`")
	return command
}

type settings struct {
	exports              string
	guards               int
	frames               int64
	pause                time.Duration
	seed                 uint64
	debug, token, record string
}
