package store

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// format3 is how far the migration to format 3 has come. It learns who had each handle, marks
// the games between strangers, and has the seeks that wait in groups moved out of them.
type format3 struct {
	// Next is the first game that has not been read.
	Next match.ID `json:"next"`
	// Rematches are the later games that follow one across chats, and whether that was between strangers.
	Rematches map[match.ID]bool `json:"rematches"`
}

// format3Batch is how many games one transaction reads.
const format3Batch = 20_000

func makeFormat3(tx *Tx, resume []byte) []byte { return tx.makeFormat3(resume, format3Batch) }

func (tx *Tx) makeFormat3(resume []byte, batch int) []byte {
	// A file of format 1 lacks some of these, and one that is being salvaged has no indexes.
	for _, b := range []bucket{handles, handlesBy, blocksBy, jobsByDue, indexVersions, aside} {
		tx.createBucket(b)
	}
	for _, index := range gameIndexes {
		tx.createBucket(index.bucket)
	}
	tx.setIndexVersion(handlesBy, tx.schema.table(handles).indexes[handlesBy])
	m := format3{Rematches: map[match.ID]bool{}}
	if resume != nil {
		tx.fail(json.Unmarshal(resume, &m))
	}
	seen := sightings{}
	if more := m.readGames(tx, seen, batch); more {
		seen.save(tx)
		next, err := json.Marshal(m)
		tx.fail(err)
		return next
	}
	seen.addOthers(tx)
	seen.save(tx)
	for _, b := range loadAll[Block](tx, blocks) {
		if id := tx.LastWithHandle(chat.UserID(b.By.ID).Platform(), b.Whom.Handle); b.Whom.ID == "" && id != "" {
			b.Whom.ID = id
			save(tx, blocks, numbered(b.ID), b)
		}
	}
	for _, s := range loadAll[Seek](tx, seeks) {
		if card, _ := tx.SeekBoard(s); s.State == SeekWaiting && card.Chat != directChat(s.Player) {
			tx.Schedule(s.Timer(), s.Since)
		}
	}
	return nil
}

// gameOutline is what the migration reads of each game. Decoding all of one would replay it.
type gameOutline struct {
	Seats [2]struct {
		Player match.Player `json:"player"`
		Acted  time.Time    `json:"acted"`
	} `json:"seats"`
	Remover    match.Player       `json:"remover"`
	Challenger engine.Side        `json:"challenger"`
	Started    time.Time          `json:"started"`
	Next       match.ID           `json:"next"`
	Tournament match.TournamentID `json:"tournament"`
	Boards     []Board            `json:"boards"`
}

// acrossChats reports whether the game began with an invitation or a seek, or follows one that did.
func (g gameOutline) acrossChats() bool {
	return g.Tournament == 0 && len(g.Boards) > 1 && g.Boards[0].Player != ""
}

// paired tells a seek's game from an invitation's, whose first board is the challenger's.
func (g gameOutline) paired() bool {
	return !g.Started.IsZero() && g.Challenger == engine.North && g.Boards[0].Player != g.Seats[engine.North].Player.ID &&
		g.Boards[1].Player != g.Seats[engine.South].Player.ID
}

// readGames reads the next batch, and reports whether any games are left.
func (m *format3) readGames(tx *Tx, seen sightings, batch int) (more bool) {
	var strangers []match.ID
	erasing := tx.erasures()
	for k, data := range tx.scanFrom(games, nil, numbered(m.Next)) {
		g, err := decodeJSON[gameOutline](k, data)
		if err != nil || len(k) != 8 {
			continue
		}
		id := k.game()
		if m.Next, batch = id, batch-1; batch < 0 {
			more = true
			break
		}
		for _, seat := range g.Seats {
			if seat.Acted.IsZero() {
				seat.Acted = g.Started
			}
			if !erasing.hide(seat.Player.ID, id) {
				seen.add(seat.Player, seat.Acted)
			}
		}
		if !erasing.hide(g.Remover.ID, id) {
			seen.add(g.Remover, time.Time{})
		}
		marked, follows := m.Rematches[id]
		delete(m.Rematches, id)
		if marked = marked || !follows && g.acrossChats() && g.paired(); marked {
			strangers = append(strangers, id)
		}
		if g.Next != 0 && g.acrossChats() {
			m.Rematches[g.Next] = marked
		}
	}
	for _, id := range strangers {
		tx.markStrangers(id)
	}
	return more
}

// markStrangers leaves a game where it is, unless it is a rematch that has yet to be accepted.
func (tx *Tx) markStrangers(id match.ID) {
	g, ok := tx.Game(id)
	if !ok {
		return
	}
	if g.Strangers = true; g.IsChallenge() {
		old := g
		g.Boards = g.PrivateBoards()
		for i, b := range g.Boards {
			if kept := old.In(b.Chat); kept != nil {
				g.Boards[i] = *kept
			} else {
				tx.Queue(b.Chat, id, Post)
			}
		}
	}
	tx.Save(g)
}

// sightings has the latest holder of each handle, by its [handleID].
type sightings map[match.PlayerID]holder

func (s sightings) add(who match.Player, at time.Time) {
	if who.ID != "" && who.Handle != "" && !at.Before(s[handleOf(who)].Seen) {
		s[handleOf(who)] = holder{ID: who.ID, Seen: at}
	}
}

// addOthers adds the handles in records other than games. One without a time gives way to any other.
func (s sightings) addOthers(tx *Tx) {
	for _, b := range loadAll[Block](tx, blocks) {
		s.add(b.By, time.Time{})
		s.add(b.Whom, time.Time{})
	}
	for _, t := range loadAll[Tournament](tx, tournaments) {
		s.add(t.Organiser, time.Time{})
		for _, e := range t.Entrants {
			s.add(e.Player, time.Time{})
		}
	}
	for _, seek := range loadAll[Seek](tx, seeks) {
		s.add(seek.Player, seek.Since)
	}
	for k, data := range tx.scan(people, nil) {
		// A rating's time is that of the game's end, when its player may long have had another handle.
		p, _ := decodeJSON[Person](k, data)
		s.add(match.Player{ID: match.PlayerID(k.firstName()), Handle: p.Handle}, time.Time{})
	}
	for k, data := range tx.scan(muted, nil) {
		if handle, err := decodeJSON[match.PlayerID](k, data); err == nil {
			// It follows every change of handle.
			s[handle] = holder{ID: match.PlayerID(k.firstName()), Seen: tx.LastBeat()}
		}
	}
}

func (s sightings) save(tx *Tx) {
	for _, handle := range slices.Sorted(maps.Keys(s)) {
		if old, _ := load[holder](tx, handles, named(handle)); !s[handle].Seen.Before(old.Seen) {
			save(tx, handles, named(handle), s[handle])
		}
	}
}

// loadAll returns the records of a bucket that can be read.
func loadAll[T any](tx *Tx, b bucket) (all []T) {
	for k, data := range tx.scan(b, nil) {
		if r, err := tx.schema.table(b).read(k, data); err == nil {
			all = append(all, r.Value.(T))
		}
	}
	return all
}
