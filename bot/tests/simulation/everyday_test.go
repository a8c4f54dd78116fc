package simulation

import (
	"fmt"
	"slices"
)

// everydaySteps is how many things happen in one seed before the faults stop.
const everydaySteps = 100

// everyday is the scenario in which people use every command at random.
func everyday(w *world) {
	w.addEverydayGroups()
	for i := 0; i < everydaySteps && w.err == nil; i++ {
		w.everydayStep()
	}
}

// addEverydayGroups adds groups of three. Neighbours on a platform share a person.
func (w *world) addEverydayGroups() {
	// With few groups, games are played to the end.
	for n := range pick(w, []int{1, 2, 2, 4, 8}) {
		r := w.addGroup(platforms[(w.seed+uint64(n))%2])
		r.guest = r.redelivers() && w.chance(0.5)
		if n >= len(platforms) {
			r.people = append(r.people, w.groups[n-len(platforms)].people[2])
		}
		for len(r.people) < 3 {
			p := w.addPerson(r.id().Platform())
			if r.people = append(r.people, p); r.redelivers() {
				w.rename(p, fmt.Sprint("handle", len(w.handles)))
			}
		}
	}
}

func (w *world) everydayStep() {
	w.reconnect(0.4)
	r := pick(w, w.groups)
	if w.chance(0.15) {
		r = pick(w, w.everybody).room
	}
	switch {
	case r.blocked && w.chance(0.3):
		w.unblock(r)
	case r.blocked:
	case w.plant.often != nil && w.chance(0.2) && w.plant.often(w, r):
	case w.chance(0.1 * w.faultRate):
		w.doOne(mishaps, r)
	default:
		w.doOne(deeds, r)
	}
	w.runBot()
}

// doOne draws deeds by weight until one can be done, or by chance gives up.
func (w *world) doOne(table []deed, r *room) {
	table = slices.Clone(table)
	for len(table) > 0 && !w.chance(0.025) {
		total := 0
		for _, d := range table {
			total += d.weight
		}
		i := 0
		for n := w.rand.IntN(total); n >= table[i].weight; i++ {
			n -= table[i].weight
		}
		if w.deed = table[i].name; table[i].do(w, r) {
			w.note(table[i].name)
			return
		}
		table = slices.Delete(table, i, i+1)
	}
}
