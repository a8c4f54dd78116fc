package simulation

import (
	"fmt"
	"slices"
)

// everydaySteps is how many things happen in one seed before the faults stop.
const everydaySteps = 100

// everyday is the scenario in which people use every command at random.
func everyday(sim *simulator) {
	sim.addEverydayGroups()
	for i := 0; i < everydaySteps && sim.err == nil; i++ {
		sim.everydayStep()
	}
}

// addEverydayGroups adds groups of three. Neighbours on a platform share a person.
func (sim *simulator) addEverydayGroups() {
	// With few groups and few faults, games are played to the end.
	for n := range pick(sim, []int{1, 2, 2, 4, 8}) {
		r := sim.addGroup(platforms[(sim.seed+uint64(n))%2])
		r.guest = r.redelivers() && sim.chance(0.5)
		if n >= len(platforms) {
			r.people = append(r.people, sim.groups[n-len(platforms)].people[2])
		}
		for len(r.people) < 3 {
			p := sim.addPerson(r.id().Platform())
			if r.people = append(r.people, p); r.redelivers() {
				sim.rename(p, fmt.Sprint("handle", len(sim.handles)))
			}
		}
	}
}

func (sim *simulator) everydayStep() {
	sim.reconnect(0.4)
	r := pick(sim, sim.groups)
	if sim.chance(0.15) {
		r = pick(sim, sim.everybody).room
	}
	switch {
	case r.blocked && sim.chance(0.3):
		sim.unblock(r)
	case r.blocked:
	case sim.planted.provoke != nil && sim.chance(0.2) && sim.planted.provoke(sim, r):
	case sim.chance(0.1 * sim.faultRate):
		sim.doRandom(disruptions, r)
	default:
		sim.doRandom(actions, r)
	}
	sim.runBot()
}

// doRandom draws actions by weight until one can be done, or by chance gives up.
func (sim *simulator) doRandom(table []action, r *room) {
	table = slices.Clone(table)
	for len(table) > 0 && !sim.chance(0.025) {
		total := 0
		for _, d := range table {
			total += d.weight
		}
		i := 0
		for n := sim.rand.IntN(total); n >= table[i].weight; i++ {
			n -= table[i].weight
		}
		if sim.action = table[i].name; table[i].do(sim, r) {
			sim.note(table[i].name)
			return
		}
		table = slices.Delete(table, i, i+1)
	}
}
