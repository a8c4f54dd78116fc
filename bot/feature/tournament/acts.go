package tournament

import (
	"cmp"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// Act is a change that the organiser or an admin has made to a tournament.
type Act struct {
	Kind ActKind      `json:"kind"`
	By   match.Player `json:"by"`
	At   time.Time    `json:"at"`
	// Round is how many had been paired.
	Round int `json:"round,omitempty"`

	// Pairing is the one corrected. Was and Halves are its points before and after.
	Pairing int    `json:"pairing,omitempty"`
	Was     [2]int `json:"was,omitzero"`
	Halves  [2]int `json:"halves,omitzero"`
	// Player is the one removed.
	Player contest.Number `json:"player,omitempty"`
	// Clock is the one set.
	Clock match.Clock `json:"clock,omitzero"`
}

// ActKind is worded under tournament.act.
type ActKind string

const (
	actPaused    ActKind = "paused"
	actResumed   ActKind = "resumed"
	actClock     ActKind = "clock"
	actCorrected ActKind = "corrected"
	actRemoved   ActKind = "removed"
	actCancelled ActKind = "cancelled"
)

// A tournament keeps maxActs, and its table shows maxShownActs within actsRoom units of text.
const maxActs, maxShownActs, actsRoom = 200, 4, 330

func (a Act) fits(t Tournament) bool {
	switch rounds := t.Contest.Rounds; a.Kind {
	case actCorrected:
		return a.Round >= 1 && a.Round <= len(rounds) && a.Pairing >= 0 && a.Pairing < len(rounds[a.Round-1]) && !rounds[a.Round-1][a.Pairing].IsBye()
	case actRemoved:
		return a.Player >= 0 && int(a.Player) < len(t.Entrants)
	default:
		return slices.Contains([]ActKind{actPaused, actResumed, actClock, actCancelled}, a.Kind)
	}
}

// note records an act of the asker's.
func (t *Tournament) note(r *action.Request, a Act) {
	a.By, a.At, a.Round = match.Player{ID: r.Who.ID, Name: cmp.Or(r.Who.Name, r.Who.Handle)}, r.Now, len(t.Contest.Rounds)
	t.Acts = append(fewerActs(t.Acts, maxActs-1), a)
}

// fewerActs leaves out the oldest acts, but corrections last, so that pausing and resuming cannot hide one.
func fewerActs(acts []Act, most int) []Act {
	acts = slices.Clone(acts)
	for len(acts) > most {
		i := max(0, slices.IndexFunc(acts, func(a Act) bool { return a.Kind != actCorrected }))
		acts = slices.Delete(acts, i, i+1)
	}
	return acts
}

func (t Tournament) describe(v render.Voice, a Act) chat.Text {
	args := []render.Arg{render.With("By", v.Name(a.By))}
	switch a.Kind {
	case actCorrected:
		p := t.Contest.Rounds[a.Round-1][a.Pairing]
		p.Halves = a.Halves
		args = append(args, render.Number("Round", a.Round), render.With("Result", t.result(v, p)), render.Word("Was", render.Points(a.Was[0])+"–"+render.Points(a.Was[1])))
	case actRemoved:
		args = append(args, render.With("Player", t.name(v, a.Player)))
	case actClock:
		args = append(args, render.Number("Round", a.Round+1), render.With("Clock", v.Clock(a.Clock)))
	}
	return v.Say(render.Key("tournament.act."+a.Kind), args...)
}

// latestActs says who did what, as far as a table has room.
func (t Tournament) latestActs(v render.Voice) chat.Text {
	var text, rest chat.Text
	// Only those that bear on the results matter for longer than the next round.
	acts := slices.DeleteFunc(slices.Clone(t.Acts), func(a Act) bool {
		return (t.Over || a.Round < len(t.Contest.Rounds)-1) && (a.Kind == actPaused || a.Kind == actResumed || a.Kind == actClock)
	})
	shown := min(len(acts), maxShownActs)
	for ; shown > 0; shown-- {
		text = nil
		for _, a := range fewerActs(acts, shown) {
			text = render.Join("\n", text, t.describe(v, a))
		}
		if render.Length(text) <= actsRoom {
			break
		}
	}
	if shown < len(acts) {
		rest = v.Say("tournament.act.others")
	}
	return render.Join("\n", text, rest)
}
