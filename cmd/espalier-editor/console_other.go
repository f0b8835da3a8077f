//go:build !windows

package main

import "os"

func tell(stream *os.File, text string) {
	_, _ = stream.WriteString(text) // there is nowhere else to report to
}
