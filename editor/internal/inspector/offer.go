package inspector

import (
	"strconv"

	"fyne.io/fyne/v2"

	"github.com/espalier-bt/espalier/editor/internal/form"
	"github.com/espalier-bt/espalier/editor/internal/kit"
	"github.com/espalier-bt/espalier/editor/internal/look"
)

// Offer opens a picker under a widget. chosen is given the result of the option that is taken.
func Offer(host *kit.Host, anchor fyne.CanvasObject, options []form.Option, chosen func(error)) {
	var items []kit.Item
	var current string
	for i, option := range options {
		item := kit.Item{
			Key: strconv.Itoa(i), Icon: option.Icon, IconInk: look.Tone(option.Tone), Text: option.Text, Note: option.Note, Tip: option.Tip,
			Keywords: option.Keywords, OnTap: func() { chosen(option.Choose()) },
		}
		if option.Create != nil {
			var typed string
			item.OnSearch, item.OnTap = func(query string) { typed = query }, func() { option.Create(typed) }
		}
		if option.Current {
			current = item.Key
		}
		items = kit.Grouped(items, option.Group, item)
	}
	host.PickBelow(anchor, items, current)
}
