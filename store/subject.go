package store

import (
	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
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

// Game returns the game that a subject is, or zero if it is of another kind.
func (s Subject) Game() match.ID {
	if s.Kind != GameKind {
		return 0
	}
	return match.ID(s.ID)
}

func (s Subject) key() kv.Key { return kv.Named(s.Kind).Number(s.ID) }

// subjectOf reads a key that holds a subject and nothing else.
func subjectOf(k kv.Key) Subject { return Subject{SubjectKind(k.FirstName()), k.LastNumber()} }

const (
	boardsByChat   kv.Bucket = "boards_by_chat"
	boardsByPlayer kv.Bucket = "boards_by_player"
)

// boards holds those of every subject but a game.
var boards = &kv.Kind[[]Board]{
	Bucket: "boards", Key: []kv.Part{kv.NamePart, kv.NumberPart},
	Indexes: []kv.Index[[]Board]{{Bucket: boardsByChat, Version: 1, Rows: boardChatRows}, {Bucket: boardsByPlayer, Version: 1, Rows: boardPlayerRows}},
}

// Boards returns a subject's boards, one for each chat that follows it.
func (tx *Tx) Boards(s Subject) []Board {
	if id := s.Game(); id != 0 {
		g, _ := tx.Game(id)
		return g.Boards
	}
	all, _ := boards.Load(tx, s.key())
	return all
}

// PlatformOf returns the platform that a subject's jobs belong to, or "" if they belong to none.
func (tx *Tx) PlatformOf(s Subject) chat.Platform {
	if id := s.Game(); id != 0 {
		g, _ := tx.Game(id)
		return g.Platform()
	}
	for _, r := range tx.store.schema.Records {
		if r.Platform != nil {
			if p, ok := r.Platform(tx, s); ok {
				return p
			}
		}
	}
	if all := tx.Boards(s); len(all) > 0 {
		return all[0].Chat.Platform()
	}
	return ""
}

// SaveBoards replaces a subject's boards. A game's are part of its record, which
// must exist. Any other subject's are a record of their own, deleted with the last board.
func (tx *Tx) SaveBoards(s Subject, all []Board) {
	if id := s.Game(); id != 0 {
		if g, ok := tx.Game(id); ok {
			g.Boards = all
			tx.SaveGame(g)
		}
		return
	}
	if len(all) == 0 {
		boards.Remove(tx, s.key())
		return
	}
	boards.Save(tx, s.key(), all)
}

func boardChatRows(all []Board, add func(kv.Key)) {
	for _, b := range all {
		add(kv.Named(b.Chat).Name(string(b.Message)))
	}
}

func boardPlayerRows(all []Board, add func(kv.Key)) {
	for _, b := range all {
		if b.Player != "" {
			add(kv.Named(b.Player))
		}
	}
}

// repairBoards keeps a subject's boards in their chats, as far as the index knows them.
func repairBoards(tx *Tx, d kv.Damaged) {
	var all []Board
	for _, row := range d.Rows {
		if k := kv.Key(row.Key); row.Index == boardsByChat {
			all = append(all, Board{Chat: chatOf(k), Message: chat.MessageID(k.AfterNames(1).FirstName())})
		}
	}
	tx.SaveBoards(subjectOf(d.Key), all)
}

// SubjectAt returns the subject whose live board is the given message.
func (tx *Tx) SubjectAt(in chat.ID, message chat.MessageID) (Subject, bool) {
	if id, ok := tx.GameAt(in, message); ok {
		return GameSubject(id), true
	}
	if message == "" {
		return Subject{}, false
	}
	for k := range tx.kv.Scan(boardsByChat, kv.Named(in).Name(string(message))) {
		return subjectOf(k.AfterNames(2)), true
	}
	return Subject{}, false
}

// subjectsIn returns the subjects other than games that have a board in a chat.
func (tx *Tx) subjectsIn(in chat.ID) []Subject {
	var found []Subject
	for k := range tx.kv.Scan(boardsByChat, kv.Named(in)) {
		found = append(found, subjectOf(k.AfterNames(2)))
	}
	return found
}

func moveBoards(tx *Tx, from, to chat.ID) {
	for _, s := range tx.subjectsIn(from) {
		tx.SaveBoards(s, movedBoards(tx.Boards(s), from, to))
		tx.Queue(to, s, Post)
	}
}

func forgetBoards(tx *Tx, who match.Player) {
	leave := func(s Subject) { tx.SaveBoards(s, boardsWithout(tx.Boards(s), who)) }
	for row := range tx.rowsToForget(who, boardsByChat, kv.Named(PrivateChat(who))) {
		leave(subjectOf(row.AfterNames(2)))
	}
	for row := range tx.rowsToForget(who, boardsByPlayer, kv.Named(who.ID)) {
		leave(subjectOf(row.AfterNames(1)))
	}
}
