package bottest

import (
	"fmt"

	"mancalabot/bot/chat"
)

// Appoint makes somebody the operator, with a contact and a policy, from the rig's next start. It reports false if the bot is a process.
func Appoint(people Driver, who string) bool {
	var (
		rig *Rig
		id  chat.UserID
	)
	switch d := people.(type) {
	case *Core:
		rig, id = d.Rig, chat.Telegram.User(who)
	case *Telegram:
		rig, id = d.rig, chat.Telegram.User(fmt.Sprint(d.User(who).ID))
	case *Discord:
		rig, id = d.rig, chat.Discord.User(d.User(who).ID)
	}
	if rig != nil {
		rig.Options.Operator = chat.Operator{Accounts: []chat.UserID{id}, Contact: who + "@example.org", Policy: "https://example.org/privacy"}
	}
	return rig != nil
}
