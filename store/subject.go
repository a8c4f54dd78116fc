package store

import (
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
func (k key) subject() Subject { return Subject{SubjectKind(k.firstName()), k.lastNumber()} }

func subjectKey(s Subject) key { return key(nil).withSubject(s) }

// Boards returns a subject's boards, one for each chat that follows it.
func (tx *Tx) Boards(s Subject) []Board {
	if id, ok := s.game(); ok {
		g, _ := tx.Game(id)
		return g.Boards
	}
	all, _ := load[[]Board](tx, boards, subjectKey(s))
	return all
}

// PlatformOf returns the platform that a subject's jobs belong to, or "" if they belong to none.
func (tx *Tx) PlatformOf(s Subject) chat.Platform {
	if id, ok := s.game(); ok {
		g, _ := tx.Game(id)
		return g.Platform()
	}
	if s.Kind == DailyKind {
		// It has no board before its first post.
		d, _ := tx.Daily(s)
		return d.Chat.Platform()
	}
	if all := tx.Boards(s); len(all) > 0 {
		return all[0].Chat.Platform()
	}
	return ""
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
	if len(all) == 0 {
		remove(tx, boards, subjectKey(s))
		return
	}
	save(tx, boards, subjectKey(s), all)
}

func boardChatRows(all []Board, add func(key)) {
	for _, b := range all {
		add(named(b.Chat).name(string(b.Message)))
	}
}

func boardPlayerRows(all []Board, add func(key)) {
	for _, b := range all {
		if b.Player != "" {
			add(named(b.Player))
		}
	}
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

func (tx *Tx) forgetBoards(who match.Player) {
	leave := func(s Subject) { tx.SaveBoards(s, boardsWithout(tx.Boards(s), who)) }
	for row := range tx.rowsToForget(who, boardsByChat, named(directChat(who))) {
		leave(row.afterNames(2).subject())
	}
	for row := range tx.rowsToForget(who, boardsByPlayer, named(who.ID)) {
		leave(row.afterNames(1).subject())
	}
}
