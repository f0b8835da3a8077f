// Package clocale makes English of locales such as C.UTF-8, which name no language.
//
// Fyne logs an error about them while it initialises, which is before main. Go initialises
// packages in the order of their paths as their imports allow, so this one, which needs
// little, comes before the translation libraries that Fyne waits for. Keep its imports few.
package clocale

import (
	"os"

	"github.com/jeandeaual/go-locale"
)

func init() {
	// LANGUAGE chooses only the language of messages, so the encoding of typed text stays as it is.
	if language, _ := locale.GetLanguage(); language == "C" || language == "POSIX" {
		_ = os.Setenv("LANGUAGE", "en") // if this fails, Fyne only complains
	}
}
