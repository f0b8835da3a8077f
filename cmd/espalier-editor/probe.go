//go:build e2e

package main

import (
	"os"

	"github.com/espalier-bt/espalier/editor/e2e/probe"
)

func init() { go probe.Serve(os.Stdin, os.Stdout) }
