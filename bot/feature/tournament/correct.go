package tournament

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/engine/contest"
	"mancalabot/render"
	"mancalabot/store"
)

// lastRoundOpenFor is how long after the end the last round can be corrected, since no later one closes it. docs/club.md states it.
const lastRoundOpenFor = 7 * 24 * time.Hour

// outcomes are the words for what a player got, by its half points.
var outcomes = []render.Key{"tournament.typed.lost", "tournament.typed.drew", "tournament.typed.won"}

func (t Tournament) takesCorrections(now time.Time) bool {
	return !t.Over || !t.Cancelled && now.Sub(t.Ended) <= lastRoundOpenFor
}

func mayCorrect(r *action.Request, t Tournament) error {
	if !t.takesCorrections(r.Now) {
		return r.Refuse("tournament.correct.closed", t.number())
	}
	return checkManager(r, t)
}

// checkPairing refuses a pairing of the current round that the asker cannot correct.
func (t Tournament) checkPairing(r *action.Request, p contest.Pairing) error {
	switch own, entered := t.numberOf(r.Who); {
	case entered && slices.Contains(p.Players[:], own):
		return r.Refuse("tournament.correct.own")
	case !p.Done || p.IsBye():
		return r.Refuse("tournament.correct.no_result")
	}
	return nil
}

// correctMentioned corrects the pairing of whoever is mentioned, or asks how. outcome is one of outcomes, or empty.
func correctMentioned(r *action.Request, t Tournament, outcome render.Key) error {
	if err := mayCorrect(r, t); err != nil {
		return err
	}
	who := mentioned(r)
	n, entered := t.numberOf(who)
	pairing := slices.IndexFunc(t.Contest.Current(), func(p contest.Pairing) bool { return slices.Contains(p.Players[:], n) })
	halves := slices.Index(outcomes, outcome)
	switch {
	case !entered || pairing < 0:
		return r.Refuse("tournament.correct.not_in_round", render.With("Player", r.Voice.Name(who)))
	case halves < 0:
		return askForResult(r, t, pairing)
	case t.Contest.Current()[pairing].Players[1] == n:
		halves = 2 - halves
	}
	return correct(r, t, pairing, halves)
}

// correctButton takes a round, a pairing and its first player's half points, or only the first two, or a place in the list.
func correctButton(r *action.Request, t Tournament, arg string) error {
	if err := mayCorrect(r, t); err != nil {
		return err
	}
	var round, pairing, halves int
	given, _ := fmt.Sscan(arg, &round, &pairing, &halves) // it stops at the first that is missing
	switch {
	case given < 2:
		return listResults(r, t, arg)
	case round != len(t.Contest.Rounds):
		return r.Refuse("tournament.correct.too_late", render.Number("Round", round))
	case pairing < 0 || pairing >= len(t.Contest.Current()):
		return r.RefuseButton()
	case given == 2:
		return askForResult(r, t, pairing)
	}
	return correct(r, t, pairing, halves)
}

func listResults(r *action.Request, t Tournament, from string) error {
	var results []chat.Button
	for i, p := range t.Contest.Current() {
		if t.checkPairing(r, p) == nil {
			results = append(results, operationButton(t.result(r.Voice, p).String(), opCorrect, t.ID, fmt.Sprint(len(t.Contest.Rounds), i)))
		}
	}
	rows, ok := t.pageOf(r.Voice, opCorrect, results, 2, from)
	if !ok {
		return r.Refuse("tournament.correct.none")
	}
	text := r.Voice.Say("tournament.correct.which", render.Number("Round", len(t.Contest.Rounds)))
	if !t.Over && !t.isPaused() && t.hasLaterRounds() {
		text = render.Join("\n", text, r.Voice.Say("tournament.correct.pause_first"))
	}
	r.Replace(chat.Message{Text: text, Buttons: rows, Private: true})
	return nil
}

func askForResult(r *action.Request, t Tournament, pairing int) error {
	p, v := t.Contest.Current()[pairing], r.Voice
	if err := t.checkPairing(r, p); err != nil {
		return err
	}
	var rows [][]chat.Button
	for _, halves := range t.Contest.Format.Results() {
		label := v.Label("tournament.button.drawn")
		if halves != 1 {
			label = v.Label("tournament.button.wins", render.With("Player", t.name(v, p.Players[1-halves/2])))
		}
		if p.Halves != [2]int{halves, 2 - halves} {
			rows = append(rows, []chat.Button{operationButton(label, opCorrect, t.ID, fmt.Sprint(len(t.Contest.Rounds), pairing, halves))})
		}
	}
	r.Replace(chat.Message{Text: v.Say("tournament.correct.ask", render.With("Result", t.result(v, p))), Buttons: append(rows, []chat.Button{t.backButton(v)}), Private: true})
	return nil
}

func correct(r *action.Request, t Tournament, pairing, halves int) (err error) {
	was := t.Contest.Current()[pairing]
	if err := t.checkPairing(r, was); err != nil {
		return err
	}
	switch t.Contest, err = t.Contest.Correct(pairing, halves); {
	case errors.Is(err, contest.ErrWinnerIsOut):
		return r.Refuse("tournament.correct.winner_is_out")
	case err != nil && was.Halves[0] == halves:
		return r.Refuse("tournament.correct.same", render.With("Result", t.result(r.Voice, was)))
	case err != nil:
		return r.Refuse("tournament.correct.needs_winner")
	}
	t.note(r, Act{Kind: actCorrected, Pairing: pairing, Was: was.Halves, Halves: t.Contest.Current()[pairing].Halves})
	t.acknowledge(r, t.describe(r.Voice, t.Acts[len(t.Acts)-1]))
	saveAndShow(r.Tx, t, store.Post)
	return nil
}
