package editor

import (
	"fmt"
	"os"
	"slices"

	"fyne.io/fyne/v2"
	"github.com/jeandeaual/go-locale"

	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
	"github.com/espalier-bt/espalier/editor/internal/prefs"
	"github.com/espalier-bt/espalier/editor/internal/tr"
)

// scaleVariable is the only way to give Fyne a scale. It is read again whenever the theme is set.
const scaleVariable = "FYNE_SCALE"

// givenScale is what the environment asked for, which holds unless the user chooses a scale.
var givenScale = os.Getenv(scaleVariable)

func useLanguage(tag string) error {
	if tag != "" {
		return tr.Use(tag)
	}
	locales, _ := locale.GetLocales() // a system that names none gets English
	return tr.Use(locales...)
}

func useLook(p prefs.Preferences) error {
	scale, colours := givenScale, look.Dark
	if p.Scale != 0 {
		scale = fmt.Sprint(p.Scale)
	}
	if p.Theme == prefs.Light {
		colours = look.Light
	}
	err := os.Setenv(scaleVariable, scale)
	fyne.CurrentApp().Settings().SetTheme(colours())
	return err
}

// prefer changes the preferences, for this window even if they cannot be written.
func (e *editor) prefer(change func(*prefs.Preferences)) {
	old := e.preferences
	change(&e.preferences)
	if e.preferences.Theme != old.Theme || e.preferences.Scale != old.Scale {
		c := e.window.Canvas()
		size, scale := c.Size(), c.Scale()
		if e.desk.Report(useLook(e.preferences)); c.Scale() != scale { // the window keeps its pixels, or it might outgrow the screen
			e.window.Resize(fyne.NewSize(size.Width*scale/c.Scale(), size.Height*scale/c.Scale()))
		}
	}
	if e.preferences.Language != old.Language && e.desk.Report(useLanguage(e.preferences.Language)) {
		e.desk.Report(e.rebuild())
	}
	e.controls.update()
	e.desk.Report(prefs.Update(change))
}

func (e *editor) preferenceCommands() []*command {
	isLight := func() bool { return e.preferences.Theme == prefs.Light }
	return []*command{
		{
			label: tr.T("Light Theme"),
			face: func(face *kit.Face) {
				if isLight() {
					face.Label = tr.T("Dark Theme")
				}
			},
			run: func() {
				other := prefs.Light
				if isLight() {
					other = prefs.Dark
				}
				e.prefer(func(p *prefs.Preferences) { p.Theme = other })
			},
		},
		{label: tr.T("Preferences…"), shortcut: ctrl(fyne.KeyComma), run: e.askPreferences},
	}
}

func (e *editor) askPreferences() {
	scales, scaleNames := []float64{0, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.5, 1.8, 2}, []string{tr.T("As the system")}
	for _, scale := range scales[1:] {
		scaleNames = append(scaleNames, fmt.Sprintf("%.0f%%", scale*100))
	}
	e.host.Ask(kit.Dialog{Title: tr.T("Preferences"), Answers: []kit.Answer{kit.Done()}, Body: kit.Down(6,
		kit.Labelled(tr.T("Theme"), preference(e, []prefs.Theme{prefs.Dark, prefs.Light}, []string{tr.T("Dark"), tr.T("Light")},
			func(p *prefs.Preferences) *prefs.Theme { return &p.Theme })),
		// Each language is named in itself, for those who cannot read the current one.
		kit.Labelled(tr.T("Language"), preference(e, []string{"", "en", "zh-Hans"}, []string{tr.T("As the system"), "English", "简体中文"},
			func(p *prefs.Preferences) *string { return &p.Language })),
		kit.Labelled(tr.T("Interface scale"), preference(e, scales, scaleNames, func(p *prefs.Preferences) *float64 { return &p.Scale })),
	)})
}

// preference makes a field whose choice takes effect at once, in its own dialog too.
func preference[T comparable](e *editor, values []T, names []string, field func(*prefs.Preferences) *T) *kit.Button {
	return e.host.NewChooser(names, max(0, slices.Index(values, *field(&e.preferences))), func(i int) {
		e.host.Dismiss()
		e.prefer(func(p *prefs.Preferences) { *field(p) = values[i] })
		e.askPreferences()
	})
}
