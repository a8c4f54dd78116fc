package store

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// How is a way to show a subject. Each includes those before it.
type How int

// The ways to show a subject.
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

// Show is a subject waiting to be shown in a chat. It holds no text: what goes out
// is drawn from the newest state, so several changes collapse into one board.
type Show struct {
	Chat chat.ID
	// Game is zero unless the subject is a game.
	Game match.ID
	How  How
	// Seq numbers the latest request that this show covers.
	Seq uint64
	// Subject may be left out of a show that has a Game.
	Subject Subject

	// since numbers the earliest request that this show covers.
	since uint64
}

// requests holds, for each How, the number of its latest unmet request, or zero.
// Delivering a show meets only those that it covered, so one made meanwhile survives.
type requests [Call + 1]uint64

var showKeyParts = []keyPart{namePart, kindPart, numberPart}

// showKey leaves out the kind of a game, as format 1 did.
func showKey(in chat.ID, s Subject) key {
	if s.Kind == GameKind {
		return named(in).number(s.ID)
	}
	return named(in).withSubject(s)
}

func shownSubject(k key) Subject {
	if rest := k.afterNames(1); len(rest) > 8 {
		return rest.subject()
	}
	return GameSubject(k.game())
}

// Queue asks for a game to be shown in a chat.
func (tx *Tx) Queue(in chat.ID, game match.ID, how How) { tx.QueueSubject(in, GameSubject(game), how) }

// QueueSubject asks for a subject to be shown in a chat.
func (tx *Tx) QueueSubject(in chat.ID, s Subject, how How) {
	k := showKey(in, s)
	tx.merge(func(tx *Tx) {
		asked, _ := load[requests](tx, outbox, k)
		asked[how] = tx.sequence(outbox)
		save(tx, outbox, k, asked)
	})
	tx.queued = append(tx.queued, Show{Chat: in, Subject: s, How: how})
}

// QueuedBy runs fn, and returns the shows that it queued, the store's own among them.
func (tx *Tx) QueuedBy(fn func() error) ([]Show, error) {
	before := len(tx.queued)
	err := fn()
	return slices.Clone(tx.queued[before:]), err
}

// Shown records that a show was delivered, or never can be.
func (tx *Tx) Shown(s Show) {
	k := showKey(s.Chat, cmp.Or(s.Subject, GameSubject(s.Game)))
	asked, _ := load[requests](tx, outbox, k)
	for how, seq := range asked {
		if seq <= s.Seq {
			asked[how] = 0
		}
	}
	if asked == (requests{}) {
		remove(tx, outbox, k)
		return
	}
	save(tx, outbox, k, asked)
}

// IsQueued reports whether a subject is waiting to be drawn in a chat.
func (tx *Tx) IsQueued(in chat.ID, s Subject) bool {
	asked, _ := load[requests](tx, outbox, showKey(in, s))
	return slices.Max(asked[Edit:]) != 0
}

// NextShow returns the show that has waited longest in a chat.
func (tx *Tx) NextShow(in chat.ID) (Show, bool) {
	shows := tx.Shows(in)
	if len(shows) == 0 {
		return Show{}, false
	}
	return shows[0], true
}

// Shows returns all that waits to be shown in a chat, longest waiting first.
func (tx *Tx) Shows(in chat.ID) []Show {
	var shows []Show
	for k, v := range tx.scan(outbox, named(in)) {
		asked, ok := decode(tx, outbox, k, v, decodeJSON[requests])
		if _, fits := k.split(showKeyParts); !ok || !fits {
			tx.suspects.add(outbox, k)
			continue
		}
		s := Show{Chat: in, Subject: shownSubject(k), since: ^uint64(0)}
		s.Game, _ = s.Subject.game()
		for how, seq := range asked {
			if seq != 0 {
				s.How, s.Seq, s.since = How(how), max(s.Seq, seq), min(s.since, seq)
			}
		}
		shows = append(shows, s)
	}
	slices.SortFunc(shows, func(a, b Show) int { return cmp.Compare(a.since, b.since) })
	return shows
}

// Waiting returns the chats that have shows queued and are not parked.
func (tx *Tx) Waiting() []chat.ID {
	var ids []chat.ID
	for k := range tx.scan(outbox, nil) {
		ids = append(ids, k.chat())
	}
	return slices.DeleteFunc(slices.Compact(ids), func(id chat.ID) bool { return tx.Chat(id).Parked })
}

func (tx *Tx) forgetShows(who match.Player) {
	for _, k := range tx.keys(outbox, named(directChat(who))) {
		tx.delete(outbox, k)
	}
}

func (tx *Tx) moveShows(from, to chat.ID) {
	for _, show := range tx.Shows(from) {
		tx.Shown(show)
		if show.How > Tidy {
			tx.QueueSubject(to, show.Subject, max(show.How, Post))
		}
	}
}
