package store

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// How is a way to show a game. Each does the work of those before it.
type How int

// The ways to show a game.
const (
	// Tidy clears away spent boards.
	Tidy How = iota
	// Edit redraws the live board where it stands.
	Edit
	// Post sends a new board.
	Post
	// Call sends a new board that mentions the awaited player.
	Call
)

// Show is a game waiting to be shown in a chat. It holds no text: what goes out
// is drawn from the newest state, so several changes collapse into one board.
type Show struct {
	Chat chat.ID
	Game match.ID
	How  How
	// Seq numbers the latest request that this show covers.
	Seq uint64

	since uint64
}

// requests holds, for each How, the number of its latest unmet request, or zero.
// Delivering a show meets only those that it covered, so one made meanwhile survives.
type requests [Call + 1]uint64

func showKey(in chat.ID, game match.ID) key { return named(in).number(uint64(game)) }

// Queue asks for a game to be shown in a chat.
func (tx *Tx) Queue(in chat.ID, game match.ID, how How) {
	k := showKey(in, game)
	asked, _ := load[requests](tx, outbox, k)
	asked[how] = tx.sequence(outbox)
	save(tx, outbox, k, asked)
}

// Shown records that a show was delivered, or never can be.
func (tx *Tx) Shown(s Show) {
	k := showKey(s.Chat, s.Game)
	asked, _ := load[requests](tx, outbox, k)
	for how, seq := range asked {
		if seq <= s.Seq {
			asked[how] = 0
		}
	}
	if asked == (requests{}) {
		tx.delete(outbox, k)
		return
	}
	save(tx, outbox, k, asked)
}

// NextShow returns the show that has waited longest in a chat.
func (tx *Tx) NextShow(in chat.ID) (Show, bool) {
	shows := tx.shows(in)
	if len(shows) == 0 {
		return Show{}, false
	}
	return slices.MinFunc(shows, func(a, b Show) int { return cmp.Compare(a.since, b.since) }), true
}

func (tx *Tx) shows(in chat.ID) []Show {
	var shows []Show
	for k, v := range tx.scan(outbox, named(in)) {
		asked, _ := decode[requests](tx, outbox, k, v)
		s := Show{Chat: in, Game: k.game(), since: ^uint64(0)}
		for how, seq := range asked {
			if seq != 0 {
				s.How, s.Seq, s.since = How(how), max(s.Seq, seq), min(s.since, seq)
			}
		}
		shows = append(shows, s)
	}
	return shows
}

// Waiting returns the chats that have shows queued and are not parked.
func (tx *Tx) Waiting() []chat.ID {
	var ids []chat.ID
	for k := range tx.scan(outbox, nil) {
		ids = append(ids, chat.ID(k.firstName()))
	}
	return slices.DeleteFunc(slices.Compact(ids), func(id chat.ID) bool { return tx.Chat(id).Parked })
}
