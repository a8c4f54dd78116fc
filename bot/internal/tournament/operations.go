package tournament

import (
	"cmp"
	"errors"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/contest"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	defaultClock = 24 * time.Hour
	// defaultSets gives each player the first move once.
	defaultSets = 2
	// maxOrganised is how many unfinished tournaments one person may have. docs/operating.md states it.
	maxOrganised = 10
)

// setUp is what an organiser asks for. A zero field is the default.
type setUp struct {
	rules  engine.Ruleset
	format contest.Format
	terms  match.Terms
	rounds int
}

func create(r *action.Request, s setUp) error {
	if err := mayCreate(r); err != nil {
		return err
	}
	t := tournament{
		store.Tournament{Host: r.Event.Chat, Code: r.Tx.NewCode(), Organiser: r.Who},
		state{Rules: cmp.Or(s.rules, engine.Games()[0]), Terms: s.terms, Language: r.Who.Language},
	}
	t.Contest = contest.Tournament{Format: cmp.Or(s.format, contest.Formats[0]), Planned: s.rounds}
	switch {
	case s.terms.Hints:
		return r.Refuse("tournament.no_hints")
	case s.rounds != 0 && t.Contest.Format != contest.Swiss:
		return r.Refuse("tournament.rounds_are_fixed")
	}
	if err := r.CheckTerms(t.Rules, t.Terms); err != nil {
		return err
	}
	t.Terms.PerMove, t.Terms.Sets = cmp.Or(t.Terms.PerMove, defaultClock), cmp.Or(t.Terms.Sets, defaultSets)
	if err := saveQuietly(r.Tx, &t); err != nil {
		return err
	}
	table := store.Board{Chat: r.Event.Chat, Thread: r.Event.Thread}
	if _, live := r.Tx.SubjectAt(table.Chat, r.Event.Message); r.Pressed() && !r.Can.ReplyPrivately && !live {
		// The picker, which everyone can see, becomes the table.
		table.Message = r.Event.Message
	}
	r.Tx.SaveBoards(t.Subject(), []store.Board{table})
	r.Tx.Show(table.Chat, t.Subject(), store.Edit)
	r.Tx.Schedule(store.Job{Name: checkJob, Subject: t.Subject()}, r.Now.Add(signUpLife))
	return nil
}

func mayCreate(r *action.Request) error {
	if !r.Can.PostUnasked {
		return r.Refuse("tournament.guest")
	}
	if t, ok := decode(r.Tx.TournamentHostedIn(r.Event.Chat)); ok && !t.Over {
		return r.Refuse("tournament.one_a_chat", t.number())
	}
	open := 0
	for _, t := range r.Tx.TournamentsOf(r.Who.ID, maxRecent) {
		if !t.Over && t.Organiser.ID == r.Who.ID {
			open++
		}
	}
	if open >= maxOrganised {
		return r.Refuse("tournament.too_many", render.Number("Limit", maxOrganised))
	}
	return nil
}

// mayManage refuses anyone but the organiser and the admins of the tournament's own chat.
func mayManage(r *action.Request, t tournament) error {
	if t.Over {
		return r.Refuse("tournament.over", t.number())
	}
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
func (t tournament) needsAnswer(r *action.Request) bool {
	return r.Pressed() || r.Can.ReplyPrivately || r.Event.Chat != t.Host
}

func join(r *action.Request, t tournament) (err error) {
	t.dropForgotten()
	switch n, entered := t.numberOf(r.Who); {
	case t.Over:
		return r.Refuse("tournament.over", t.number())
	case !r.Can.PostUnasked:
		return r.Refuse("tournament.guest")
	case entered && t.Contest.Players[n].Withdrawn:
		return r.Refuse("tournament.withdrawn", t.number())
	case entered:
		return r.Refuse("tournament.joined_already", t.number())
	}
	seed := rating.New().Value
	if s, rated := r.Tx.Person(r.Who.ID).Ratings[t.Rules.Name()]; rated {
		seed = s.Value
	}
	switch t.Contest, err = t.Contest.Join(int(seed)); {
	case errors.Is(err, contest.ErrFull):
		return r.Refuse("tournament.full", render.Number("Limit", t.Contest.Format.MaxPlayers()))
	case err != nil:
		return r.Refuse("tournament.closed", t.number())
	}
	entrant := store.Entrant{Player: r.Who, Chat: r.Event.Chat, Thread: r.Event.Thread}
	if t.hostedAt(r.Event) {
		entrant.Chat = t.Host
	}
	t.Entrants = append(t.Entrants, entrant)
	key := render.Key("tournament.joined")
	if t.Contest.Started {
		key = "tournament.joined_late"
	}
	if t.needsAnswer(r) {
		r.Tell(r.Voice.Say(key, t.number()))
	}
	return save(r.Tx, &t, store.Edit)
}

// leave asks first once the tournament has started, since there is then no way back in.
// The question's button answers with the asker's tag, because others may see it.
func leave(r *action.Request, t tournament, answer string) error {
	n, entered := t.numberOf(r.Who)
	switch {
	case t.Over:
		return r.Refuse("tournament.over", t.number())
	case !entered || t.Contest.Players[n].Withdrawn:
		return r.Refuse("tournament.not_in", t.number())
	case answer != "" && answer != confirm && answer != tag(t.Entrants[n]):
		return r.Refuse("refuse.not_your_question")
	case t.Contest.Started && answer == "":
		return action.Question(r.Voice.Say("tournament.ask_leave", t.number(), render.With("Player", r.Voice.Name(r.Who))),
			[]chat.Button{t.button(r.Voice, "tournament.button.leave_yes", opLeave, tag(t.Entrants[n])).In(chat.Negative)})
	}
	r.Tell(r.Voice.Say("tournament.left", t.number()))
	return takeOut(r, t, n)
}

func remove(r *action.Request, t tournament, n contest.Number) error {
	r.Tell(r.Voice.Say("tournament.removed", render.With("Player", r.Voice.Name(t.Entrants[n].Player))))
	return takeOut(r, t, n)
}

// takeOut withdraws a player, who concedes any pairing that they are playing.
func takeOut(r *action.Request, t tournament, n contest.Number) error {
	who := t.Entrants[n].Player
	id, _ := t.gameOf(n)
	t.withdraw(n)
	if err := save(r.Tx, &t, store.Edit); err != nil {
		return err
	}
	g, playing := r.Tx.Game(id)
	if !playing {
		return nil
	}
	_, err := r.Tx.Apply(g, func(m match.Match) (match.Match, error) { return m.Leave(who, r.Now), nil })
	return err
}

func start(r *action.Request, t tournament) (err error) {
	if err := mayManage(r, t); err != nil {
		return err
	}
	if t.Contest.Started {
		return r.Refuse("tournament.started_already", t.number())
	}
	t.dropForgotten()
	switch t.Contest, err = t.Contest.Start(); {
	case errors.Is(err, contest.ErrTooFewPlayers):
		return r.Refuse("tournament.too_few")
	case err != nil:
		most := len(t.Entrants) - 1
		return action.Question(
			r.Voice.Say("tournament.too_many_rounds", render.Number("Rounds", t.Contest.Planned), render.Number("Players", len(t.Entrants)), render.Number("Most", most)),
			[]chat.Button{t.button(r.Voice, "tournament.button.start_shorter", opStart, confirm)})
	}
	r.Tx.Schedule(store.Job{Name: checkJob, Subject: t.Subject()}, r.Now.Add(checkEvery))
	if t.needsAnswer(r) {
		r.Tell(r.Voice.Say("tournament.starting"))
	}
	r.Tx.Schedule(store.Job{Name: pairJob, Subject: t.Subject()}, r.Now)
	// The table is posted with the first round, in a moment.
	return saveQuietly(r.Tx, &t)
}

// startShorter starts a Swiss with as many rounds as its players can play.
func startShorter(r *action.Request, t tournament) error {
	if t.dropForgotten(); !t.Contest.Started {
		t.Contest.Planned = min(t.Contest.Planned, max(len(t.Entrants)-1, 1))
	}
	return start(r, t)
}

func askToCancel(r *action.Request, t tournament, confirmed bool) error {
	if err := mayManage(r, t); err != nil {
		return err
	}
	if !confirmed {
		return action.Question(r.Voice.Say("tournament.ask_cancel", t.number()),
			[]chat.Button{t.button(r.Voice, "tournament.button.cancel_yes", opCancel, confirm).In(chat.Negative)})
	}
	r.Replace(chat.Message{Text: r.Voice.Say("tournament.cancelled", t.number()), Private: true})
	return cancel(r.Tx, t)
}

// show brings the live table down to the end of its chat. Elsewhere, or once it is over, it sends a copy.
func show(r *action.Request, t tournament) {
	if r.Event.Chat == t.Host && !t.Over {
		r.Tx.Show(t.Host, t.Subject(), store.Post)
		return
	}
	m := t.table(r.Voice, r.Event.Chat)
	m.Private = true
	r.Reply(m)
}

// tellPlace says where the asker stands, which a long table may not show.
func tellPlace(r *action.Request, t tournament) error {
	n, entered := t.numberOf(r.Who)
	if !entered {
		return r.Refuse("tournament.not_in", t.number())
	}
	var place, game chat.Text
	for _, s := range t.Contest.Standings() {
		if s.Player == n {
			place = r.Voice.Say("tournament.place", render.Number("Place", s.Place), render.Number("Players", len(t.Entrants)), render.Word("Points", render.Points(s.Halves)))
		}
	}
	if id, playing := t.gameOf(n); playing && !t.Over {
		game = r.Voice.Say("tournament.your_game", action.GameID(id))
	}
	// In the first round everybody is level, and a player with a game only wants to know which.
	if game != nil && len(t.Contest.Rounds) == 1 {
		place = nil
	}
	r.Tell(render.Join(" ", place, game))
	return nil
}
