package club

import (
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/render"
	"mancalabot/store"
)

// standing is one player's line in a table.
type standing struct {
	player match.Player
	game   engine.Ruleset
	record match.Record
	rating rating.Rating
	place  int
	// idle is set if they have finished no rated game of this kind lately.
	idle bool
}

func (s standing) line(v render.Voice, key render.Key, more ...render.Arg) chat.Text {
	figure := fmt.Sprintf("%.0f", s.rating.Value)
	if s.rating.Provisional() {
		figure += "?"
	}
	record := fmt.Sprintf("%d–%d–%d", s.record.Won, s.record.Drawn, s.record.Lost)
	return v.Say(key, append(more, render.With("Player", v.Name(s.player)), render.Word("Rating", figure), render.Word("Record", record))...)
}

func (s standing) ranked(v render.Voice) chat.Text {
	line := s.line(v, "stats.leader", render.Number("Place", s.place))
	if s.idle {
		return render.Join(" ", line, chat.Text{{Text: "💤"}})
	}
	return line
}

// legend explains the lines that are shown. who says whom they list.
func legend(v render.Voice, shown []standing, who chat.Text, server bool) chat.Text {
	text := v.Say("stats.legend")
	if slices.ContainsFunc(shown, func(s standing) bool { return s.rating.Provisional() }) {
		text = render.Join(" ", text, v.Say("stats.provisional"))
	}
	if server {
		return render.Join("\n", text, who, v.Say("standing.server"))
	}
	return render.Join("\n", text, who)
}

// stats is what somebody is shown of their own results and their chat's.
type stats struct {
	player match.Player
	// own has a line for each game that they have played.
	own []standing
	// rivals are their opponents, each with the asker's record against them.
	rivals []standing
	// leaders has a table for each game, best first.
	leaders [][]standing
	// ladders is how the asker stands against the computer.
	ladders chat.Text
	// server is set if the results are those of a whole server.
	server bool
}

func (s stats) text(v render.Voice) chat.Text {
	if len(s.own)+len(s.leaders) == 0 {
		return s.ladders
	}
	var own, sections []chat.Text
	for _, played := range s.own {
		own = append(own, played.line(v, "stats.own", render.Word("Game", v.Title(played.game))))
	}
	for _, rival := range s.rivals {
		own = append(own, rival.line(v, "stats.rival"))
	}
	if len(own) > 0 {
		sections = append(sections, render.Join("\n", v.Say("stats.heading", render.With("Player", v.Name(s.player))), render.Join("\n", own...)))
	}
	sections = append(sections, s.ladders)
	for _, table := range s.leaders {
		lines := []chat.Text{v.Say("stats.leaders", render.Word("Game", v.Title(table[0].game)))}
		for _, leader := range table {
			lines = append(lines, leader.ranked(v))
		}
		sections = append(sections, render.Join("\n", lines...))
	}
	var who chat.Text
	if len(s.leaders) > 0 {
		who = v.Say("standing.leaders")
	}
	sections = append(sections, legend(v, append(slices.Concat(s.leaders...), s.own...), who, s.server))
	return render.Clip(render.Join("\n\n", sections...), chat.MaxText)
}

// ladders lists a person's level, and the highest that they have beaten, at each game, or at only one.
func ladders(v render.Voice, p store.Person, only engine.Ruleset) chat.Text {
	var lines []chat.Text
	for _, game := range gamesOf(only) {
		ladder, played := p.Ladders[game.Name()]
		if !played {
			continue
		}
		best := v.Say("stats.unbeaten")
		if ladder.Beaten != 0 {
			best = v.Say("stats.beaten", render.Word("Level", v.Level(ladder.Beaten)))
		}
		lines = append(lines, v.Say("stats.ladder", render.Word("Game", v.Title(game)), render.Number("Level", int(ladder.Present())), render.With("Best", best)))
	}
	if len(lines) == 0 {
		return nil
	}
	return render.Join("\n", v.Say("stats.computer"), render.Join("\n", lines...))
}
