package main

// groups holds findings under their keys, in order of first appearance.
type groups[K comparable, T any] struct {
	keys    []K
	members [][]T // for each key
	index   map[K]int
}

func (g *groups[K, T]) add(key K, member T) {
	at, known := g.index[key]
	if !known {
		if g.index == nil {
			g.index = map[K]int{}
		}
		at, g.index[key] = len(g.keys), len(g.keys)
		g.keys, g.members = append(g.keys, key), append(g.members, nil)
	}
	g.members[at] = append(g.members[at], member)
}
