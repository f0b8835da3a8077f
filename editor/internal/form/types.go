package form

import (
	"slices"

	"github.com/espalier-bt/espalier/editor/internal/declared"
	"github.com/espalier-bt/espalier/editor/internal/tr"
	"github.com/espalier-bt/espalier/meta"
	"github.com/espalier-bt/espalier/workspace"
)

// TypeName returns what a designer calls a type.
func TypeName(t *meta.Type) string {
	switch {
	case t == meta.Vector, t == meta.Object:
		return t.Struct.DisplayName
	case t.Kind == meta.KindVector:
		return tr.T("list of %s", TypeName(t.Item))
	case t.Kind == meta.KindVoid:
		return tr.T("nothing")
	case t.Same(meta.Status):
		return tr.T("status")
	}
	return t.Name
}

// typesFor lists the types that a kind of declaration can have: the usual ones, the workspace's own, the rare numbers, then lists.
func typesFor(w *workspace.Workspace, kind declared.Kind) []*meta.Type {
	if kind == declared.Key {
		return w.Meta().KeyTypes()
	}
	plain := slices.DeleteFunc(w.Meta().KeyTypes(), func(t *meta.Type) bool {
		return (t == meta.Vector || t == meta.Object) && !w.Settings().Extended()
	})
	for _, t := range w.Meta().Types() {
		if !slices.Contains(plain, t) {
			plain = append(plain, t)
		}
	}
	all := plain
	if kind == declared.Method {
		all = slices.Concat([]*meta.Type{meta.Status, meta.Void}, slices.DeleteFunc(slices.Clone(plain), meta.Status.Same))
	}
	for _, t := range plain {
		all = append(all, meta.VectorOf(t))
	}
	return all
}

// typeOptions offers types. current may be nil.
func typeOptions(types []*meta.Type, current *meta.Type, set func(*meta.Type) error) (options []Option) {
	for _, t := range types {
		option := Option{Text: TypeName(t), Keywords: t.Name, Current: current != nil && t.Name == current.Name}
		option.Choose = func() error {
			if option.Current {
				return nil
			}
			return set(t)
		}
		switch {
		case t == meta.Vector, t == meta.Object, t == meta.Status:
			option.Keywords = ""
		case t.Kind == meta.KindVector:
			option.Group, option.Keywords = tr.T("Lists"), ""
		case t.Kind == meta.KindEnum:
			option.Note = tr.T("enum")
		case t.Kind == meta.KindAgent:
			option.Note = tr.T("agent")
		case t.Struct != nil:
			option.Note = tr.T("struct")
		}
		options = append(options, option)
	}
	return options
}

// A variable points to what properties, fields, keys and parameters all have.
type variable struct {
	t                           *meta.Type
	spelling, initial, min, max *string
}

// variableOf has no type for any other declaration.
func variableOf(it declared.Declaration) variable {
	switch v := it.(type) {
	case *meta.Key:
		return variableOf(&v.Member)
	case *meta.Member:
		return variable{v.Type, &v.Spelling, &v.Default, &v.Min, &v.Max}
	case *meta.Param:
		return variable{v.Type, &v.Spelling, &v.Default, &v.Min, &v.Max}
	}
	return variable{}
}

func (v variable) bounds() meta.Range { return meta.Range{Min: *v.min, Max: *v.max} }

// number returns the type that a range would bound, or nil.
func (v variable) number() *meta.Type {
	t := v.t
	for t.Kind == meta.KindVector {
		t = t.Item
	}
	if t.Kind.IsNumber() {
		return t
	}
	return nil
}
