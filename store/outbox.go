package store

import (
	"cmp"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// Delivery is a way to show a subject. Each includes those before it.
type Delivery int

// The ways to show a subject.
const (
	// Tidy clears away replaced boards.
	Tidy Delivery = iota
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
	Chat     chat.ID
	Subject  Subject
	Delivery Delivery
	// AskedFor is set if it covers a request to post, which a call would otherwise hide.
	AskedFor bool
	// Seq numbers the latest request that this show covers.
	Seq uint64

	// since numbers the earliest request that this show covers.
	since uint64
}

// requests holds, for each Delivery, the number of its latest unmet request, or zero.
// Delivering a show meets only those that it covered, so one made meanwhile survives.
type requests [Call + 1]uint64

var outbox = &kv.Kind[requests]{Bucket: "outbox", Required: true, Key: []kv.Part{kv.NamePart, kindPart, kv.NumberPart}}

// kindPart reads the kind of a subject, which is left out for a game.
func kindPart(k kv.Key) (any, kv.Key, bool) {
	if len(k) == 8 {
		return nil, k, true
	}
	return kv.NamePart(k)
}

// showKey leaves out the kind of a game, as format 1 did.
func showKey(in chat.ID, s Subject) kv.Key {
	if s.Kind == GameKind {
		return kv.Named(in).Number(s.ID)
	}
	return append(kv.Named(in), s.key()...)
}

func shownSubject(k kv.Key) Subject {
	if rest := k.AfterNames(1); len(rest) > 8 {
		return subjectOf(rest)
	}
	return GameSubject(gameOf(k))
}

// Queue asks for a subject to be shown in a chat.
func (tx *Tx) Queue(in chat.ID, s Subject, how Delivery) {
	k := showKey(in, s)
	tx.kv.Merge(func(tx *kv.Tx) {
		asked, _ := outbox.Load(tx, k)
		asked[how] = outbox.NextNumber(tx)
		outbox.Save(tx, k, asked)
	})
	tx.queued = append(tx.queued, Show{Chat: in, Subject: s, Delivery: how})
}

// QueuedBy runs fn, and returns the shows that it queued, the store's own among them.
func (tx *Tx) QueuedBy(fn func() error) ([]Show, error) {
	before := len(tx.queued)
	err := fn()
	return slices.Clone(tx.queued[before:]), err
}

// Shown records that a show was delivered, or never can be.
func (tx *Tx) Shown(s Show) {
	k := showKey(s.Chat, s.Subject)
	asked, _ := outbox.Load(tx, k)
	for how, seq := range asked {
		if seq <= s.Seq {
			asked[how] = 0
		}
	}
	if asked == (requests{}) {
		outbox.Remove(tx, k)
		return
	}
	outbox.Save(tx, k, asked)
}

// DropShows deletes what waits to be shown on a subject's boards, which in a parked chat could wait for ever.
func (tx *Tx) DropShows(s Subject) {
	for _, b := range tx.Boards(s) {
		outbox.Remove(tx, showKey(b.Chat, s))
	}
}

// IsQueued reports whether a subject is waiting to be drawn in a chat.
func (tx *Tx) IsQueued(in chat.ID, s Subject) bool {
	asked, _ := outbox.Load(tx, showKey(in, s))
	return slices.Max(asked[Edit:]) != 0
}

// Shows returns all that waits to be shown in a chat, longest waiting first.
func (tx *Tx) Shows(in chat.ID) []Show {
	var shows []Show
	for k, asked := range outbox.Scan(tx, kv.Named(in)) {
		s := Show{Chat: in, Subject: shownSubject(k), AskedFor: asked[Post] != 0, since: ^uint64(0)}
		for how, seq := range asked {
			if seq != 0 {
				s.Delivery, s.Seq, s.since = Delivery(how), max(s.Seq, seq), min(s.since, seq)
			}
		}
		shows = append(shows, s)
	}
	slices.SortFunc(shows, func(a, b Show) int { return cmp.Compare(a.since, b.since) })
	return shows
}

// ChatsWithShows returns the chats that have shows queued and are not parked.
func (tx *Tx) ChatsWithShows() []chat.ID {
	var ids []chat.ID
	for k := range tx.kv.Scan(outbox.Bucket, nil) {
		ids = append(ids, chatOf(k))
	}
	return slices.DeleteFunc(slices.Compact(ids), func(id chat.ID) bool { return tx.Chat(id).Parked })
}

func forgetShows(tx *Tx, who match.Player) {
	for _, k := range tx.kv.Keys(outbox.Bucket, kv.Named(PrivateChat(who))) {
		tx.kv.Delete(outbox.Bucket, k)
	}
}

func moveShows(tx *Tx, from, to chat.ID) {
	for _, show := range tx.Shows(from) {
		tx.Shown(show)
		if show.Delivery > Tidy {
			tx.Queue(to, show.Subject, max(show.Delivery, Post))
		}
	}
}

func repairShow(tx *Tx, d kv.Damaged) { tx.Queue(chatOf(d.Key), shownSubject(d.Key), Post) }
