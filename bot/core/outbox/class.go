package outbox

import "slices"

// Class is how urgent a delivery is. The zero value is the most urgent.
type Class int

// The classes, most urgent first.
const (
	// Live answers somebody who has just pressed or typed.
	Live Class = iota
	// Call notifies the next player.
	Call
	// Background is a reminder, the answer to a late event, or whatever a restart left queued.
	Background
	// Tidy clears away replaced boards.
	Tidy

	classCount
)

// maxPassedOver is how many turns in a row a class may lose to more urgent ones.
var maxPassedOver = [classCount]int{Call: 4, Background: 10, Tidy: 20}

// classSet says which classes have something waiting.
type classSet [classCount]bool

// first returns the most urgent class of the set.
func (s classSet) first() (Class, bool) {
	i := slices.Index(s[:], true)
	return Class(i), i >= 0
}

// classPicker gives each turn to the most urgent class that is waiting, except that
// one which has been passed over too often gets a turn, so that none starves.
type classPicker struct {
	passedOver [classCount]int
	// madeException is set if the last turn was such an exception. Two never come in a row.
	madeException bool
}

func (p *classPicker) pick(waiting classSet) (Class, bool) {
	urgent, ok := waiting.first()
	if !ok {
		return 0, false
	}
	picked := urgent
	for c := urgent + 1; c < classCount && !p.madeException; c++ {
		if waiting[c] && p.passedOver[c] >= maxPassedOver[c] {
			picked = c
		}
	}
	for c := range classCount {
		if p.passedOver[c]++; c == picked || !waiting[c] {
			p.passedOver[c] = 0
		}
	}
	p.madeException = picked != urgent
	return picked, true
}
