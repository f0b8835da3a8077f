package main

import (
	"github.com/spf13/cobra"
	"slices"

	"github.com/espalier-bt/espalier/assets"
	"github.com/espalier-bt/espalier/export/graph"
	"github.com/espalier-bt/espalier/export/graph/cards"
	"github.com/espalier-bt/espalier/export/picture"
	"github.com/espalier-bt/espalier/meta/diag"
)

type rendering struct {
	file, theme, language string
	prefab, topDown       bool
	scale                 float64
}

func renderCommand(c *console) *cobra.Command {
	var r rendering
	command := &cobra.Command{
		Use:   "render WORKSPACE TREE -o FILE",
		Short: "Draw a tree as an SVG or PNG picture",
		Long:  "Draw a tree or state machine as the editor's canvas shows it. The ending of FILE, .svg or .png, gives the format.",
		Args:  cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := r.draw(c, args[0], args[1]); err != nil {
				return err
			}
			if c.json {
				c.printJSON(map[string]string{"file": r.file})
			} else {
				c.print("Drew %s", r.file)
			}
			return nil
		},
	}
	command.Flags().StringVarP(&r.file, "out", "o", "", "the `FILE` to write")
	command.Flags().StringVar(&r.theme, "theme", "light", "the `NAME` of the colours: light or dark")
	command.Flags().StringVar(&r.language, "language", "en", "the `TAG` of the cards' language: en or zh")
	command.Flags().Float64Var(&r.scale, "scale", picture.DefaultScale, "draw a PNG at `N` times the natural size")
	command.Flags().BoolVar(&r.prefab, "prefab", false, "TREE names a prefab, even if a tree has that name too")
	command.Flags().BoolVar(&r.topDown, "top-down", false, "lay a tree out from the top, not from the left")
	return command
}

func (r rendering) draw(c *console, path, name string) error {
	if r.file == "" {
		return diag.Say("give the picture's file with -o, such as -o tree.svg")
	}
	palette, known := map[string]graph.Palette{"light": graph.Light(), "dark": graph.Dark()}[r.theme]
	if !known {
		return diag.Say("the theme must be light or dark, not %q", r.theme)
	}
	if r.language != "en" && r.language != "zh" {
		return diag.Say("the language must be en or zh, not %q", r.language)
	}
	translator, err := assets.NewTranslator(r.language)
	if err != nil {
		return err
	}
	w, err := c.open(path)
	if err != nil {
		return err
	}
	find := w.Tree
	if _, err := w.Tree(name); r.prefab || err != nil && slices.Contains(w.Prefabs(), name) {
		find = w.Prefab
	}
	doc, err := find(name)
	if err != nil {
		return err
	}
	model := cards.Model(doc, doc.Check(), translator.Text)
	if r.topDown {
		model.Flow = graph.TopDown
	}
	return picture.Save(r.file, model, picture.Style{Palette: palette, Scale: r.scale})
}
