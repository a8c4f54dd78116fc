package tournament

import (
	"context"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/play"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/render"
)

// title heads each sheet, and says so if the results are not final.
func (t Tournament) title(v render.Voice) string {
	var state chat.Text
	if t.Cancelled {
		state = v.Say("tournament.history.cancelled")
	} else if !t.Over {
		state = v.Say("workbook.unfinished", render.Number("Round", len(t.Contest.Rounds)), render.Number("Of", t.Contest.Planned))
	}
	return strings.TrimPrefix(render.Join(" · ", t.heading(v), state).String(), "🏆 ")
}

func newSheet(v render.Voice, name render.Key, columns ...render.Key) sheet {
	var header []any
	for _, column := range columns {
		header = append(header, v.Label(column))
	}
	return sheet{v.Label(name), [][]any{header}}
}

func halved(halves int) float64 { return float64(halves) / 2 }

// tally counts a player's pairings by what they got for each.
type tally struct {
	byHalves [3]int
	byes     int
}

func (t Tournament) tallies() []tally {
	all := make([]tally, len(t.Entrants))
	for _, p := range slices.Concat(t.Contest.Rounds...) {
		for i, who := range p.Players {
			switch {
			case who == contest.Nobody || !p.Done:
			case !p.IsBye():
				all[who].byHalves[p.Halves[i]]++
			case p.Halves[i] > 0 || t.Contest.Format == contest.RoundRobin:
				all[who].byes++
			}
		}
	}
	return all
}

func (t Tournament) standingsSheet(v render.Voice) sheet {
	s := newSheet(v, "workbook.standings", "workbook.place", "workbook.player", "workbook.points", "workbook.buchholz", "workbook.berger",
		"workbook.won", "workbook.drawn", "workbook.lost", "workbook.byes", "workbook.note")
	tallies := t.tallies()
	for _, line := range t.places() {
		own := tallies[line.Player]
		s.rows = append(s.rows, []any{
			line.Place, t.name(v, line.Player).String(), halved(line.Halves), halved(line.Buchholz), halved(line.SonnebornBerger) / 2,
			own.byHalves[2], own.byHalves[1], own.byHalves[0], own.byes, strings.Trim(departure(v, t.Contest.Players[line.Player]).String(), "()"),
		})
	}
	if t.Contest.Format == contest.Knockout {
		// It has no points or tie-breaks.
		for i, row := range s.rows {
			s.rows[i] = slices.Delete(row, 2, 5)
		}
	}
	return s
}

// crosstable has a row for each player. A round robin has a column for each opponent. The other
// formats have two for each round, since most of their players never meet.
func (t Tournament) crosstable(v render.Voice) sheet {
	s, table := newSheet(v, "workbook.crosstable", "workbook.place", "workbook.player"), t.places()
	everyone := t.Contest.Format == contest.RoundRobin
	for _, line := range table {
		if everyone {
			s.rows[0] = append(s.rows[0], t.name(v, line.Player).String())
		}
	}
	for round := range t.Contest.Rounds {
		if !everyone {
			s.rows[0] = append(s.rows[0], v.Label("workbook.opponent", render.Number("Round", round+1)), v.Label("workbook.points"))
		}
	}
	const firstResult = 2
	rank := make([]int, len(table))
	for i, line := range table {
		row := make([]any, len(s.rows[0]))
		row[0], row[1], rank[line.Player] = line.Place, t.name(v, line.Player).String(), i
		s.rows = append(s.rows, row)
	}
	for round, pairings := range t.Contest.Rounds {
		for _, p := range pairings {
			for i, who := range p.Players {
				if who == contest.Nobody || everyone && p.IsBye() {
					continue
				}
				row, opponent, column := s.rows[1+rank[who]], p.Players[1-i], firstResult+2*round+1
				switch {
				case everyone:
					column = firstResult + rank[opponent]
				case p.IsBye():
					row[column-1] = v.Label("workbook.bye")
				default:
					row[column-1] = t.name(v, opponent).String()
				}
				if p.Done {
					row[column] = halved(p.Halves[i])
				}
			}
		}
	}
	return s
}

// gamesSheet has a row for each finished game. One that has been set aside as damaged lacks its dates, counters and ending.
func (t Tournament) gamesSheet(ctx context.Context, tx *play.Tx, v render.Voice) (sheet, error) {
	s := newSheet(v, "workbook.games", "workbook.round", "workbook.game", "workbook.first", "workbook.second", "workbook.winner",
		"workbook.first_score", "workbook.second_score", "workbook.ending", "workbook.note")
	s.rows[0] = slices.Insert(s.rows[0], 2, t.dateHeader(v, "workbook.began"), t.dateHeader(v, "workbook.ended"))
	zone := t.Schedule.zone()
	for round, pairings := range t.Contest.Rounds {
		for i, p := range pairings {
			if err := ctx.Err(); err != nil {
				return s, err
			}
			var note chat.Text
			if t.Contest.ForThirdPlace(round, i) {
				note = v.Say("workbook.third_place")
			}
			if p.Corrected {
				note = render.Join("; ", note, v.Say("workbook.corrected", render.With("Result", t.result(v, p))))
			}
			for _, played := range p.Games {
				names := [2]string{t.name(v, played.South).String(), t.name(v, p.North(played)).String()}
				winner := v.Label("workbook.draw")
				if side, decided := played.Result.Winner(); decided {
					winner = names[side]
				}
				var began, ended, south, north, ending any
				if g, ok := tx.Game(played.ID); ok {
					began, ended, ending = g.Started.In(zone), g.Changed.In(zone), v.Label(render.Key("workbook.by."+g.Ending))
					south, north = g.Game.Position().Won(engine.South), g.Game.Position().Won(engine.North)
				}
				s.rows = append(s.rows, []any{round + 1, int(played.ID), began, ended, names[engine.South], names[engine.North], winner, south, north, ending, note.String()})
			}
		}
	}
	return s, nil
}

func (t Tournament) dateHeader(v render.Voice, key render.Key) any {
	return v.Label(key, render.Word("Zone", v.Zone(t.Schedule.zone().String())))
}

func (t Tournament) actsSheet(v render.Voice) sheet {
	s := sheet{v.Label("workbook.changes"), [][]any{{t.dateHeader(v, "workbook.date"), v.Label("workbook.change")}}}
	for _, a := range t.Acts {
		s.rows = append(s.rows, []any{a.At.In(t.Schedule.zone()), t.describe(v, a).String()})
	}
	return s
}
