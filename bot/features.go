package bot

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/internal/action"
	"mancalabot/bot/internal/club"
	"mancalabot/bot/internal/damage"
	"mancalabot/bot/internal/lobby"
	"mancalabot/bot/internal/settings"
	"mancalabot/bot/internal/study"
	"mancalabot/bot/internal/table"
	"mancalabot/bot/internal/teach"
	"mancalabot/bot/internal/tournament"
)

// features lists all that the bot does. Hooks run in this order.
func features(o Options) []action.Feature {
	return []action.Feature{lobby.Feature(o.SeeksOff), table.Feature(), club.Feature(), tournament.Feature(), study.Feature(), teach.Feature(), settings.Feature(o.BackupsKept), damage.Feature()}
}

// Commands describes the commands for the platforms' menus.
func Commands() []chat.Command { return action.Join(features(Options{})...).Menu() }

// Apologies words what an adapter may have to say by itself.
func Apologies() chat.Apologies {
	return chat.Apologies{Busy: action.Localized("apology.busy"), Broken: action.Localized("apology.broken"), NotAdded: action.Localized("apology.not_added")}
}

// Profile describes the bot for a platform's page about it.
func Profile() chat.Profile {
	return chat.Profile{Description: action.Localized("profile.long"), Short: action.Localized("profile.short")}
}
