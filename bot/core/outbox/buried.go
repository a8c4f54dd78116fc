package outbox

import (
	"slices"

	"mancalabot/bot/chat"
)

// maxWatched is in how many places it is remembered which boards are buried. A restart forgets them.
const maxWatched = 16_384

// isBuried reports whether the bot has posted something under a board since that was posted.
func (o *Outbox) isBuried(at chat.Place, board chat.MessageID) bool {
	inSight, watched := o.inSight.Peek(at)
	return watched && !slices.Contains(inSight, board)
}

// Bury says that a player has been sent something under one board, which nobody else sees.
func (o *Outbox) Bury(at chat.Place, board chat.MessageID) { o.replaceInSight(at, board) }

// notePost follows a post that everybody in the place sees. A board that takes the place of the message old
// buries nothing, or two games would bring each other down at every move.
func (o *Outbox) notePost(at chat.Place, id, old chat.MessageID) {
	if old == "" {
		o.inSight.Add(at, []chat.MessageID{id})
	} else if o.inSight.Contains(at) {
		o.replaceInSight(at, old, id)
	}
}

func (o *Outbox) replaceInSight(at chat.Place, old chat.MessageID, with ...chat.MessageID) {
	o.mu.Lock()
	defer o.mu.Unlock()
	inSight, _ := o.inSight.Peek(at)
	// It is cloned, since isBuried reads without the lock.
	inSight = slices.DeleteFunc(slices.Clone(inSight), func(id chat.MessageID) bool { return id == old })
	o.inSight.Add(at, append(inSight, with...))
}
