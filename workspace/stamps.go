package workspace

import "time"

// stampTick is the coarsest clock that a file system has.
const stampTick = 2 * time.Second

// trusted returns the stamp if any later write would change it, and else the zero stamp.
// It spares a large workspace the reading of all its files whenever one changes.
func (s stamp) trusted() stamp {
	if time.Since(time.Unix(0, s.modified)) < stampTick {
		return stamp{}
	}
	return s
}

// vouchesFor reports whether a file that had this trusted stamp is unchanged, given the one that it has now.
func (s stamp) vouchesFor(now stamp) bool { return s != stamp{} && s == now }

// reconsider is like consider, but does not read a tree that an earlier scan knows.
func (s *shelf) reconsider(name, path string, earlier *shelf) {
	now := stampOf(path)
	s.vouched[path] = now.trusted()
	if earlier.paths[name] == path && earlier.vouched[path].vouchesFor(now) {
		s.record(name, path, now)
	} else {
		s.consider(name, path)
	}
}

// untouched reports whether the file is as the last refresh found it, going by the scan that precedes this one.
func (d *Document) untouched() bool {
	before := d.refreshed
	d.refreshed = d.shelf().vouched[d.diskPath]
	return d.outside == nil && before.vouchesFor(d.refreshed)
}
