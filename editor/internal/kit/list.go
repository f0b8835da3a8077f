package kit

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/espalier-bt/espalier/editor/internal/look"
)

// An Item is a line of a list. One with children is a group that folds.
type Item struct {
	Key      string // identifies the line when it is current or folded
	Icon     string
	IconInk  fyne.ThemeColorName
	Text     string
	Ink      fyne.ThemeColorName // the foreground if empty
	Note     string              // at the right
	NoteInk  fyne.ThemeColorName // muted if empty
	Tip      string
	Keywords string // more text for a search to match
	Tools    []Tool
	Indent   int
	Children []Item
	Folder   bool // a group even while it is empty

	OnTap, OnDoubleTap func()
	OnMenu             func(inWindow fyne.Position)
	Drag               Drag
	// OnSearch, if set, is told each query, and none hides the line.
	OnSearch func(query string)
}

func (i *Item) isGroup() bool { return i.Folder || len(i.Children) > 0 }

// A Drag follows a line that is dragged out of its list.
type Drag interface {
	MoveTo(inWindow fyne.Position)
	Drop()
}

// Grouped adds an item to the group with the given title, which is made if need be. With no title it stands alone.
func Grouped(items []Item, title string, item Item) []Item {
	if title == "" {
		return append(items, item)
	}
	i := slices.IndexFunc(items, func(group Item) bool { return group.Text == title && len(group.Children) > 0 })
	if i < 0 {
		return append(items, Item{Key: "group:" + title, Text: title, Ink: look.Muted, Children: []Item{item}})
	}
	items[i].Children = append(items[i].Children, item)
	return items
}

// Filter returns the items that hold every word of the query, in their groups. A group's own title does not count.
func Filter(items []Item, query string) (kept []Item) {
	words := strings.Fields(strings.ToLower(query))
	if len(words) == 0 {
		return items
	}
	for _, item := range items {
		text := strings.ToLower(item.Text + " " + item.Keywords)
		if item.OnSearch != nil {
			item.OnSearch(query)
			kept = append(kept, item)
		} else if !item.isGroup() && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			kept = append(kept, item)
		} else if item.Children = Filter(item.Children, query); len(item.Children) > 0 {
			kept = append(kept, item)
		}
	}
	return kept
}

type line struct {
	*Item
	depth int
}

// A List shows items. Only the lines in view have widgets.
type List struct {
	*fyne.Container
	folded  map[string]bool // by the key of a group
	host    *Host
	view    *widget.List
	empty   *Paragraph
	items   []Item
	lines   []line
	query   string
	current string
	target  string
	drag    Drag
}

// NewList makes a list, with the text that it shows when it has no items.
func (h *Host) NewList(whenEmpty string) *List {
	l := &List{host: h, folded: map[string]bool{}, empty: NewParagraph(whenEmpty, look.Muted)}
	l.view = widget.NewList(
		func() int { return len(l.lines) },
		func() fyne.CanvasObject { return newRow(l) },
		func(i widget.ListItemID, o fyne.CanvasObject) { o.(*row).show(l.lines[i]) },
	)
	l.view.HideSeparators = true
	l.Container = container.NewStack(l.view, Inset(2, 5, container.NewVScroll(l.empty)))
	return l
}

// SayWhenEmpty replaces the text that stands in for the lines.
func (l *List) SayWhenEmpty(text string) { l.empty.Set(text, look.Muted) }

// SetItems replaces the items.
func (l *List) SetItems(items []Item) {
	l.items = items
	l.reload()
}

// Fold closes, or opens, every group among the items.
func (l *List) Fold(items []Item, closed bool) {
	for _, item := range items {
		if item.isGroup() {
			l.folded[item.Key] = closed
			l.Fold(item.Children, closed)
		}
	}
}

// unfoldTo opens the groups around the item that has the key, and reports whether there is one.
func (l *List) unfoldTo(items []Item, key string) bool {
	for _, item := range items {
		if item.Key == key {
			return true
		}
		if l.unfoldTo(item.Children, key) {
			delete(l.folded, item.Key)
			return true
		}
	}
	return false
}

// Search shows only the items that match, with every group open.
func (l *List) Search(query string) {
	l.query = strings.TrimSpace(query)
	l.reload()
	l.view.ScrollToTop()
}

// SetCurrent marks the line that has the key and scrolls to it.
func (l *List) SetCurrent(key string) {
	if l.current == key {
		return
	}
	if l.current = key; key != "" && l.currentIndex() < 0 && l.unfoldTo(l.items, key) {
		l.reload()
	}
	if i := l.currentIndex(); i >= 0 {
		l.view.ScrollTo(i)
	}
	l.view.Refresh()
}

func (l *List) currentIndex() int {
	return slices.IndexFunc(l.lines, func(ln line) bool { return ln.Key != "" && ln.Key == l.current })
}

// step makes the next line that is no group current, going up or down.
func (l *List) step(by int) {
	for i := l.currentIndex() + by; i >= 0 && i < len(l.lines); i += by {
		if !l.lines[i].isGroup() {
			l.SetCurrent(l.lines[i].Key)
			return
		}
	}
}

// bestMatch returns the key of the shortest line that starts with the query, or else of the first line.
func (l *List) bestMatch() string {
	var best *Item
	starts := func(item *Item) bool { return strings.HasPrefix(strings.ToLower(item.Text), strings.ToLower(l.query)) }
	for _, ln := range l.lines {
		if ln.OnSearch != nil && best != nil && best.OnSearch == nil {
			continue
		}
		if !ln.isGroup() && (best == nil || starts(ln.Item) && (!starts(best) || len(ln.Text) < len(best.Text))) {
			best = ln.Item
		}
	}
	if best == nil || l.query == "" {
		return ""
	}
	return best.Key
}

// NewSearch makes an entry that filters the list and works it with the arrows and Enter.
func (l *List) NewSearch(placeholder string) *Entry {
	e := l.host.NewEntry(placeholder)
	e.OnChanged = func(query string) {
		l.Search(query)
		l.SetCurrent(l.bestMatch())
	}
	e.OnKey = func(key fyne.KeyName) bool {
		switch i := l.currentIndex(); {
		case key == fyne.KeyDown:
			l.step(1)
		case key == fyne.KeyUp:
			l.step(-1)
		case IsEnter(key) && i >= 0:
			l.tap(l.lines[i].Item, l.lines[i].OnDoubleTap != nil)
		default:
			return false
		}
		return true
	}
	return e
}

func (l *List) isOpen(item *Item) bool { return l.query != "" || !l.folded[item.Key] }

func (l *List) reload() {
	l.lines = nil
	l.flatten(Filter(l.items, l.query), 0)
	if notice := l.Objects[1]; len(l.lines) > 0 {
		notice.Hide()
	} else {
		notice.Show()
	}
	l.Refresh()
}

func (l *List) flatten(items []Item, depth int) {
	for i := range items {
		item := &items[i]
		l.lines = append(l.lines, line{item, depth + item.Indent})
		if l.isOpen(item) {
			l.flatten(item.Children, depth+1)
		}
	}
}

func (l *List) tap(item *Item, twice bool) {
	switch {
	case item.isGroup():
		l.folded[item.Key] = !l.folded[item.Key]
		l.reload()
	case twice && item.OnDoubleTap != nil:
		item.OnDoubleTap()
	case item.OnTap != nil:
		item.OnTap()
	}
}

func (i *Item) inks() (icon, text, note fyne.ThemeColorName) {
	return cmp.Or(i.IconInk, look.Muted), cmp.Or(i.Ink, theme.ColorNameForeground), cmp.Or(i.NoteInk, look.Muted)
}
