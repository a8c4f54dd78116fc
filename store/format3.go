package store

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// format3 is how far the migration to format 3 has come. It learns who had each handle, marks
// the games between strangers, has the seeks that wait in groups moved out of them, and gives people their levels.
type format3 struct {
	// Next is the first game that has not been read.
	Next match.ID `json:"next"`
	// Rematches are the later games that follow one across chats, and whether that was between strangers.
	Rematches map[match.ID]bool `json:"rematches"`
}

// format3Batch is how many games one transaction reads.
const format3Batch = 20_000

func makeFormat3(tx *Tx, resume []byte, batch int) []byte {
	// A file of format 1 lacks some of these, and one that is being salvaged has no indexes.
	for _, b := range []kv.Bucket{handles.Bucket, handlesBy, jobsByDue, kv.SetAside} {
		tx.kv.CreateBucket(b)
	}
	for index := range format1Indexes {
		tx.kv.CreateBucket(index)
	}
	tx.kv.SetIndexVersion(handlesBy, handles.Table().Indexes[handlesBy])
	// Erasures no longer need a job.
	tx.Unschedule(Job{"forget", Subject{Kind: "erasures"}})
	m := format3{Rematches: map[match.ID]bool{}}
	if resume != nil {
		tx.kv.Fail(json.Unmarshal(resume, &m))
	}
	seen := sightings{}
	if more := m.readGames(tx, seen, batch); more {
		seen.save(tx)
		next, err := json.Marshal(m)
		tx.kv.Fail(err)
		return next
	}
	seen.addOthers(tx)
	seen.save(tx)
	for _, b := range loadAll[format2Block](tx, "blocks") {
		if id := tx.LastWithHandle(chat.UserID(b.By.ID).Platform(), b.Whom.Handle); b.Whom.ID == "" && id != "" {
			b.Whom.ID = id
			// Its index has a new version, and so will be rebuilt.
			(&kv.Kind[format2Block]{Bucket: "blocks"}).Save(tx, kv.Numbered(b.ID), b)
		}
	}
	for _, s := range loadAll[format2Seek](tx, "seeks") {
		seek, inPrivate := Subject{"seek", s.ID}, func(card Board) bool { return card.Chat == PrivateChat(s.Player) }
		if s.State == "waiting" && !slices.ContainsFunc(tx.Boards(seek), inPrivate) {
			tx.Schedule(Job{"seek", seek}, s.Since)
		}
	}
	return nil
}

// The features' records, as far as the migration needs them.
type (
	format2Block struct {
		ID   uint64       `json:"id"`
		By   match.Player `json:"by"`
		Whom match.Player `json:"whom"`
	}
	format2Seek struct {
		ID     uint64
		Player match.Player
		Since  time.Time
		State  string
	}
	format2Tournament struct {
		Organiser match.Player
		Entrants  []struct{ Player match.Player }
	}
)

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
	var strangers, againstComputer []match.ID
	hidden := tx.erasures()
	for k, data := range tx.kv.ScanFrom(games.Bucket, nil, kv.Numbered(m.Next)) {
		var g gameOutline
		if json.Unmarshal(data, &g) != nil || len(k) != 8 {
			continue
		}
		id := gameOf(k)
		if m.Next, batch = id, batch-1; batch < 0 {
			more = true
			break
		}
		for _, seat := range g.Seats {
			if seat.Acted.IsZero() {
				seat.Acted = g.Started
			}
			if !hidden.hide(seat.Player.ID, id) {
				seen.add(seat.Player, seat.Acted)
			}
		}
		if !hidden.hide(g.Remover.ID, id) {
			seen.add(g.Remover, time.Time{})
		}
		if g.Seats[engine.South].Player.IsComputer() || g.Seats[engine.North].Player.IsComputer() {
			againstComputer = append(againstComputer, id)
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
	for _, id := range againstComputer {
		tx.convertLevel(id)
	}
	return more
}

// convertLevel keeps a running game against the computer at its strength, and puts a finished one on its player's ladder.
func (tx *Tx) convertLevel(id match.ID) {
	g, ok := tx.Game(id)
	switch converted := g.WithFormat2Strength(); {
	case !ok:
	case g.Stage == match.Ended:
		tx.AddToLadder(converted)
	case converted.ComputerLevel() != g.ComputerLevel():
		g.Match = converted
		tx.SaveGame(g)
	}
}

// markStrangers leaves a game where it is, unless it is a rematch that has yet to be accepted.
func (tx *Tx) markStrangers(id match.ID) {
	g, ok := tx.Game(id)
	if !ok {
		return
	}
	if g.FromSeek = true; g.IsChallenge() {
		old := g
		g.Boards = g.PrivateBoards()
		for i, b := range g.Boards {
			if kept := old.In(b.Chat); kept != nil {
				g.Boards[i] = *kept
			} else {
				tx.Queue(b.Chat, GameSubject(id), Post)
			}
		}
	}
	tx.SaveGame(g)
}

// sightings has the latest holder of each handle, by its [HandleID].
type sightings map[match.PlayerID]holder

func (s sightings) add(who match.Player, at time.Time) {
	if who.ID != "" && who.Handle != "" && !at.Before(s[handleOf(who)].Seen) {
		s[handleOf(who)] = holder{ID: who.ID, Seen: at}
	}
}

// addOthers adds the handles in records other than games. One without a time gives way to any other.
func (s sightings) addOthers(tx *Tx) {
	for _, b := range loadAll[format2Block](tx, "blocks") {
		s.add(b.By, time.Time{})
		s.add(b.Whom, time.Time{})
	}
	for _, t := range loadAll[format2Tournament](tx, "tournaments") {
		s.add(t.Organiser, time.Time{})
		for _, e := range t.Entrants {
			s.add(e.Player, time.Time{})
		}
	}
	for _, seek := range loadAll[format2Seek](tx, "seeks") {
		s.add(seek.Player, seek.Since)
	}
	for k, p := range people.Scan(tx, nil) {
		// A rating's time is that of the game's end, when its player may long have had another handle.
		s.add(match.Player{ID: match.PlayerID(k.FirstName()), Handle: p.Handle}, time.Time{})
	}
	for k, handle := range muted.Scan(tx, nil) {
		// It follows every change of handle.
		s[match.PlayerID(handle)] = holder{ID: match.PlayerID(k.FirstName()), Seen: tx.LastHeartbeat()}
	}
}

func (s sightings) save(tx *Tx) {
	for _, handle := range slices.Sorted(maps.Keys(s)) {
		if old, _ := handles.Load(tx, kv.Named(handle)); !s[handle].Seen.Before(old.Seen) {
			handles.Save(tx, kv.Named(handle), s[handle])
		}
	}
}

// loadAll returns the records of a bucket that can be read.
func loadAll[T any](tx *Tx, b kv.Bucket) (all []T) {
	for _, data := range tx.kv.Scan(b, nil) {
		if value := new(T); json.Unmarshal(data, value) == nil {
			all = append(all, *value)
		}
	}
	return all
}
