package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"github.com/espalier-bt/espalier/meta/diag"
)

// console is where a command writes: results to standard output, messages to standard error.
type console struct {
	stdout, stderr io.Writer
	// json is set if the result is wanted as one JSON value.
	json bool
	// failure is the first error in writing a result, which makes the command fail.
	failure error
}

// print writes one line of the result.
func (c *console) print(format string, args ...any) {
	_, err := fmt.Fprintf(c.stdout, format+"\n", args...)
	c.failure = cmp.Or(c.failure, err)
}

// printJSON writes the whole result.
func (c *console) printJSON(result any) {
	encoder := json.NewEncoder(c.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	c.failure = cmp.Or(c.failure, encoder.Encode(result))
}

// tolerateClosedOutput makes it no failure if the reader leaves, as a pager does, before the returned function is called.
func (c *console) tolerateClosedOutput() (done func()) {
	signal.Ignore(syscall.SIGPIPE)
	return func() {
		if errors.Is(c.failure, syscall.EPIPE) {
			c.failure = nil
		}
	}
}

// say writes one line of a message.
func (c *console) say(format string, args ...any) {
	_, _ = fmt.Fprintf(c.stderr, format+"\n", args...) // there is nowhere left to report a failure
}

// fail says why a command could not run.
func (c *console) fail(problems diag.List) {
	for _, problem := range problems {
		if problem.File == "" && problem.Node.Class == "" {
			c.say("espalier: %s", problem.Message)
		} else {
			c.say("%v", problem)
		}
	}
	if c.json {
		c.printJSON(reportOf(problems))
	}
}

// onTerminal reports whether a person is watching the messages.
func (c *console) onTerminal() bool {
	file, ok := c.stderr.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// report is how JSON output lists problems.
type report struct {
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Problems diag.List `json:"problems"`
}

func reportOf(problems diag.List) report {
	return report{problems.Count(diag.Error), problems.Count(diag.Warning), orEmpty(problems)}
}

func (r report) String() string {
	return count(r.Errors, "error") + ", " + count(r.Warnings, "warning")
}

// outcome returns what a command that found these problems returns.
func (r report) outcome() error {
	if r.Errors > 0 {
		return errProblems
	}
	return nil
}

// orEmpty makes JSON show an empty list rather than null.
func orEmpty[S ~[]T, T any](list S) S { return append(S{}, list...) }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
