package puzzle

import (
	"cmp"
	"context"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/engine/puzzle"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	// maxSolvers is where a post's count stops, since it stores each solver's id.
	maxSolvers = 500
	// maxMissed is how many days in a row a chat may be out of reach before its setting is dropped.
	maxMissed = 30
)

// postDaily queues today's post if its time has come, and sets the time of the next.
// Days on which the bot was down are not made up for.
func postDaily(tx *play.Tx, s store.Subject) error {
	d, found := loadDaily(tx, s)
	if !found {
		return nil
	}
	zone, _ := typed.Zone(d.Zone)
	now := tx.Now.In(zone)
	due := d.Due(now)
	if due.After(now) {
		tx.Schedule(d.Job(), due)
		return nil
	}
	p, err := todaysPuzzle(d.Game, due)
	if err != nil {
		return err
	}
	// When the clocks change, two posts can fall on one UTC day, or none on it, so the posts may run a day
	// ahead of the day's puzzle or behind it. They follow the last one, unless the list has changed since.
	for _, drift := range []int{0, -1, 1} {
		day := dayOf(d.Post.Due) + drift
		if last, _ := puzzle.OfDay(d.Game, day); d.Post.Game == d.Game && last.Number == d.Post.Puzzle {
			p, _ = puzzle.OfDay(d.Game, day+d.DaysSincePost(due))
		}
	}
	if slices.ContainsFunc(tx.Boards(s), func(b store.Board) bool { return b.Message != "" }) {
		d.Missed = 0
	} else if !d.Post.Due.IsZero() {
		d.Missed++
	}
	if d.Missed >= maxMissed {
		dropDaily(tx.Tx, d)
		return nil
	}
	d.Post = DailyPost{Due: due.UTC(), Game: d.Game, Puzzle: p.Number}
	SaveDaily(tx, d)
	tx.Schedule(d.Job(), d.Tomorrow(now))
	if tx.Chat(d.Chat).Parked {
		tx.SaveBoards(s, nil)
		return nil
	}
	// A new board leaves yesterday's post standing, with its last count.
	tx.SaveBoards(s, []store.Board{{Chat: d.Chat, Thread: d.Thread}})
	tx.Show(d.Chat, s, store.Post)
	return nil
}

// readDaily reads a chat's latest post for the outbox.
func readDaily(renderer *boards.Renderer, tx *store.Tx, show store.Show) (outbox.View, bool) {
	d, found := loadDaily(tx, show.Subject)
	posts := tx.Boards(show.Subject)
	if !found || len(posts) == 0 || posts[0].Chat != show.Chat {
		return outbox.View{}, false
	}
	p, ok := puzzle.Daily.Get(d.Post.Game, d.Post.Puzzle)
	if !ok {
		return outbox.View{}, false
	}
	room := tx.Chat(show.Chat)
	v, style := render.VoiceFor(cmp.Or(room.Language, d.Language)), render.Style(room.Style)
	user, private := show.Chat.DirectWith()
	if private && tx.Preferences(match.PlayerID(user)).Words {
		style = render.Words
	}
	// The post outlasts the day, so it asks for a press: a typed answer is taken for that of the newest puzzle.
	shown := setting(v, p, "daily.heading", render.Join("\n", v.Say("daily.task"), solvedBy(v, len(d.Post.Solvers), private)))
	return outbox.View{
		// A refusal must not park the chat, or tomorrow's post would not be tried.
		Board: &posts[0], Optional: true,
		Draw: func(ctx context.Context) chat.Message {
			m := chat.Message{Text: shown.text(style), Buttons: puzzleButtons(v, p)}
			if style == render.Picture {
				m = renderer.WithDiagram(ctx, m, shown.diagram(), shown.text(render.Counts))
			}
			return m
		},
		Stub: func() chat.Message { return chat.Message{Text: v.Say("daily.moved_down")} },
	}, true
}

func solvedBy(v render.Voice, solvers int, private bool) chat.Text {
	switch {
	case private && solvers == 0:
		return nil
	case private:
		return v.Say("daily.solved_by_you")
	case solvers == 0:
		return v.Say("daily.unsolved")
	case solvers >= maxSolvers:
		return v.Say("daily.solved_by_many", render.Number("Limit", maxSolvers))
	default:
		return v.Say("daily.solved_by", render.Count(solvers))
	}
}

// countSolver adds the asker, who has solved p, to the chat's latest post if that is of p.
func countSolver(r *action.Request, p puzzle.Puzzle) error {
	d, on := DailyIn(r.Tx, r.Event.Chat)
	posted := on && d.Post.Game == p.Line.Ruleset().Base() && d.Post.Puzzle == p.Number
	if !posted || !r.FromPerson() || len(d.Post.Solvers) >= maxSolvers || slices.Contains(d.Post.Solvers, r.Who.ID) {
		return nil
	}
	if err := r.NeedWrite(); err != nil {
		return err
	}
	d.Post.Solvers = append(d.Post.Solvers, r.Who.ID)
	SaveDaily(r.Tx, d)
	// The count can wait behind the boards of games.
	r.Tx.Class = outbox.Background
	r.Tx.Show(d.Chat, d.Subject(), store.Edit)
	return nil
}
