package bot

import (
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/feature/club"
	"mancalabot/bot/feature/damage"
	"mancalabot/bot/feature/game"
	"mancalabot/bot/feature/lobby"
	"mancalabot/bot/feature/puzzle"
	"mancalabot/bot/feature/seek"
	"mancalabot/bot/feature/settings"
	"mancalabot/bot/feature/study"
	"mancalabot/bot/feature/talk"
	"mancalabot/bot/feature/teach"
	"mancalabot/bot/feature/tournament"
	"mancalabot/store"
)

// features lists all that the bot does. Hooks run in this order.
func features(o Options) []action.Feature {
	return []action.Feature{lobby.Feature(), seek.Feature(o.SeeksOff), game.Feature(), talk.Feature(), club.Feature(), tournament.Feature(), study.Feature(), puzzle.Feature(), teach.Feature(), settings.Feature(o.BackupsKept), damage.Feature()}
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

// Profile describes the bot for a platform's page about it.
func Profile() chat.Profile {
	return chat.Profile{Description: action.Localized("profile.long"), Short: action.Localized("profile.short")}
}
