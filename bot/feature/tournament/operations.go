package tournament

import (
	"errors"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/engine/contest"
	"mancalabot/render"
	"mancalabot/store"
)

// perform runs an operation on a tournament that the asker can reach.
func perform(r *action.Request, t Tournament, op operation, arg string) error {
	if r.Event.Chat == t.Host {
		t.NoThreads = r.Event.NoThreads
	}
	switch op {
	case opShow:
		show(r, t)
		return nil
	case opJoin:
		return join(r, t)
	case opLeave:
		return leave(r, t, arg)
	case opStart:
		return start(r, t, arg == confirm)
	case opCancel:
		return askToCancel(r, t, arg == confirm)
	case opRemove:
		return removeButton(r, t, arg)
	case opExport:
		return export(r, t)
	case opPlace:
		return tellPlace(r, t)
	case opMore:
		r.Reply(t.menu(r.Voice, r.Now))
		return nil
	case opBack:
		r.Replace(t.menu(r.Voice, r.Now))
		return nil
	case opTerms:
		r.Replace(t.termsMenu(r.Voice))
		return nil
	case opWhen:
		return startTimeButton(r, t, arg)
	case opPause:
		return pause(r, t)
	case opResume:
		return askToResume(r, t)
	case opCorrect:
		return correctButton(r, t, arg)
	case opSet:
		return setButton(r, t, arg)
	default:
		return r.RefuseButton()
	}
}

func mayManage(r *action.Request, t Tournament) error {
	if t.Over {
		return r.Refuse("tournament.over", t.number())
	}
	return checkManager(r, t)
}

// checkManager refuses anyone but the organiser and the admins of the tournament's own chat.
func checkManager(r *action.Request, t Tournament) error {
	if t.Organiser.ID == r.Who.ID {
		return nil
	}
	if t.hostedAt(r.Event) {
		if admin, err := r.IsAdmin(); admin || err != nil {
			return err
		}
	}
	if t.Organiser.Forgotten {
		return r.Refuse("tournament.not_admin")
	}
	return r.Refuse("tournament.not_organiser", render.With("Player", r.Voice.Name(t.Organiser)))
}

// needsAnswer reports false where an answer would be one more message for the whole
// chat, and the table's next edit says the same.
func (t Tournament) needsAnswer(r *action.Request) bool {
	return r.Pressed() || r.Can.ReplyPrivately || r.Event.Chat != t.Host
}

// acknowledge answers a change that the table is posted anew for. It leaves no spent menu to be pressed again.
func (t Tournament) acknowledge(r *action.Request, done chat.Text) {
	switch _, onTable := r.Tx.SubjectAt(r.Event.Chat, r.Event.Message); {
	case r.Pressed() && !onTable:
		r.Replace(chat.Message{Text: done, Private: true})
	case t.needsAnswer(r):
		r.Tell(done)
	}
}

func start(r *action.Request, t Tournament, shorten bool) error {
	if err := mayManage(r, t); err != nil {
		return err
	}
	if t.Contest.Started {
		return r.Refuse("tournament.started_already", t.number())
	}
	if t.isPaused() {
		return action.Question(r.Voice.Say("tournament.pause.resume_first", t.number()), []chat.Button{t.namedButton(r.Voice, opResume)})
	}
	switch err := begin(r.Tx, &t, shorten); {
	case errors.Is(err, contest.ErrTooFewPlayers):
		return r.Refuse("tournament.too_few")
	case err != nil:
		most := len(t.Entrants) - 1
		return action.Question(
			r.Voice.Say("tournament.too_many_rounds", render.Number("Rounds", t.Contest.Planned), render.Number("Players", len(t.Entrants)), render.Number("Most", most)),
			[]chat.Button{t.button(r.Voice, "tournament.button.start_shorter", opStart, confirm)})
	}
	if t.needsAnswer(r) {
		r.Tell(r.Voice.Say("tournament.starting"))
	}
	return nil
}

func askToCancel(r *action.Request, t Tournament, confirmed bool) error {
	if err := mayManage(r, t); err != nil {
		return err
	}
	if !confirmed {
		question := r.Voice.Say("tournament.ask_cancel", t.number())
		if t.Schedule.Weekly {
			question = render.Join(" ", question, r.Voice.Say("tournament.when.cancels_weekly"))
		}
		return action.Question(question, []chat.Button{t.button(r.Voice, "tournament.button.cancel_yes", opCancel, confirm).In(chat.Negative)})
	}
	r.Replace(chat.Message{Text: r.Voice.Say("tournament.cancelled", t.number()), Private: true})
	t.note(r, Act{Kind: actCancelled})
	return cancel(r.Tx, t, store.Edit)
}

// show brings the live table down to the end of its chat. Elsewhere, or once it is over, it sends a copy.
func show(r *action.Request, t Tournament) {
	if r.Event.Chat == t.Host && !t.Over {
		r.Tx.Show(t.Host, t.Subject(), store.Post)
		return
	}
	// A copy is not kept up to date, so it links to no thread.
	m := t.table(r.Voice, audience{chat: r.Event.Chat})
	m.Private = true
	r.Reply(m)
}

// tellPlace says where the asker stands, which a long table may not show.
func tellPlace(r *action.Request, t Tournament) error {
	n, entered := t.numberOf(r.Who)
	if !entered {
		return r.Refuse("tournament.not_in", t.number())
	}
	var place, game chat.Text
	for _, s := range t.places() {
		if s.Player == n {
			place = r.Voice.Say("tournament.place", render.Number("Place", s.Place), render.Number("Players", len(t.Entrants)), render.Word("Points", render.Points(s.Halves)))
		}
	}
	if id, playing := t.gameOf(n); playing && !t.Over {
		g, _ := r.Tx.Game(id)
		game = render.Join(" ", r.Voice.Say("tournament.your_game", action.GameID(id)), boards.ThreadLink(g, r.Event.Chat))
	}
	// In the first round everybody is level, and a player with a game only wants to know which.
	if game != nil && len(t.Contest.Rounds) == 1 {
		place = nil
	}
	r.Tell(render.Join(" ", place, game))
	return nil
}
