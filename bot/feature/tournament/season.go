package tournament

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/play"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store/kv"
)

const (
	// maxPerSeason bounds the work of a season's table. docs/club.md states it.
	maxPerSeason   = 100
	membersPerPage = 15
)

// seasonIn returns the season, from zero, in which a chat's next tournament will count.
func seasonIn(tx kv.Transaction, host chat.ID) int {
	last, _ := lastFinishedIn(tx, host)
	if last.EndsSeason || len(tx.KV().Keys(tournamentIndex, seasonRows(host, last.Season))) >= maxPerSeason {
		return last.Season + 1
	}
	return last.Season
}

// member is a line of a season's table.
type member struct {
	player         match.Player
	place          int
	points, played int
	medals         [3]int
}

type season struct {
	// number and current count from zero.
	number, current int
	tournaments     int
	members         []member
}

// read adds up the season's tournaments. Somebody who has been forgotten has no line.
func (s *season) read(ctx context.Context, tx *play.Tx, host chat.ID) error {
	members := map[match.PlayerID]member{}
	for t := range tournaments.Listed(tx, tournamentIndex, seasonRows(host, s.number)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if t.Contest.GamesPlayed() == 0 {
			continue
		}
		s.tournaments++
		table := t.Contest.Standings()
		for i, points := range t.Contest.SeasonPoints(table) {
			who, place := t.Entrants[table[i].Player].Player, table[i].Place
			m := members[who.ID]
			// The newest tournament comes first, and has their present name.
			m.player, m.points, m.played = cmp.Or(m.player, who), m.points+points, m.played+1
			if place <= len(m.medals) {
				m.medals[place-1]++
			}
			members[who.ID] = m
		}
	}
	delete(members, "")
	s.members = slices.SortedFunc(maps.Values(members), func(a, b member) int {
		return cmp.Or(b.points-a.points, slices.Compare(b.medals[:], a.medals[:]), cmp.Compare(a.player.ID, b.player.ID))
	})
	for i := range s.members {
		if s.members[i].place = i + 1; i > 0 && s.members[i].points == s.members[i-1].points {
			s.members[i].place = s.members[i-1].place
		}
	}
	return nil
}

// showSeason sends a page of a season's table. Seasons and pages count from one, and season zero is the present one.
func showSeason(r *action.Request, number, page int) error {
	host := clubOf(r)
	s := season{current: seasonIn(r.Tx, host)}
	if s.number = cmp.Or(number, s.current+1) - 1; s.number < 0 || s.number > s.current {
		return r.Refuse("tournament.season.no_such", render.Number("Season", s.current+1))
	}
	r.Replace(chat.Message{Text: r.Voice.Say("apology.busy"), Private: true})
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		if r.View(func(tx *play.Tx) error { return s.read(ctx, tx, host) }) == nil {
			m.Text, m.Buttons = s.page(r.Voice, page)
		}
		return m
	})
	return nil
}

func (s season) page(v render.Voice, page int) (chat.Text, [][]chat.Button) {
	name := render.Number("Season", s.number+1)
	to := func(label string, season, page int) chat.Button {
		return operationButton(label, opSeason, 0, fmt.Sprint(season+1, page))
	}
	var others []chat.Button
	for _, other := range []int{s.number - 1, s.number + 1} {
		if other >= 0 && other <= s.current {
			others = append(others, to(v.Label("tournament.button.season_number", render.Number("Season", other+1)), other, 1))
		}
	}
	if len(s.members) == 0 {
		return v.Say("tournament.season.empty", name), boards.Rows(others, 2)
	}
	if s.number == s.current {
		others = append(others, clubButton(v, opNewSeason))
	}
	members, footer, turns := boards.Page(v, s.members, membersPerPage, page, func(label string, page int) chat.Button { return to(label, s.number, page) })
	lines := []chat.Text{v.Say("tournament.season.title", name, render.Count(s.tournaments))}
	for _, m := range members {
		lines = append(lines, m.line(v))
	}
	return render.Join("\n\n", render.Join("\n", append(lines, footer)...), v.Say("tournament.season.legend")), append(turns, boards.Rows(others, 2)...)
}

func (m member) line(v render.Voice) chat.Text {
	var won []string
	for i, n := range m.medals {
		if n > 0 {
			won = append(won, fmt.Sprint(medals[i], n))
		}
	}
	line := v.Say("tournament.season.line", render.Number("Place", m.place), render.With("Player", v.Name(m.player)), render.Number("Points", m.points), render.Count(m.played))
	if len(won) == 0 {
		return line
	}
	return render.Join(" · ", line, chat.Text{{Text: strings.Join(won, " ")}})
}

// startSeason asks first. The question's button answers with the season that it ends, so that it cannot end another.
func startSeason(r *action.Request, answer string) error {
	if admin, err := r.IsAdmin(); err != nil {
		return err
	} else if !admin {
		return r.Refuse("tournament.season.not_admin")
	}
	host := clubOf(r)
	last, found := lastFinishedIn(r.Tx, host)
	current := seasonIn(r.Tx, host)
	now, next := render.Number("Season", current+1), render.Number("Next", current+2)
	switch {
	case !found || last.Season != current:
		return r.Refuse("tournament.season.just_begun", now)
	case answer != confirm && answer != fmt.Sprint(current+1):
		return action.Question(r.Voice.Say("tournament.season.ask", now, next),
			[]chat.Button{operationButton(r.Voice.Label("tournament.button.season_yes"), opNewSeason, 0, fmt.Sprint(current+1))})
	}
	last.EndsSeason = true
	Save(r.Tx, last)
	r.Reply(chat.Message{
		Text:    r.Voice.Say("tournament.season.begun", render.With("By", r.Voice.Name(r.Who)), now, next),
		Buttons: [][]chat.Button{{operationButton(r.Voice.Label("tournament.button.season_number", now), opSeason, 0, fmt.Sprint(current+1, 1))}},
	})
	return nil
}
