package club

import (
	"fmt"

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
	provisional := false
	line := func(key render.Key, s standing, more ...render.Arg) chat.Text {
		figure := fmt.Sprintf("%.0f", s.rating.Value)
		if s.rating.Provisional() && key != "stats.rival" {
			figure, provisional = figure+"?", true
		}
		record := fmt.Sprintf("%d–%d–%d", s.record.Won, s.record.Drawn, s.record.Lost)
		return v.Say(key, append(more, render.With("Player", v.Name(s.player)), render.Word("Rating", figure), render.Word("Record", record))...)
	}
	var own, sections []chat.Text
	for _, played := range s.own {
		own = append(own, line("stats.own", played, render.Word("Game", v.Title(played.game))))
	}
	for _, rival := range s.rivals {
		own = append(own, line("stats.rival", rival))
	}
	if len(own) > 0 {
		sections = append(sections, render.Join("\n", v.Say("stats.heading", render.With("Player", v.Name(s.player))), render.Join("\n", own...)))
	}
	sections = append(sections, s.ladders)
	for _, table := range s.leaders {
		lines := []chat.Text{v.Say("stats.leaders", render.Word("Game", v.Title(table[0].game)))}
		for i, leader := range table {
			lines = append(lines, line("stats.leader", leader, render.Number("Place", i+1)))
		}
		sections = append(sections, render.Join("\n", lines...))
	}
	legend := v.Say("stats.legend")
	if provisional {
		legend = render.Join(" ", legend, v.Say("stats.provisional"))
	}
	if len(s.leaders) > 0 {
		legend = render.Join("\n", legend, v.Say("standing.leaders"))
	}
	if s.server {
		legend = render.Join("\n", legend, v.Say("standing.server"))
	}
	return render.Clip(render.Join("\n\n", append(sections, legend)...), chat.MaxText)
}

// ladders lists a person's level, and the highest that they have beaten, at each game, or at only one.
func ladders(v render.Voice, p store.Person, only engine.Ruleset) chat.Text {
	var lines []chat.Text
	for _, game := range engine.Games() {
		ladder, played := p.Ladders[game.Name()]
		if !played || !only.IsZero() && only.Base() != game {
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
