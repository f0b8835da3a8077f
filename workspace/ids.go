package workspace

// idPool gives out ids while a file is read, exactly as behaviac's designer
// does: the ids of nodes that come from prefabs reach the export.
type idPool struct {
	used    map[int]bool
	lowest  int // no id below it is free
	highest int
}

func newIDPool() *idPool { return &idPool{used: map[int]bool{}, highest: RootID} }

func (p *idPool) hold(id int) int {
	p.used[id], p.highest = true, max(p.highest, id)
	return id
}

// claim returns the wanted id if nothing read so far has it, or else the smallest free one.
func (p *idPool) claim(wanted int) int {
	if !p.used[wanted] {
		return p.hold(wanted)
	}
	for p.used[p.lowest] {
		p.lowest++
	}
	return p.hold(p.lowest)
}

// separate renumbers each node whose id also occurs outside its own subtree, so
// the earlier of two duplicates moves. It returns an id above all others.
func (p *idPool) separate(root *Node) int {
	var (
		order []*Node
		ends  []int // where each subtree ends in order
		last  = make(map[int]int, len(p.used))
		list  func(*Node)
	)
	list = func(n *Node) {
		at := len(order)
		order, ends, last[n.id] = append(order, n), append(ends, 0), at
		for _, a := range n.attachments {
			list(a)
		}
		for _, child := range n.children {
			list(child)
		}
		ends[at] = len(order)
	}
	if list(root); len(last) == len(order) {
		return p.highest + 1
	}
	kept := map[int]bool{}
	for at, n := range order {
		if kept[n.id] || !n.IsAttachment() && last[n.id] >= ends[at] {
			n.id, n.renumbered = p.claim(n.id), n.source != nil
		}
		kept[n.id] = true
	}
	return p.highest + 1
}
