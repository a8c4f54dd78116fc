// Package operator takes players' reports to whoever runs the bot, and lets that person ban and erase people.
package operator

import (
	"log/slog"
	"slices"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/throttle"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// desk holds what the package's handlers share.
type desk struct {
	chat.Operator
	log *slog.Logger
	// reporting is in memory, so that /forget does not renew an allowance.
	reporting *throttle.Throttle
}

// Feature declares /report, the operator's commands and buttons, and the ban's hold on every other.
func Feature(operator chat.Operator, log *slog.Logger) action.Feature {
	d := desk{operator, log, throttle.New(reportsPerDay, 24*time.Hour)}
	return action.Feature{
		Commands: []action.Command{{
			Name: command.Report, Section: action.More, Order: 9, Private: true, Run: d.reportCommand,
			Options: []action.Option{{Name: "words", About: "report.option"}, action.NumberOption, {Name: "player", Kind: chat.Someone}},
		}},
		Buttons:  map[press.Verb]action.Button{verbReason: {Run: d.reasonButton}, verbOperate: {Run: d.button}},
		Jobs:     map[store.JobName]jobs.Func{expiryJob: func(tx *play.Tx, s store.Subject) error { dropReport(tx.Tx, ReportID(s.ID)); return nil }},
		Subjects: map[store.SubjectKind]action.Reader{reportKind: d.readReport},
		Records:  []store.Records{reportRecords, banRecords},
		Hooks:    play.Hooks{KeepsApart: d.bansEither},
		Admit:    d.admit,
		Unlisted: d.unlisted,
	}
}

func (d desk) isOperator(id match.PlayerID) bool { return slices.Contains(d.Accounts, chat.UserID(id)) }

// serves reports whether a request is the operator's, in their private chat.
func (d desk) serves(r *action.Request) bool { return r.InOwnChat() && d.isOperator(r.Who.ID) }
