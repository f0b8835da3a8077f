package xmlfile

import (
	"regexp"
	"strings"
)

// Rewrite passes a file's text through change, and keeps its encoding. It need not be well-formed.
func Rewrite(data []byte, change func(text string) string) ([]byte, error) {
	text, charset, err := decode(data)
	if err != nil {
		return nil, err
	}
	return charset.Encode([]byte(change(text))), nil
}

// EndLinesAlike gives three versions of a file the same line ends: ours, unless only theirs have changed.
func EndLinesAlike(base, ours, theirs *File) {
	newline := pick(base.newline, ours.newline, theirs.newline)
	convert := strings.NewReplacer("\r\n", newline, "\n", newline).Replace
	var visit func(*Element)
	visit = func(e *Element) {
		for i := range e.attrs {
			e.attrs[i].read = convert(e.attrs[i].read)
		}
		if l := e.read; l != nil {
			l.before, l.tagEnd, l.inside = convert(l.before), convert(l.tagEnd), convert(l.inside)
		}
		for _, child := range e.Children {
			visit(child)
		}
	}
	for _, f := range []*File{base, ours, theirs} {
		if f.newline != newline {
			f.prologue, f.epilogue = convert(f.prologue), convert(f.epilogue)
			visit(f.Root)
		}
	}
}

// BlendFiles returns a file for root, with the changes of style that either side has made to base.
func BlendFiles(base, ours, theirs *File, root *Element) *File {
	return &File{
		Root: root, charset: pick(base.charset, ours.charset, theirs.charset),
		newline: pick(base.newline, ours.newline, theirs.newline), indent: pick(base.indent, ours.indent, theirs.indent),
		prologue: blendText(base.prologue, ours.prologue, theirs.prologue), epilogue: blendText(base.epilogue, ours.epilogue, theirs.epilogue),
	}
}

// Blend is like [Derive] of ours, but takes up what theirs has done to the spelling
// and the comments of base, which may be nil. Attributes and text are those of one side.
func Blend(base, ours, theirs *Element) *Element {
	e := Derive(ours, "")
	if ours.read == nil || theirs.read == nil {
		return e
	}
	b, o, t := layout{}, *ours.read, *theirs.read
	if base != nil && base.read != nil {
		if b = *base.read; base.spelling() == ours.spelling() {
			e = Derive(theirs, "")
		}
	}
	l := pick(b, o, t)
	if o.depth == b.depth && t.depth == b.depth || remarks(o.before) != remarks(t.before) {
		l.before = blendText(b.before, o.before, t.before)
	}
	if o.children && t.children && remarks(o.inside) != remarks(t.inside) {
		l.inside = blendText(b.inside, o.inside, t.inside)
	} else if remarks(o.inside) == remarks(b.inside) && remarks(t.inside) != remarks(b.inside) {
		l.inside, l.tagEnd, l.endTag, l.text, l.children = t.inside, t.tagEnd, t.endTag, t.text, t.children
	}
	e.read = &l
	return e
}

// Remarks returns the comments and loose text before the element and before its end tag.
func (e *Element) Remarks() string {
	if e == nil || e.read == nil {
		return ""
	}
	return remarks(e.read.before) + remarks(e.read.inside)
}

func remarks(between string) string { return strings.TrimSpace(between) }

func (e *Element) spelling() string {
	var b strings.Builder
	for _, a := range e.attrs {
		b.WriteString(a.read)
	}
	return b.String()
}

func pick[T comparable](base, ours, theirs T) T {
	if ours == base {
		return theirs
	}
	return ours
}

// blendText merges what stands between tags. Where both sides have written something, both are kept.
func blendText(base, ours, theirs string) string {
	b, o, t := remarks(base), remarks(ours), remarks(theirs)
	switch {
	case o == t:
		return pick(base, ours, theirs)
	case t == b || t == "" && o != b:
		return ours
	case o == b || o == "":
		return theirs
	}
	return strings.TrimRight(ours, " \t\r\n") + remarkPattern.ReplaceAllStringFunc(theirs, func(remark string) string {
		if r := remarks(remark); strings.HasPrefix(r, "<?xml") || strings.Contains(o, r) || strings.Contains(b, r) {
			return ""
		}
		return remark
	})
}

var remarkPattern = regexp.MustCompile(`(?s)\s*(<!--.*?-->|<\?.*?\?>)`)
