package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// tell shows a message box if the stream leads nowhere, as in a release, which has no console.
func tell(stream *os.File, text string) {
	if stream != nil {
		if _, err := stream.WriteString(text); err == nil {
			return
		}
	}
	var icon uint32 = windows.MB_ICONINFORMATION
	if stream == os.Stderr {
		icon = windows.MB_ICONERROR
	}
	if wide, err := windows.UTF16PtrFromString(text); err == nil {
		_, _ = windows.MessageBox(0, wide, windows.StringToUTF16Ptr("Espalier"), icon|windows.MB_SETFOREGROUND) // there is nowhere else to report to
	}
}
