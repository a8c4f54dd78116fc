package tournament

import (
	"errors"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/render"
	"mancalabot/store"
)

func join(r *action.Request, t Tournament) (err error) {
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
	entrant := Entrant{Player: r.Who, Chat: r.Event.Chat, Thread: r.Event.Thread}
	if t.hostedAt(r.Event) {
		entrant.Chat = t.Host
	}
	t.Entrants = append(t.Entrants, entrant)
	key := render.Key("tournament.joined")
	if t.Contest.Started {
		key = "tournament.joined_late"
	}
	if r.Tx.Preferences(r.Who.ID).Away.Covers(r.Now) {
		r.Tell(render.Join(" ", r.Voice.Say(key, t.number()), r.Voice.Say("away.in_tournament")))
	} else if t.needsAnswer(r) {
		r.Tell(r.Voice.Say(key, t.number()))
	}
	saveAndShow(r.Tx, t, store.Edit)
	return nil
}

// joinByCode answers a tournament's code or, in a chat that hosts one, the lack of any code.
func joinByCode(r *action.Request, code string) (answered bool, err error) {
	if code == "" {
		hosted, ok := hostedIn(r.Tx, r.Event.Chat)
		if !ok || hosted.Over {
			return false, nil
		}
		button := press.Call{Command: command.Tournament, Words: []string{string(opJoin)}}.Button(r.Voice.Label("tournament.button.join"))
		return true, action.Question(r.Voice.Say("tournament.join_this", hosted.number()), []chat.Button{button})
	}
	if t, ok := withCode(r.Tx, code); ok {
		return true, join(r, t)
	}
	return false, nil
}

func hasCode(tx *play.Tx, code string) bool {
	_, found := withCode(tx, code)
	return found
}

// warnEntrant says that going away does not stop a tournament's clocks.
func warnEntrant(r *action.Request) chat.Text {
	if !isEntrant(r.Tx, r.Who.ID) {
		return nil
	}
	return r.Voice.Say("away.in_tournament")
}

// leave asks first once the tournament has started, since there is then no way back in.
// The question's button answers with the asker's tag, because others may see it.
func leave(r *action.Request, t Tournament, answer string) error {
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
	return withdrawAndConcede(r, t, n)
}

func remove(r *action.Request, t Tournament, n contest.Number) error {
	r.Tell(r.Voice.Say("tournament.removed", render.With("Player", r.Voice.Name(t.Entrants[n].Player)), render.With("Remover", r.Voice.Name(r.Who))))
	return withdrawAndConcede(r, t, n)
}

// withdrawAndConcede withdraws a player at the asker's wish. They concede any pairing that they are playing.
func withdrawAndConcede(r *action.Request, t Tournament, n contest.Number) error {
	who := t.Entrants[n].Player
	id, _ := t.gameOf(n)
	if t.withdraw(n); t.Contest.Started && !who.Is(r.Who) {
		t.Contest.Players[n].Removed = true
		t.note(r, Act{Kind: actRemoved, Player: n})
	}
	saveAndShow(r.Tx, t, store.Edit)
	g, playing := r.Tx.Game(id)
	if !playing {
		return nil
	}
	_, err := r.Tx.Apply(g, func(m match.Match) (match.Match, error) { return m.Remove(who, r.Who, r.Now), nil })
	return err
}

// withdrawBanned keeps somebody out of later rounds, and leaves their tournaments to the admins. The ban itself ends their game.
func withdrawBanned(tx *play.Tx, who match.Player) {
	for _, t := range slices.Collect(tournaments.Listed(tx, tournamentIndex, rowsOf(rowOrganising, who.ID))) {
		t.Organiser = match.Player{Forgotten: true}
		saveAndShow(tx, t, store.Edit)
	}
	for _, t := range slices.Collect(tournaments.Listed(tx, tournamentIndex, rowsOf(rowEntered, who.ID))) {
		if n, entered := t.numberOf(who); entered {
			t.withdraw(n)
			saveAndShow(tx, t, store.Edit)
		}
	}
}

func removeMentioned(r *action.Request, t Tournament) error {
	if err := mayManage(r, t); err != nil {
		return err
	}
	who := mentioned(r)
	n, entered := t.numberOf(who)
	if !entered || t.Contest.Players[n].Withdrawn {
		return r.Refuse("tournament.not_playing", render.With("Player", r.Voice.Name(who)))
	}
	return remove(r, t, n)
}

// tag names an entrant in a button. Their number would not do: it changes when somebody leaves before the start.
func tag(e Entrant) string {
	return "p" + press.Tag(e.Player.ID)
}

// removeButton removes the player whose tag is arg, or else lists the players from the one at arg on.
func removeButton(r *action.Request, t Tournament, arg string) error {
	if err := mayManage(r, t); err != nil {
		return err
	}
	var names []chat.Button
	for i, e := range t.Entrants {
		switch {
		case e.Player.Forgotten || t.Contest.Players[i].Withdrawn:
		case tag(e) == arg:
			return remove(r, t, contest.Number(i))
		default:
			names = append(names, operationButton(r.Voice.Name(e.Player).String(), opRemove, t.ID, tag(e)))
		}
	}
	rows, ok := t.pageOf(r.Voice, opRemove, names, 3, arg)
	if !ok {
		return r.Refuse("tournament.nobody_to_remove")
	}
	r.Replace(chat.Message{Text: r.Voice.Say("tournament.whom"), Buttons: rows, Private: true})
	return nil
}
