package declared

import "slices"

// A Mark remembers a declaration from one meta to the next, since every edit makes a new one.
type Mark struct {
	Kind Kind
	Name string
	// index is its place among count of its kind, by which it is known after a rename.
	index, count int
	found        Declaration
}

// MarkOf marks a declaration, which may be nil.
func MarkOf(d Declaration) Mark {
	if d == nil {
		return Mark{}
	}
	return Mark{Kind: KindOf(d), Name: Name(d)}
}

// Found returns what the last [Mark.Follow] found. It is nil while the declaration is deleted.
func (k *Mark) Found() Declaration { return k.found }

// Follow finds the declaration again in a list from a new meta.
func (k *Mark) Follow(list []Declaration) {
	list = slices.DeleteFunc(slices.Clone(list), func(d Declaration) bool { return KindOf(d) != k.Kind })
	at := slices.IndexFunc(list, func(d Declaration) bool { return k.Name != "" && Name(d) == k.Name })
	if at < 0 && k.found != nil && len(list) == k.count {
		at = k.index
	}
	if k.found = nil; at >= 0 {
		k.found, k.Name, k.index, k.count = list[at], Name(list[at]), at, len(list)
	}
}
