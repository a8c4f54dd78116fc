package bot

import (
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/bot/feature/club"
	"mancalabot/bot/feature/damage"
	"mancalabot/bot/feature/game"
	"mancalabot/bot/feature/lobby"
	"mancalabot/bot/feature/operator"
	"mancalabot/bot/feature/privacy"
	"mancalabot/bot/feature/puzzle"
	"mancalabot/bot/feature/seek"
	"mancalabot/bot/feature/settings"
	"mancalabot/bot/feature/study"
	"mancalabot/bot/feature/talk"
	"mancalabot/bot/feature/teach"
	"mancalabot/bot/feature/tournament"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// features lists all that the bot does. Hooks run in this order.
func features(o Options) []action.Feature {
	return []action.Feature{
		lobby.Feature(), seek.Feature(o.SeeksOff), game.Feature(), talk.Feature(), club.Feature(), tournament.Feature(), study.Feature(), puzzle.Feature(),
		teach.Feature(), settings.Feature(), privacy.Feature(o.Operator, o.BackupsKept), operator.Feature(o.Operator, o.Log), damage.Feature(), watchGames(o.OnGame),
	}
}

// watchGames tells of games' beginnings and ends once those are stored.
func watchGames(tell func(m match.Match, ends bool)) action.Feature {
	if tell == nil {
		return action.Feature{}
	}
	onCommit := func(tx *play.Tx, m match.Match, ends bool) {
		if !m.Started.IsZero() {
			tx.OnCommit(func() { tell(m, ends) })
		}
	}
	return action.Feature{Hooks: play.Hooks{
		Began: func(tx *play.Tx, m match.Match) { onCommit(tx, m, false) },
		Ended: func(tx *play.Tx, g store.Game) error { onCommit(tx, g.Match, true); return nil },
	}}
}

// Declared returns all that the features declare.
func Declared() *action.Registry { return action.Join(features(Options{})...) }

// Schema returns every kind of record that the bot keeps.
var Schema = sync.OnceValue(func() *store.Schema { return store.NewSchema(Declared().Records...) })

// Commands describes the commands for the platforms' menus.
func Commands() []chat.Command { return Declared().Menu() }

// ErrorReplies words what an adapter may have to say by itself.
func ErrorReplies() chat.ErrorReplies {
	return chat.ErrorReplies{Busy: action.Localized("apology.busy"), Broken: action.Localized("apology.broken"), NotAdded: action.Localized("apology.not_added")}
}
