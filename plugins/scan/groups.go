package main

// groups holds findings under their headings, in order of first appearance.
type groups[T any] struct {
	headings []string
	members  map[string][]T
}

func (g *groups[T]) add(heading string, member T) {
	if g.members == nil {
		g.members = map[string][]T{}
	}
	if g.members[heading] == nil {
		g.headings = append(g.headings, heading)
	}
	g.members[heading] = append(g.members[heading], member)
}
