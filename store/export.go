package store

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// PersonalData is what the store holds about one person. Its JSON is the file that they are given.
type PersonalData struct {
	ID   match.PlayerID `json:"id"`
	Made time.Time      `json:"made"`
	// Records go by their buckets.
	Records map[kv.Bucket]json.RawMessage `json:"records"`
	// Games are the running ones, and then the ended ones from the latest. GamesLeftOut counts those that there was no room for.
	Games        []json.RawMessage `json:"games"`
	GamesLeftOut int               `json:"games_left_out,omitempty"`
}

// ownGame is a game as one of its players may see it.
type ownGame struct {
	ID       match.ID      `json:"id"`
	Stage    match.Stage   `json:"stage"`
	Side     string        `json:"side"`
	Seat     match.Seat    `json:"seat"`
	Opponent string        `json:"opponent,omitempty"`
	Computer match.Level   `json:"computer,omitempty"`
	Chats    []chat.ID     `json:"chats,omitempty"`
	Terms    match.Terms   `json:"terms,omitzero"`
	Started  time.Time     `json:"started,omitzero"`
	Changed  time.Time     `json:"changed"`
	Ending   match.Ending  `json:"ending,omitempty"`
	Result   engine.Result `json:"result,omitempty"`
	Record   engine.Game   `json:"record,omitzero"`
}

func (g Game) seenBy(side engine.Side) ownGame {
	who, other := g.Player(side), g.Player(side.Other())
	own := ownGame{
		ID: g.ID, Stage: g.Stage, Side: side.String(), Seat: g.Seats[side], Opponent: other.Name, Computer: other.Computer,
		Terms: g.Terms, Started: g.Started, Changed: g.Changed, Ending: g.Ending, Result: g.Result, Record: g.Game,
	}
	for _, b := range g.Boards {
		if _, direct := b.Chat.DirectWith(); b.belongsTo(who) && (!direct || b.Chat == PrivateChat(who)) {
			own.Chats = append(own.Chats, b.Chat)
		}
	}
	return own
}

// PersonalData gathers all that is kept about a player, with about room bytes of their games.
func (tx *Tx) PersonalData(ctx context.Context, who match.Player, now time.Time, room int) (PersonalData, error) {
	data := PersonalData{ID: who.ID, Made: now, Records: map[kv.Bucket]json.RawMessage{}, Games: []json.RawMessage{}}
	for _, r := range tx.store.schema.Records {
		if r.Export == nil {
			continue
		}
		held, err := json.Marshal(r.Export(tx, who))
		if err != nil {
			return data, err
		}
		if string(held) != "null" {
			data.Records[r.Table.Bucket] = held
		}
	}
	ids := tx.UnfinishedIDsOf(who)
	for _, id := range idsOf(who) {
		for row := range tx.kv.Scan(byPlayer, kv.Named(id).Name(ended)) {
			ids = append(ids, gameOf(row))
		}
	}
	for i, id := range ids {
		if room <= 0 || ctx.Err() != nil {
			data.GamesLeftOut = len(ids) - i
			break
		}
		g, _ := tx.Game(id)
		if side, plays := g.SideOf(who); plays {
			held, err := json.Marshal(g.seenBy(side))
			if err != nil {
				return data, err
			}
			data.Games, room = append(data.Games, held), room-len(held)
		}
	}
	return data, nil
}

func exportOne[T any](tx *Tx, kind *kv.Kind[T], k kv.Key) *T {
	if record, ok := kind.Load(tx, k); ok {
		return &record
	}
	return nil
}

func exportSettings(tx *Tx, who match.Player) any {
	return exportOne(tx, chats, kv.Named(PrivateChat(who)))
}

func exportHandles(tx *Tx, who match.Player) any {
	type entry struct {
		Handle string `json:"handle"`
		holder
	}
	var all []entry
	for _, k := range tx.handlesOf(who.ID) {
		h, _ := handles.Load(tx, k)
		_, handle, _ := strings.Cut(k.FirstName(), "@")
		all = append(all, entry{handle, h})
	}
	return all
}
