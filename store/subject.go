package store

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
)

// SubjectKind names a kind of [Subject]. It is stored, so it must never change.
type SubjectKind string

// GameKind is the kind of every game. Features declare the other kinds.
const GameKind SubjectKind = "game"

// Subject is anything durable that a chat sees as one live message.
type Subject struct {
	Kind SubjectKind
	ID   uint64
}

// GameSubject returns the subject that is the given game.
func GameSubject(id match.ID) Subject { return Subject{GameKind, uint64(id)} }

func (s Subject) game() (id match.ID, ok bool) {
	if s.Kind != GameKind {
		return 0, false
	}
	return match.ID(s.ID), true
}

func (k key) withSubject(s Subject) key { return k.name(string(s.Kind)).number(s.ID) }

// subject reads a key that holds a subject and nothing else.
func (k key) subject() Subject { return Subject{SubjectKind(k.firstName()), uint64(k.game())} }

func subjectKey(s Subject) key { return key(nil).withSubject(s) }

// Boards returns a subject's boards, one for each chat that follows it.
func (tx *Tx) Boards(s Subject) []Board {
	if id, ok := s.game(); ok {
		g, _ := tx.stored(id)
		return g.Boards
	}
	all, _ := load[[]Board](tx, boards, subjectKey(s))
	return all
}

// SaveBoards replaces a subject's boards. A game's are part of its record, which
// must exist. Any other subject's are a record of their own, deleted with the last board.
func (tx *Tx) SaveBoards(s Subject, all []Board) {
	if id, ok := s.game(); ok {
		if g, ok := tx.Game(id); ok {
			g.Boards = all
			tx.Save(g)
		}
		return
	}
	k := subjectKey(s)
	tx.replaceRows(boardEntries(k, tx.Boards(s)), boardEntries(k, all))
	if len(all) == 0 {
		tx.delete(boards, k)
		return
	}
	save(tx, boards, k, all)
}

func boardEntries(k key, all []Board) []entry {
	var entries []entry
	for _, b := range all {
		entries = append(entries, entry{boardsByChat, string(named(b.Chat).name(string(b.Message))) + string(k)})
		if b.Player != "" {
			entries = append(entries, entry{boardsByPlayer, string(named(b.Player)) + string(k)})
		}
	}
	return entries
}

// SubjectAt returns the subject whose live board is the given message.
func (tx *Tx) SubjectAt(in chat.ID, message chat.MessageID) (Subject, bool) {
	if id, ok := tx.ShownAt(in, message); ok {
		return GameSubject(id), true
	}
	if message == "" {
		return Subject{}, false
	}
	for k := range tx.scan(boardsByChat, named(in).name(string(message))) {
		return k.afterNames(2).subject(), true
	}
	return Subject{}, false
}

// subjectsIn returns the subjects other than games that have a board in a chat.
func (tx *Tx) subjectsIn(in chat.ID) []Subject {
	var found []Subject
	for k := range tx.scan(boardsByChat, named(in)) {
		found = append(found, k.afterNames(2).subject())
	}
	return found
}

func (tx *Tx) moveBoards(from, to chat.ID) {
	for _, s := range tx.subjectsIn(from) {
		tx.SaveBoards(s, movedBoards(tx.Boards(s), from, to))
		tx.QueueSubject(to, s, Post)
	}
}

// movedBoards gives the board in one chat to another, without its messages.
func movedBoards(all []Board, from, to chat.ID) []Board {
	if i := slices.IndexFunc(all, func(b Board) bool { return b.Chat == to }); i >= 0 {
		// Those who followed it from the old chat and the new now share a board.
		all[i] = Board{Chat: to}
		return slices.DeleteFunc(all, func(b Board) bool { return b.Chat == from })
	}
	for i, b := range all {
		if b.Chat == from {
			all[i] = Board{Chat: to, Player: b.Player, Guest: b.Guest}
		}
	}
	return all
}

func (tx *Tx) forgetBoards(who match.Player) {
	subjects := tx.subjectsIn(directChat(who))
	for k := range tx.scan(boardsByPlayer, named(who.ID)) {
		subjects = append(subjects, k.afterNames(1).subject())
	}
	for _, s := range subjects {
		tx.SaveBoards(s, boardsWithout(tx.Boards(s), who))
	}
}

// departed keeps a forgotten player's board from being taken for their opponent's.
const departed match.PlayerID = "departed"

// boardsWithout drops the board in a player's private chat, and their id from the others.
func boardsWithout(all []Board, who match.Player) []Board {
	all = slices.DeleteFunc(all, func(b Board) bool { return b.Chat == directChat(who) })
	for i, b := range all {
		if b.Player == who.ID {
			all[i].Player = departed
		}
	}
	return all
}

func directChat(who match.Player) chat.ID { return chat.UserID(who.ID).Direct() }
