package telegram

import (
	"strconv"
	"strings"

	"mancalabot/bot/chat"
)

// guestPrefix starts the id of a guest chat. Telegram does not say where an
// inline message is, so each one counts as a chat of its own.
const guestPrefix = "inline:"

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// chatID relies on groups having negative ids, and a private chat its person's.
func chatID(id int64) chat.ID {
	if id > 0 {
		return chat.Telegram.User(decimal(id)).Direct()
	}
	return chat.Telegram.Chat(decimal(id))
}

func guestID(inlineMessage string) chat.ID { return chat.Telegram.Chat(guestPrefix + inlineMessage) }

func isGroup(id chat.ID) bool { return strings.HasPrefix(id.Local(), "-") }

func isGuest(id chat.ID) bool { return strings.HasPrefix(id.Local(), guestPrefix) }

// wireID undoes chatID.
func wireID(id chat.ID) string {
	if person, ok := id.DirectWith(); ok {
		return person.Local()
	}
	return id.Local()
}
