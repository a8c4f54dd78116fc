package render

import (
	"fmt"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
)

// Standing is one player's line in a table.
type Standing struct {
	Player match.Player
	Record match.Record
	Rating rating.Rating
}

// Table is the leaders at one game, best first.
type Table struct {
	Game    engine.Ruleset
	Leaders []Standing
}

// Stats is what somebody is shown of their own results and their chat's.
type Stats struct {
	Player match.Player
	// Own has a table of one line for each game that they have played.
	Own []Table
	// Rivals are their opponents, each with the asker's record against them.
	Rivals []Standing
	Tables []Table
	// Server is set if the results are those of a whole server.
	Server bool
}

// Stats words results and ratings.
func (v Voice) Stats(s Stats) chat.Text {
	provisional := false
	line := func(key Key, s Standing, more ...Arg) chat.Text {
		figure := fmt.Sprintf("%.0f", s.Rating.Value)
		if s.Rating.Provisional() && key != "stats.rival" {
			figure, provisional = figure+"?", true
		}
		record := fmt.Sprintf("%d–%d–%d", s.Record.Won, s.Record.Drawn, s.Record.Lost)
		return v.Say(key, append(more, With("Player", v.Name(s.Player)), Word("Rating", figure), Word("Record", record))...)
	}
	var own, sections []chat.Text
	for _, t := range s.Own {
		own = append(own, line("stats.own", t.Leaders[0], Word("Game", v.Title(t.Game))))
	}
	for _, rival := range s.Rivals {
		own = append(own, line("stats.rival", rival))
	}
	if len(own) > 0 {
		sections = append(sections, Join("\n", v.Say("stats.heading", With("Player", v.Name(s.Player))), Join("\n", own...)))
	}
	for _, t := range s.Tables {
		lines := []chat.Text{v.Say("stats.leaders", Word("Game", v.Title(t.Game)))}
		for i, leader := range t.Leaders {
			lines = append(lines, line("stats.leader", leader, Number("Place", i+1)))
		}
		sections = append(sections, Join("\n", lines...))
	}
	legend := v.Say("stats.legend")
	if provisional {
		legend = Join(" ", legend, v.Say("stats.provisional"))
	}
	if len(s.Tables) > 0 {
		legend = Join("\n", legend, v.Say("standing.leaders"))
	}
	if s.Server {
		legend = Join("\n", legend, v.Say("standing.server"))
	}
	return clip(Join("\n\n", append(sections, legend)...), chat.MaxText)
}
