package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store/kv"
)

// remains is what can still be learnt of a damaged game.
type remains struct {
	stage   match.Stage
	players []match.Player
	boards  []Board
}

// describeGame adds a damaged game's players and boards to d, and reports whether it was unfinished.
func (tx *Tx) describeGame(lost kv.Damaged, d Damage) (_ Damage, unfinished bool) {
	r := remainsOfBytes(d.Data).correctedBy(remainsOfRows(lost.Rows))
	d.Players, d.Boards = r.players, r.boards
	if len(d.Boards) == 0 || slices.ContainsFunc(d.Boards, func(b Board) bool { return b.Guest }) {
		for _, p := range d.Players {
			if p.ID != "" && boardIn(d.Boards, PrivateChat(p)) == nil {
				d.Boards = append(d.Boards, Board{Chat: PrivateChat(p), Player: p.ID})
			}
		}
	}
	for _, e := range tx.erasures() {
		if e.covers(gameOf(lost.Key)) {
			d = d.without(e.who)
		}
	}
	return d, r.stage != match.Ended
}

func remainsOfBytes(data []byte) remains {
	r := remains{stage: field[match.Stage](data, "stage"), boards: field[[]Board](data, "boards")}
	r.boards = slices.DeleteFunc(r.boards, func(b Board) bool { return b.Chat == "" })
	for _, seat := range field[[]match.Seat](data, "seats") {
		if p := seat.Player; p.ID != "" || p.Handle != "" {
			r.players = append(r.players, p)
		}
	}
	return r
}

// field decodes as much as it can of one value in JSON that may be broken elsewhere.
func field[T any](data []byte, name string) (value T) {
	_, rest, _ := bytes.Cut(data, []byte(`"`+name+`":`))
	_ = json.NewDecoder(bytes.NewReader(rest)).Decode(&value) // what is missing stays zero
	return value
}

func remainsOfRows(rows []kv.Row) (r remains) {
	messages := map[chat.ID]chat.MessageID{}
	for _, e := range rows {
		row := kv.Key(e.Key)
		first, second := row.FirstName(), row.AfterNames(1).FirstName()
		switch {
		case e.Index == byChat:
			r.boards, r.stage = append(r.boards, Board{Chat: chatOf(row)}), match.Playing
			if second == ended {
				r.stage = match.Ended
			}
		case e.Index == byMessage:
			messages[chatOf(row)] = chat.MessageID(second)
		case e.Index == byPlayer && !bytes.HasPrefix(row, computersTurn) && second != remover:
			p := match.Player{ID: match.PlayerID(first)}
			if _, handle, ok := strings.Cut(first, "@"); ok {
				p = match.Player{Handle: handle}
			}
			r.players = append(r.players, p)
		}
	}
	for i, b := range r.boards {
		r.boards[i].Message = messages[b.Chat]
	}
	return r
}

// correctedBy trusts the indexes for who played and where, and keeps the names and topics that they lack.
func (r remains) correctedBy(indexed remains) remains {
	for i, p := range indexed.players {
		if at := slices.IndexFunc(r.players, p.Is); at >= 0 {
			indexed.players[i] = r.players[at]
		}
	}
	for i, b := range indexed.boards {
		if full := boardIn(r.boards, b.Chat); full != nil {
			indexed.boards[i] = *full
		}
	}
	if len(indexed.players) > 0 {
		r.players = indexed.players
	}
	if len(indexed.boards) > 0 {
		r.boards = indexed.boards
	}
	r.stage = cmp.Or(indexed.stage, r.stage)
	return r
}
