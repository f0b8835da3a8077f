package meta

import "slices"

type hasAbout interface{ about() *About }

func (a *About) about() *About { return a }

func named[T hasAbout](list []T, name string) (found T) {
	if i := slices.IndexFunc(list, func(d T) bool { return d.about().Name == name }); i >= 0 {
		return list[i]
	}
	return found
}

// An index finds the first declaration with a name in a long list.
type index[T hasAbout] struct {
	list   []T
	places map[string]int
}

func indexOf[T hasAbout](list []T) *index[T] {
	const searchedFaster = 16
	if len(list) <= searchedFaster {
		return nil
	}
	x := &index[T]{list, make(map[string]int, len(list))}
	for i, d := range slices.Backward(list) {
		x.places[d.about().Name] = i
	}
	return x
}

// find is [named]. It searches a list that has changed since it was indexed, or that has no index.
func (x *index[T]) find(list []T, name string) (found T) {
	if x == nil || len(list) != len(x.list) || &list[0] != &x.list[0] {
		return named(list, name)
	}
	switch at, known := x.places[name]; {
	case !known:
		return found
	case list[at].about().Name == name:
		return list[at]
	}
	return named(list, name)
}
