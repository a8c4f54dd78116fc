package tournament

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/render"
	"mancalabot/store"
)

// venue is the chat that a table is drawn for.
type venue struct {
	chat chat.ID
	// threads are the links to pairings that are being played, by their place in the round.
	threads map[int]chat.Text
}

// venueOf reads only the games that a table has room for.
func (t Tournament) venueOf(tx *store.Tx, in chat.ID) venue {
	at := venue{in, map[int]chat.Text{}}
	if !in.Platform().HasThreadChats() {
		return at
	}
	for i, p := range t.Contest.Current() {
		if !p.Done && len(at.threads) < maxPairings {
			g, _ := tx.Game(t.Playing[i])
			at.threads[i] = boards.ThreadLink(g, in)
		}
	}
	return at
}

// whereToPlay tells somebody who may join in a Discord channel that games can come by DM.
func (t Tournament) whereToPlay(v render.Voice) chat.Text {
	if _, private := t.Host.DirectWith(); private || !t.Host.Platform().HasThreadChats() {
		return nil
	}
	if t.NoThreads {
		return v.Say("tournament.in_dms")
	}
	return v.Say("tournament.in_threads")
}
