// Package tournament runs competitions in chats: signing up, the rounds and the live table.
// The rules of competition are in package contest.
package tournament

import (
	"encoding/json"
	"fmt"
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	pairJob  store.JobName = "pair_round"
	checkJob store.JobName = "check_tournament"
)

// Feature declares the package's command, buttons, jobs, table and hooks. It must come after the feature that starts the next set.
func Feature() action.Feature {
	return action.Feature{
		Commands: []action.Command{{
			Name: command.Tournament, Section: action.Starting, Order: 7, Menus: action.InGroups, Run: tournamentCommand, Keywords: []render.Key{"input.confirm"},
			Options: []action.Option{
				{Name: "action", Suggest: suggestOperations, Closed: true}, action.RulesetOption, {Name: "format", Suggest: suggestFormats, Closed: true},
				action.TimeOption, {Name: "rounds", Suggest: action.SuggestCounts(3, 5, 7, 9)}, action.SetsOption, action.ShuffleOption,
				{Name: "player", Kind: chat.Someone}, {Name: "code"},
			},
		}},
		Buttons:  map[press.Verb]action.Button{verb: {Run: button}},
		Jobs:     map[store.JobName]jobs.Func{checkJob: check},
		Planned:  map[store.JobName]jobs.Planner{pairJob: planRound},
		Subjects: map[store.SubjectKind]action.Reader{store.TournamentKind: readTable},
		Hooks:    play.Hooks{Ended: recordGame, HasCode: hasCode},
		OnJoin:   joinByCode,
		OnAway:   warnEntrant,
	}
}

// tournament is a stored one, decoded. Its entrants and the contest's players have the same numbers.
type tournament struct {
	store.Tournament
	state
}

// state is what the store keeps for this package. Its JSON is the stored format.
type state struct {
	Rules   engine.Ruleset     `json:"rules"`
	Terms   match.Terms        `json:"terms"`
	Contest contest.Tournament `json:"contest"`
	// Playing is the latest game of each pairing of the current round.
	Playing   []match.ID `json:"playing,omitempty"`
	Cancelled bool       `json:"cancelled,omitempty"`
	// NoThreads is set if the bot could not start a thread in the host chat, when last asked for something there.
	NoThreads bool `json:"no_threads,omitempty"`
	// Language is the organiser's, for a chat that has none.
	Language string `json:"language,omitempty"`
}

// decode reports false for a record that no release could have written.
func decode(stored store.Tournament, found bool) (t tournament, ok bool) {
	t.Tournament = stored
	if !found || json.Unmarshal(stored.State, &t.state) != nil {
		return t, false
	}
	return t, !t.Rules.IsZero() && len(t.Entrants) == len(t.Contest.Players) && len(t.Playing) == len(t.Contest.Current()) && t.Contest.Valid()
}

func load(tx *store.Tx, s store.Subject) (tournament, bool) {
	return decode(tx.Tournament(match.TournamentID(s.ID)))
}

// save stores a tournament, and queues its table.
func save(tx *play.Tx, t *tournament, how store.How) error {
	for _, b := range tx.Boards(t.Subject()) {
		tx.Show(b.Chat, t.Subject(), how)
	}
	return saveQuietly(tx, t)
}

func saveQuietly(tx *play.Tx, t *tournament) (err error) {
	if t.State, err = json.Marshal(t.state); err != nil {
		return fmt.Errorf("tournament %d: %w", t.ID, err)
	}
	t.Tournament = tx.SaveTournament(t.Tournament)
	return nil
}

// numberOf returns a person's number among the entrants.
func (t tournament) numberOf(who match.Player) (contest.Number, bool) {
	i := slices.IndexFunc(t.Entrants, func(e store.Entrant) bool { return !e.Player.Forgotten && who.Means(e.Player) })
	return contest.Number(i), i >= 0
}

// gameOf returns the game that a player has to play now, if any.
func (t tournament) gameOf(who contest.Number) (match.ID, bool) {
	for i, p := range t.Contest.Current() {
		if !p.Done && slices.Contains(p.Players[:], who) {
			return t.Playing[i], true
		}
	}
	return 0, false
}

// dropForgotten withdraws those who have been forgotten.
func (t *tournament) dropForgotten() {
	for i := len(t.Entrants) - 1; i >= 0; i-- {
		if t.Entrants[i].Player.Forgotten && !t.Contest.Players[i].Withdrawn {
			t.withdraw(contest.Number(i))
		}
	}
}

func (t *tournament) withdraw(who contest.Number) {
	if t.Contest = t.Contest.Withdraw(who); !t.Contest.Started {
		t.Entrants = slices.Delete(slices.Clone(t.Entrants), int(who), int(who)+1)
	}
}
