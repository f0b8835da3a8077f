package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/meta/diag"
)

// A DifferenceKind says what has happened to something.
type DifferenceKind string

// The kinds of difference.
const (
	Added   DifferenceKind = "added"
	Removed DifferenceKind = "removed"
	Moved   DifferenceKind = "moved"
	Changed DifferenceKind = "changed"
	// Rearranged stands for all that was only put elsewhere on the canvas.
	Rearranged DifferenceKind = "rearranged"
)

// A Difference is one thing that sets two versions of a file apart.
type Difference struct {
	Kind DifferenceKind
	// Old and New are the node in each version that has it. For a local, they are the roots.
	Old, New *Node
	// Declaration is the full name of a local or of something in the meta, such as "Guard::Shout::words".
	Declaration string
	// Text says it in a line, and Values lists the details of a change.
	Text   string
	Values []ChangedValue
}

// A ChangedValue is a setting, with its two values in words.
type ChangedValue struct {
	// Field is the name of a node's field; empty for any other setting.
	Field string `json:"field,omitempty"`
	Title string `json:"title"`
	Old   string `json:"old"`
	New   string `json:"new"`
}

func (v ChangedValue) String() string { return v.Title + ": " + v.Old + " → " + v.New }

// A Version is the content that a tree, prefab or meta file had at some time, or has elsewhere.
// It is only for comparing, and must not be edited.
type Version struct {
	// One of these is set.
	Document *Document
	Meta     *meta.Meta
}

// ReadVersion reads a file's content. w lends its types and prefabs, and may be nil. path is for messages.
func ReadVersion(w *Workspace, path string, data []byte) (Version, error) {
	file, err := parseSource(path, data)
	switch {
	case err != nil:
		return Version{}, err
	case file.Root.Name == "meta", file.Root.Name == "metas":
		m, err := parseMeta(path, data)
		return Version{Meta: m}, err
	case w == nil:
		w = &Workspace{meta: meta.New()}
	}
	top, err := rootElement(path, file.Root)
	if err != nil {
		return Version{}, err
	}
	name, _ := cutSuffixFold(filepath.Base(path), treeSuffix)
	d := &Document{history: history{workspace: w, name: name}, path: path, file: file, uses: map[*Document]bool{}}
	d.read(top)
	return Version{Document: d}, nil
}

// OnDisk returns where the document's file is, which a rename changes only when it is saved, and what it held when last read or written.
func (d *Document) OnDisk() (path string, content []byte) { return d.diskPath, d.disk }

// OnDisk is like [Document.OnDisk], for the meta.
func (t *Types) OnDisk() (path string, content []byte) {
	if w := t.workspace; w.metaIsOld() {
		return w.metaPath, w.metaSources.combined
	}
	return t.workspace.metaPath, t.workspace.metaDisk
}

// A Comparison is what has happened between two versions.
type Comparison struct {
	Differences []Difference
	twins       twins
}

// Twin returns what a node of either version is in the other, or nil.
func (c Comparison) Twin(n *Node) *Node { return c.twins[n] }

// Compare tells what has become of a version. Both must be of one kind. translate gives the user's language for English text.
func (v Version) Compare(newer Version, translate func(string) string) (Comparison, error) {
	words := diffWords{translate}
	switch {
	case v.Meta != nil && newer.Meta != nil:
		found := words.compareLists(outlineOfMeta(v.Meta), outlineOfMeta(newer.Meta), "")
		return Comparison{Differences: append(words.compareConflicts(v, newer), found...)}, nil
	case v.Document == nil || newer.Document == nil:
		return Comparison{}, diag.Say("a tree cannot be compared with a meta")
	}
	d := treeDiffer{diffWords: words, twins: pairNodes(v.Document, newer.Document), reordered: map[*Node]bool{}}
	d.compare(v.Document, newer.Document)
	return Comparison{append(words.compareConflicts(v, newer), d.found...), d.twins}, nil
}

// compareConflicts reports merge conflicts that have come or gone, which would otherwise pass for our side.
func (w diffWords) compareConflicts(old, now Version) []Difference {
	was, is := old.conflictCount(), now.conflictCount()
	if was == is {
		return nil
	}
	d := Difference{Kind: Changed, Text: w.in(diag.Say("Changed the merge conflicts that are left"))}
	d.Values = []ChangedValue{w.value(w.in(diag.Say("Conflicts")), strconv.Itoa(was), strconv.Itoa(is))}
	if now.Document != nil {
		d.Old, d.New = old.Document.root, now.Document.root
	}
	return []Difference{d}
}

func (v Version) conflictCount() int {
	if v.Document != nil {
		return len(v.Document.heldConflicts())
	}
	found, _ := conflictsIn("", v.Meta.Bytes()) // reading has refused a file for which this fails
	return len(found)
}

// Compare lists what other settings say differently.
func (s Settings) Compare(newer Settings, translate func(string) string) []Difference {
	outline := func(s Settings) []outlined {
		return []outlined{{kind: diag.Say("the workspace's settings"), facts: []outlinedFact{
			{diag.Say("Name"), s.Name}, {diag.Say("Source folder"), s.Folder}, {diag.Say("Export folder"), s.Export},
			{diag.Say("Language"), s.Language}, flagFact(diag.Say("Whole milliseconds"), s.IntegerTime),
			flagFact(diag.Term("XML"), s.XML), flagFact(diag.Term("BSON"), s.BSON), flagFact(diag.Say("Go code"), s.Go),
			{diag.Say("Go folder"), s.GoFolder}, {diag.Say("Go package"), s.GoPackage}, flagFact(diag.Say("Export on save"), s.ExportOnSave),
		}}}
	}
	return diffWords{translate}.compareLists(outline(s), outline(newer), "")
}

// diffWords words differences in one language.
type diffWords struct{ translate func(string) string }

func (w diffWords) in(text diag.Text) string { return text.In(w.translate) }

// value makes a line of the details, whatever the values hold.
func (w diffWords) value(title, old, now string) ChangedValue {
	shown := func(value string) string {
		return cmp.Or(strings.ReplaceAll(unixLines(value), "\n", " ↵ "), w.in(diag.Say("(none)")))
	}
	return ChangedValue{Title: title, Old: shown(old), New: shown(now)}
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// outOfOrder returns the places of the fewest numbers without which the rest would rise.
func outOfOrder(numbers []int) (places []int) {
	var ends []int // of the best rising run of each length
	before := make([]int, len(numbers))
	for i, n := range numbers {
		length, _ := slices.BinarySearchFunc(ends, n, func(end, n int) int { return numbers[end] - n })
		if before[i] = -1; length > 0 {
			before[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	if len(ends) == len(numbers) {
		return nil
	}
	for i, kept := len(numbers)-1, ends[len(ends)-1]; i >= 0; i-- {
		if i == kept {
			kept = before[i]
		} else {
			places = append(places, i)
		}
	}
	return places
}
