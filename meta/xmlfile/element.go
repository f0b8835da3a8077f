// Package xmlfile reads and writes the XML files that people keep under version
// control. It remembers how each piece was written (encoding, line ends,
// indentation, quotes, comments), so a file that is read and written again is
// the same byte for byte, and one changed value changes one line. New pieces are
// written as behaviac's designer writes them.
//
// A typed model keeps the Element that it was read from, never changes it, and
// saves by filling in a [Derive]d copy: whatever the model does not understand
// rides along.
package xmlfile

import (
	"slices"
	"strings"
)

// Element is an XML element.
type Element struct {
	Name     string
	Children []*Element
	// Line is where the start tag begins; 0 in an element that was not read.
	Line int

	attrs []attribute
	text  string
	read  *layout // nil in an element that was not read
}

type attribute struct {
	name, value string
	// read is the text from the space before the name to the closing quote. Once the value has changed, it ends at the opening quote.
	read string
}

// head returns what was read up to and including the opening quote.
func (a attribute) head() string { return a.read[:strings.IndexAny(a.read, `"'`)+1] }

// layout is the source text around an element's attributes and children.
type layout struct {
	depth    int
	before   string // space, comments and text since the previous tag
	tagEnd   string // from the last attribute to the end of the start tag
	inside   string // what follows the last child
	endTag   string // empty for a self-closing tag
	text     string // the decoded text, to tell whether it has changed
	children bool
}

// New makes an element. attrs are names and values in turn.
func New(name string, attrs ...string) *Element {
	e := &Element{Name: name, attrs: make([]attribute, 0, len(attrs)/2)}
	for i := 0; i+1 < len(attrs); i += 2 {
		e.attrs = append(e.attrs, attribute{name: attrs[i], value: attrs[i+1]})
	}
	return e
}

// Derive returns a copy of source that can be changed freely, or a new element
// with the given name if source is nil. The children themselves are shared.
func Derive(source *Element, name string) *Element {
	if source == nil {
		return New(name)
	}
	e := *source
	e.attrs = slices.Clone(e.attrs)
	e.Children = slices.Clone(e.Children)
	return &e
}

func (e *Element) find(name string) int {
	if e == nil {
		return -1
	}
	for i := range e.attrs {
		if e.attrs[i].name == name {
			return i
		}
	}
	return -1
}

// Lookup returns an attribute's value and whether it is there. Like the other
// methods that only read, it treats a nil element as an empty one.
func (e *Element) Lookup(name string) (string, bool) {
	if i := e.find(name); i >= 0 {
		return e.attrs[i].value, true
	}
	return "", false
}

// Get returns an attribute's value, or "" if it is absent.
func (e *Element) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Attrs yields the attributes' names and values in file order.
func (e *Element) Attrs(yield func(name, value string) bool) {
	if e == nil {
		return
	}
	for _, a := range e.attrs {
		if !yield(a.name, a.value) {
			return
		}
	}
}

// Set gives an attribute a value. A new attribute goes last.
func (e *Element) Set(name, value string) { e.SetBefore(name, value, nil) }

// SetBefore is like Set, but puts a new attribute before the first one for
// which follows is true.
func (e *Element) SetBefore(name, value string, follows func(other string) bool) {
	if i := e.find(name); i >= 0 {
		if a := &e.attrs[i]; a.value != value {
			a.value, a.read = value, a.head()
		}
		return
	}
	at := len(e.attrs)
	if follows != nil {
		if i := slices.IndexFunc(e.attrs, func(a attribute) bool { return follows(a.name) }); i >= 0 {
			at = i
		}
	}
	e.attrs = slices.Insert(e.attrs, at, attribute{name: name, value: value})
}

// Remove deletes an attribute, if it is there.
func (e *Element) Remove(name string) {
	if i := e.find(name); i >= 0 {
		e.attrs = slices.Delete(e.attrs, i, i+1)
	}
}

// Text returns the character data of an element that has no children.
func (e *Element) Text() string {
	if e == nil {
		return ""
	}
	return e.text
}

// SetText replaces the character data.
func (e *Element) SetText(text string) { e.text = text }

// Child returns the first child with the given name, or nil.
func (e *Element) Child(name string) *Element {
	if e != nil {
		for _, child := range e.Children {
			if child.Name == name {
				return child
			}
		}
	}
	return nil
}

// All returns the children with the given name.
func (e *Element) All(name string) []*Element {
	var found []*Element
	if e != nil {
		for _, child := range e.Children {
			if child.Name == name {
				found = append(found, child)
			}
		}
	}
	return found
}

// Add appends a child and returns it.
func (e *Element) Add(child *Element) *Element {
	e.Children = append(e.Children, child)
	return child
}

// Replace puts children in the places of those that have the given name, so
// that other children stay where they are. Any left over follow the last such
// place; if there is none, they go before the first child named in before, or
// last.
func (e *Element) Replace(name string, children []*Element, before ...string) {
	merged := make([]*Element, 0, len(e.Children)+len(children))
	at := -1
	for _, old := range e.Children {
		if old.Name != name {
			merged = append(merged, old)
			continue
		}
		if len(children) > 0 {
			merged, children = append(merged, children[0]), children[1:]
		}
		at = len(merged)
	}
	if at < 0 {
		at = slices.IndexFunc(merged, func(c *Element) bool { return slices.Contains(before, c.Name) })
	}
	if at < 0 {
		at = len(merged)
	}
	e.Children = slices.Insert(merged, at, children...)
}
