package tournament

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/contest"
	"mancalabot/render"
)

var medals = []string{"🥇", "🥈", "🥉"}

// places are the standings as players see them. Tie-breaks are shown only at the end, so until then equal scores share a place.
func (t Tournament) places() []contest.Standing {
	all := t.Contest.Standings()
	for i := 1; i < len(all) && !t.Over; i++ {
		if all[i].Halves == all[i-1].Halves {
			all[i].Place = all[i-1].Place
		}
	}
	return all
}

func (t Tournament) standings(v render.Voice) chat.Text {
	all := t.places()
	lines, tieBreaks := make([]chat.Text, len(all)), false
	// If all withdrew before any game, nobody has earned a medal.
	played := slices.ContainsFunc(slices.Concat(t.Contest.Rounds...), func(p contest.Pairing) bool { return len(p.Games) > 0 })
	for i, s := range all {
		place := render.Number("Place", s.Place)
		key := render.Key("tournament.standing")
		if t.Over && played && s.Place <= len(medals) {
			key, place = "tournament.medal", render.Word("Place", medals[s.Place-1])
		}
		parts := []chat.Text{v.Say(key, place, render.With("Player", t.name(v, s.Player)))}
		if t.Contest.Format != contest.Knockout {
			parts = append(parts, v.Say("tournament.points", render.Word("Points", render.Points(s.Halves))))
		}
		// Tie-breaks matter to a reader once they decide something.
		level := func(o contest.Standing) bool { return o.Halves == s.Halves && o.Place != s.Place }
		if t.Contest.Format != contest.Knockout && slices.ContainsFunc(all, level) {
			parts, tieBreaks = append(parts, v.Say("tournament.tie_breaks", render.Word("Buchholz", render.Points(s.Buchholz)), render.Word("Berger", quarters(s.SonnebornBerger)))), true
		}
		lines[i] = render.Join(" ", append(parts, departure(v, t.Contest.Players[s.Player]))...)
	}
	var legend chat.Text
	if tieBreaks {
		legend = v.Say("tournament.legend")
	}
	return render.Join("\n", list(v, "\n", lines, maxStandings), legend)
}

// departure says why a player did not play to the end, if they did not.
func departure(v render.Voice, p contest.Player) chat.Text {
	switch {
	case p.Removed:
		return v.Say("tournament.was_removed")
	case p.TimedOut():
		return v.Say("tournament.missed")
	case p.Withdrawn:
		return v.Say("tournament.gone")
	}
	return nil
}

func quarters(n int) string {
	if n%2 == 0 {
		return render.Points(n / 2)
	}
	return strings.TrimPrefix(render.Points(n/4*2), "0") + [...]string{1: "¼", 3: "¾"}[n%4]
}
