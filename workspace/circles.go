package workspace

// circles finds the strongly connected parts of a graph by Tarjan's method, looking at no more of it than it is asked about.
type circles[T comparable] struct {
	next  func(T) []T
	order map[T]int
	// leader holds, for each finished vertex, the first of its part to be visited.
	leader map[T]T
	stack  []T
}

// join reports whether an edge lies on a circle.
func (c *circles[T]) join(from, to T) bool {
	if c.order == nil {
		c.order, c.leader = map[T]int{}, map[T]T{}
	}
	if _, seen := c.order[from]; !seen {
		c.visit(from)
	}
	return c.leader[from] == c.leader[to]
}

// visit returns the order of the earliest unfinished vertex that v leads to.
func (c *circles[T]) visit(v T) (earliest int) {
	earliest, base := len(c.order), len(c.stack)
	c.order[v], c.stack = earliest, append(c.stack, v)
	for _, next := range c.next(v) {
		if order, seen := c.order[next]; !seen {
			earliest = min(earliest, c.visit(next))
		} else if _, finished := c.leader[next]; !finished {
			earliest = min(earliest, order)
		}
	}
	if earliest == c.order[v] {
		for _, member := range c.stack[base:] {
			c.leader[member] = v
		}
		c.stack = c.stack[:base]
	}
	return earliest
}
