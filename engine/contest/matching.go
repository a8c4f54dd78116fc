package contest

import (
	"math"
	"slices"
)

// cheapestPerfectMatching pairs off n vertices at the least total cost, and returns each one's
// mate, or nil if they cannot all be paired. cost is asked about i < j, and is not negative.
func cheapestPerfectMatching(n int, cost func(i, j int) (c int64, allowed bool)) []int {
	m := newMatcher(n)
	var allowed []edge
	var dearest int64
	for i := range n {
		for j := i + 1; j < n; j++ {
			if c, ok := cost(i, j); ok {
				allowed, dearest = append(allowed, edge{i + 1, j + 1, c}), max(dearest, c)
			}
		}
	}
	// With these weights one more pair outweighs any saving in cost.
	most := dearest*int64(n) + 1
	for _, e := range allowed {
		m.edges[e.from][e.to], m.edges[e.to][e.from] = edge{e.from, e.to, most - e.weight}, edge{e.to, e.from, most - e.weight}
	}
	for v := 1; v <= n; v++ {
		m.nodes[v].dual = most
	}
	for more := true; more; {
		more = m.augmentOnce()
	}
	mates := make([]int, n)
	for v := range mates {
		if mates[v] = m.nodes[v+1].mate - 1; mates[v] < 0 {
			return nil
		}
	}
	return mates
}

// matcher finds a matching of greatest weight by Edmonds' blossom algorithm, in cubic time.
// Nodes 1 to n are vertices, those above are blossoms, and 0 is none.
type matcher struct {
	n, last int
	nodes   []node
	// edges holds the tightest edge between any two nodes. A weight of zero is none.
	edges [][]edge
	queue []int
	visit int
}

// edge joins two vertices.
type edge struct {
	from, to int
	weight   int64
}

// label is a node's place in the alternating forest.
type label int8

const (
	free label = iota
	outer
	inner
)

type node struct {
	// dual is doubled, so that it stays whole.
	dual int64
	// mate and parent are vertices. nearest is the outer vertex with the tightest edge to this node.
	mate, parent, nearest int
	// top is the outermost blossom that holds the node, or itself, or 0 for an unused blossom.
	top     int
	label   label
	visited int
	// cycle lists a blossom's children from its base, and childOf gives the one that holds each vertex.
	cycle, childOf []int
}

func newMatcher(n int) *matcher {
	m := &matcher{n: n, last: n, nodes: make([]node, 2*n+1), edges: make([][]edge, 2*n+1)}
	for x := range m.nodes {
		m.edges[x], m.nodes[x].childOf = make([]edge, 2*n+1), make([]int, n+1)
		if x <= n {
			m.nodes[x].top, m.nodes[x].childOf[x] = x, x
		}
	}
	return m
}

func (m *matcher) top(x int) int { return m.nodes[x].top }

func (m *matcher) slack(e edge) int64 { return m.nodes[e.from].dual + m.nodes[e.to].dual - 2*e.weight }

// augmentOnce grows the matching by one pair, and reports whether that added weight.
func (m *matcher) augmentOnce() bool {
	m.queue = m.queue[:0]
	for x := 1; x <= m.last; x++ {
		node := &m.nodes[x]
		if node.label, node.nearest = free, 0; node.top == x && node.mate == 0 {
			node.label, node.parent = outer, 0
			m.enqueue(x)
		}
	}
	for more := len(m.queue) > 0; more; more = m.adjustDuals() {
		if m.useTightEdges() {
			return true
		}
	}
	return false
}

func (m *matcher) enqueue(x int) {
	if x <= m.n {
		m.queue = append(m.queue, x)
	}
	for _, child := range m.nodes[x].cycle {
		m.enqueue(child)
	}
}

// scanQueue follows the tight edges of new outer vertices, and reports whether it augmented.
func (m *matcher) scanQueue() bool {
	for len(m.queue) > 0 {
		u := m.queue[0]
		m.queue = m.queue[1:]
		for v := 1; v <= m.n && m.nodes[m.top(u)].label == outer; v++ {
			switch e := m.edges[u][v]; {
			case e.weight == 0 || m.top(u) == m.top(v):
			case m.slack(e) > 0:
				m.noteNearest(u, m.top(v))
			case m.follow(e):
				return true
			}
		}
	}
	return false
}

// useTightEdges acts on what the last change of duals made tight, and reports whether it augmented.
func (m *matcher) useTightEdges() bool {
	for x := 1; x <= m.last; x++ {
		near := m.nodes[x].nearest
		if m.top(x) == x && near != 0 && m.top(near) != x && m.slack(m.edges[near][x]) == 0 && m.follow(m.edges[near][x]) {
			return true
		}
	}
	for b := m.n + 1; b <= m.last; b++ {
		if node := &m.nodes[b]; node.top == b && node.label == inner && node.dual == 0 {
			m.expand(b)
		}
	}
	return m.scanQueue()
}

// adjustDuals makes the largest change that keeps every edge feasible. It reports false if no pair can be added.
func (m *matcher) adjustDuals() bool {
	step := int64(math.MaxInt64)
	for x := 1; x <= m.last; x++ {
		switch node := &m.nodes[x]; {
		case node.top != x:
		case node.label == inner:
			if x > m.n {
				step = min(step, node.dual/2)
			}
		case node.nearest == 0:
		case node.label == free:
			step = min(step, m.slack(m.edges[node.nearest][x]))
		default:
			step = min(step, m.slack(m.edges[node.nearest][x])/2)
		}
	}
	for v := 1; v <= m.n; v++ {
		if m.nodes[m.top(v)].label == outer && m.nodes[v].dual <= step {
			return false
		}
	}
	direction := [...]int64{free: 0, outer: -1, inner: 1}
	for x := 1; x <= m.last; x++ {
		if node := &m.nodes[x]; x <= m.n {
			node.dual += step * direction[m.nodes[node.top].label]
		} else if node.top == x {
			node.dual -= 2 * step * direction[node.label]
		}
	}
	return true
}

func (m *matcher) noteNearest(u, x int) {
	if near := m.nodes[x].nearest; near == 0 || m.slack(m.edges[u][x]) < m.slack(m.edges[near][x]) {
		m.nodes[x].nearest = u
	}
}

func (m *matcher) findNearest(x int) {
	m.nodes[x].nearest = 0
	for u := 1; u <= m.n; u++ {
		if m.edges[u][x].weight > 0 && m.top(u) != x && m.nodes[m.top(u)].label == outer {
			m.noteNearest(u, x)
		}
	}
}

// follow grows the forest along a tight edge from an outer node, and reports whether it augmented.
func (m *matcher) follow(e edge) bool {
	u, v := m.top(e.from), m.top(e.to)
	switch m.nodes[v].label {
	case free:
		next := m.top(m.nodes[v].mate)
		m.nodes[v].label, m.nodes[v].parent, m.nodes[v].nearest = inner, e.from, 0
		m.nodes[next].label, m.nodes[next].nearest = outer, 0
		m.enqueue(next)
	case outer:
		base := m.commonAncestor(u, v)
		if base == 0 {
			m.flipPath(u, v)
			m.flipPath(v, u)
			return true
		}
		m.shrink(u, base, v)
	}
	return false
}

// grandparent returns the inner node above an outer one, and the outer node above that. Both are 0 at a root.
func (m *matcher) grandparent(x int) (via, above int) {
	via = m.top(m.nodes[x].mate)
	return via, m.top(m.nodes[via].parent)
}

func (m *matcher) commonAncestor(u, v int) int {
	for m.visit++; u != 0 || v != 0; u, v = v, u {
		if u != 0 {
			if m.nodes[u].visited == m.visit {
				return u
			}
			m.nodes[u].visited = m.visit
			_, u = m.grandparent(u)
		}
	}
	return 0
}

// flipPath matches u to v, and swaps matched for unmatched edges from u up to its root.
func (m *matcher) flipPath(u, v int) {
	for {
		via, above := m.grandparent(u)
		if m.setMate(u, v); via == 0 {
			return
		}
		m.setMate(via, above)
		u, v = above, via
	}
}

// setMate matches u to v. In a blossom that moves the base to the child that the edge leaves from.
func (m *matcher) setMate(u, v int) {
	e, node := m.edges[u][v], &m.nodes[u]
	if node.mate = e.to; u <= m.n {
		return
	}
	child := node.childOf[e.from]
	at := node.evenPathTo(child)
	for i := range at {
		m.setMate(node.cycle[i], node.cycle[i^1])
	}
	m.setMate(child, v)
	node.cycle = slices.Concat(node.cycle[at:], node.cycle[:at])
}

// evenPathTo turns a blossom's cycle so that a child is an even number of steps from the base, and returns that number.
func (b *node) evenPathTo(child int) int {
	at := slices.Index(b.cycle, child)
	if at%2 == 0 {
		return at
	}
	slices.Reverse(b.cycle[1:])
	return len(b.cycle) - at
}

func (m *matcher) setTop(x, top int) {
	m.nodes[x].top = top
	for _, child := range m.nodes[x].cycle {
		m.setTop(child, top)
	}
}

// shrink makes a blossom of the odd cycle through u, base and v.
func (m *matcher) shrink(u, base, v int) {
	b := m.n + 1
	for b <= m.last && m.top(b) != 0 {
		b++
	}
	m.last = max(m.last, b)
	climb := func(x int) (path []int) {
		for x != base {
			via, above := m.grandparent(x)
			path, x = append(path, x, via), above
			m.enqueue(via)
		}
		return path
	}
	down := climb(u)
	slices.Reverse(down)
	node := &m.nodes[b]
	node.dual, node.label, node.mate, node.cycle = 0, outer, m.nodes[base].mate, slices.Concat([]int{base}, down, climb(v))
	m.setTop(b, b)

	clear(node.childOf)
	for x := 1; x <= m.last; x++ {
		m.edges[b][x], m.edges[x][b] = edge{}, edge{}
	}
	for _, child := range node.cycle {
		for x := 1; x <= m.last; x++ {
			if e := m.edges[child][x]; e.weight > 0 && (m.edges[b][x].weight == 0 || m.slack(e) < m.slack(m.edges[b][x])) {
				m.edges[b][x], m.edges[x][b] = e, m.edges[x][child]
			}
			if x <= m.n && m.nodes[child].childOf[x] != 0 {
				node.childOf[x] = child
			}
		}
	}
	m.findNearest(b)
}

// expand undoes an inner blossom whose dual has run out.
func (m *matcher) expand(b int) {
	node := &m.nodes[b]
	for _, child := range node.cycle {
		m.setTop(child, child)
	}
	entry := node.childOf[m.edges[b][node.parent].from]
	at := node.evenPathTo(entry)
	for i := 0; i < at; i += 2 {
		in, out := node.cycle[i], node.cycle[i+1]
		m.nodes[in].label, m.nodes[in].parent, m.nodes[in].nearest = inner, m.edges[out][in].from, 0
		m.nodes[out].label = outer
		m.findNearest(out)
		m.enqueue(out)
	}
	m.nodes[entry].label, m.nodes[entry].parent = inner, node.parent
	for _, child := range node.cycle[at+1:] {
		m.nodes[child].label = free
		m.findNearest(child)
	}
	node.top, node.cycle = 0, nil
}
