package assets

import (
	"embed"
	"encoding/json"
	"fmt"
	"path"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// Each folder is named after its language. Its files, one for each part of the
// project, map English source text to its translation.
//
//go:embed locales/*/*.json
var locales embed.FS

// A Translator turns English source text into one language.
// Text that its catalogue lacks stays English.
type Translator struct {
	localizer *i18n.Localizer
}

// NewTranslator picks the catalogue that best suits the locales, which are
// tags such as "zh-CN" in order of preference.
func NewTranslator(preferred ...string) (*Translator, error) {
	bundle := i18n.NewBundle(language.English)
	folders, err := locales.ReadDir("locales")
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		if err := addCatalogue(bundle, folder.Name()); err != nil {
			return nil, err
		}
	}
	return &Translator{localizer: i18n.NewLocalizer(bundle, preferred...)}, nil
}

// Catalogue returns the translations of one language, such as "zh-Hans", by source text.
func Catalogue(tag string) (map[string]string, error) {
	folder := path.Join("locales", tag)
	files, err := locales.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	entries := map[string]string{}
	for _, file := range files {
		data, err := locales.ReadFile(path.Join(folder, file.Name()))
		if err == nil {
			err = json.Unmarshal(data, &entries)
		}
		if err != nil {
			return nil, fmt.Errorf("catalogue %s/%s: %w", tag, file.Name(), err)
		}
	}
	return entries, nil
}

// addCatalogue bypasses the library's file format, which reserves keys such as "Description" and "Other".
func addCatalogue(bundle *i18n.Bundle, tag string) error {
	entries, err := Catalogue(tag)
	if err != nil {
		return err
	}
	messages := make([]*i18n.Message, 0, len(entries))
	for source, text := range entries {
		messages = append(messages, &i18n.Message{ID: source, Other: text})
	}
	return bundle.AddMessages(language.Make(tag), messages...)
}

// Text translates source. The verbs of a format are left for the caller to fill.
func (t *Translator) Text(source string) string {
	text, err := t.localizer.Localize(&i18n.LocalizeConfig{MessageID: source})
	if err != nil {
		return source
	}
	return text
}

// Plural translates the form that suits count. The plural form is the key.
func (t *Translator) Plural(one, other string, count int) string {
	text, err := t.localizer.Localize(&i18n.LocalizeConfig{MessageID: other, PluralCount: count})
	switch {
	case err == nil:
		return text
	case count == 1:
		return one
	}
	return other
}
