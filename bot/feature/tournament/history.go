package tournament

import (
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// A page lists listedPerPage tournaments, and reads at most readPerPage to find them.
const listedPerPage, readPerPage = 8, 24

// clubOf returns the chat whose tournaments are meant. In a thread that has had none, it is the thread's channel.
func clubOf(r *action.Request) chat.ID {
	if r.Event.Parent != "" && !r.Tx.KV().Has(tournamentIndex, rowsOf(rowHost, r.Event.Chat)) {
		return r.Event.Parent
	}
	return r.Event.Chat
}

// earlier returns a page of the chat's tournaments that are over or, in the asker's own chat, of theirs. It starts
// at the tournament from, or at the newest if that is zero. The next page starts at next, which is zero if there is none.
func earlier(r *action.Request, from match.TournamentID) (page []Tournament, next match.TournamentID) {
	prefix := rowsOf(rowHost, clubOf(r))
	if r.InOwnChat() {
		prefix = rowsOf(rowPlayer, r.Who.ID)
	}
	start, read := prefix, 0
	if from != 0 {
		start = prefix.Number(^uint64(from))
	}
	for row := range r.Tx.KV().ScanFrom(tournamentIndex, prefix, start) {
		id := match.TournamentID(row.LastNumber())
		if read++; read > readPerPage || len(page) == listedPerPage {
			return page, id
		}
		if t, ok := Load(r.Tx, id); ok && t.Over && t.Contest.GamesPlayed() > 0 && t.isAccessible(r) {
			page = append(page, t)
		}
	}
	return page, 0
}

func listEarlier(r *action.Request, from match.TournamentID) error {
	page, next := earlier(r, from)
	if len(page) == 0 && from == 0 && next == 0 {
		return r.Refuse("tournament.history.none")
	}
	v := r.Voice
	lines := []chat.Text{v.Say("tournament.history.title")}
	var opens []chat.Button
	for _, t := range page {
		lines = append(lines, t.listing(v))
		opens = append(opens, operationButton(fmt.Sprint("🏆 ", t.ID), opShow, t.ID, ""))
	}
	turns := boards.NewestAndOlder(v, from, next, func(label, from string) chat.Button { return operationButton(label, opList, 0, from) })
	r.Replace(chat.Message{Text: render.Join("\n", lines...), Buttons: append(boards.Rows(opens, 4), append(turns, clubButton(v, opSeason))), Private: true})
	return nil
}

// listing is a tournament's line in a list.
func (t Tournament) listing(v render.Voice) chat.Text {
	var date chat.Text
	if !t.Ended.IsZero() {
		date = v.Say("tournament.history.date", v.In(t.Schedule.zone()).Day("Date", t.Ended))
	}
	outcome := v.Say("tournament.history.cancelled")
	if !t.Cancelled {
		var winners []chat.Text
		for _, s := range t.Contest.Standings() {
			if s.Place == 1 {
				winners = append(winners, t.name(v, s.Player))
			}
		}
		outcome = v.Say("tournament.medal", render.Word("Place", medals[0]), render.With("Player", list(v, ", ", winners, 2)))
	}
	return render.Join(" · ", v.Say("tournament.history.line", t.number(), render.Word("Game", v.Title(t.Rules.Base()))), date, outcome)
}
