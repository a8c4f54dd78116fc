// Package tournament runs competitions in chats: signing up, the rounds, the live table and the seasons.
// The rules of competition are in package contest.
package tournament

import (
	"slices"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

const (
	pairJob  store.JobName = "pair_round"
	checkJob store.JobName = "check_tournament"

	remindJob   store.JobName = "remind_entrants"
	lastCallJob store.JobName = "last_call"
	startJob    store.JobName = "start_tournament"
)

// Feature declares the package's command, buttons, jobs, table and hooks. It must come after the feature that starts the next set.
func Feature() action.Feature {
	return action.Feature{
		Commands: []action.Command{{
			Name: command.Tournament, Section: action.Starting, Order: 7, Menus: action.InGroups, Run: tournamentCommand, Keywords: []render.Key{"input.confirm"},
			Options: []action.Option{
				{Name: "action", Suggest: suggest(typedOperations, operation.label), Closed: true}, action.RulesetOption,
				{Name: "format", Suggest: suggest(contest.Formats, formatKey), Closed: true},
				action.TimeOption, {Name: "rounds", Suggest: action.SuggestCounts(3, 5, 7, 9)}, action.SetsOption, action.ShuffleOption,
				{Name: "unrated", Kind: chat.Switch}, {Name: "when"}, {Name: "weekly", Kind: chat.Switch},
				{Name: "player", Kind: chat.Someone}, {Name: "code"},
			},
		}},
		Buttons:  map[press.Verb]action.Button{verb: {Run: button}},
		Jobs:     map[store.JobName]jobs.Func{checkJob: checkTournament, remindJob: remind, lastCallJob: lastCall, startJob: startOnTime},
		Planned:  map[store.JobName]jobs.Planner{pairJob: planRound},
		Subjects: map[store.SubjectKind]action.Reader{kind: readTable},
		Hooks:    play.Hooks{Ended: recordGame, HasCode: hasCode},
		Records:  []store.Records{records},
		OnJoin:   joinByCode,
		OnBan:    withdrawBanned,
		OnAway:   warnEntrant,
	}
}

// saveAndShow stores a tournament, and queues its table.
func saveAndShow(tx *play.Tx, t Tournament, how store.Delivery) {
	for _, b := range tx.Boards(t.Subject()) {
		tx.Show(b.Chat, t.Subject(), how)
	}
	Save(tx, t)
}

// numberOf returns a person's number among the entrants.
func (t Tournament) numberOf(who match.Player) (contest.Number, bool) {
	i := slices.IndexFunc(t.Entrants, func(e Entrant) bool { return !e.Player.Forgotten && who.Is(e.Player) })
	return contest.Number(i), i >= 0
}

// gameOf returns the game that a player has to play now, if any.
func (t Tournament) gameOf(who contest.Number) (match.ID, bool) {
	for i, p := range t.Contest.Current() {
		if !p.Done && slices.Contains(p.Players[:], who) {
			return t.Playing[i], true
		}
	}
	return 0, false
}

// dropForgotten withdraws those who have been forgotten, unless it is over.
func (t *Tournament) dropForgotten() {
	for i := len(t.Entrants) - 1; i >= 0 && !t.Over; i-- {
		if t.Entrants[i].Player.Forgotten && !t.Contest.Players[i].Withdrawn {
			t.withdraw(contest.Number(i))
		}
	}
}

func (t *Tournament) withdraw(who contest.Number) {
	if t.Contest = t.Contest.Withdraw(who); !t.Contest.Started {
		t.Entrants = slices.Delete(slices.Clone(t.Entrants), int(who), int(who)+1)
	}
}
