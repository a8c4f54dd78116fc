package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/alecthomas/kong"

	"mancalabot/bot/chat"
)

// trialChat is where doctor tries its messages. The zero value is nowhere.
type trialChat chat.Place

// chatShape is an optional platform, as the log writes it, an id, and an optional topic.
var chatShape = regexp.MustCompile(`^(?:(telegram|discord):)?([-@]?)([1-9]\d*)(?:/([1-9]\d{0,9}))?$`)

const (
	// Telegram's ids have at most 52 bits. Discord's begin with a time, and have more.
	maxTelegramID = 1<<52 - 1
	minDiscordID  = 1e16
)

// Decode takes the next argument whatever it is, since kong would read a Telegram
// group's negative id as a flag.
func (c *trialChat) Decode(ctx *kong.DecodeContext) error {
	place, err := parseChat(fmt.Sprint(ctx.Scan.Pop().Value))
	*c = trialChat(place)
	return err
}

// parseChat does not quote what it refuses, which could be a token.
func parseChat(text string) (chat.Place, error) {
	neither := errors.New("give a Telegram id, such as -1001234567890 for a group or 123456789 for a person, " +
		"or a Discord channel's id of 17 to 20 digits; a name or a link could mean more than one chat")
	parts := chatShape.FindStringSubmatch(text)
	if parts == nil {
		return chat.Place{}, neither
	}
	named, sign, digits, topic := chat.Platform(parts[1]), parts[2], parts[3], chat.ThreadID(parts[4])
	var platform chat.Platform
	switch n, err := strconv.ParseUint(digits, 10, 64); {
	case err == nil && n <= maxTelegramID:
		platform = chat.Telegram
	case err == nil && n >= minDiscordID && sign != "-":
		platform = chat.Discord
	default:
		return chat.Place{}, neither
	}
	switch {
	case named != "" && named != platform:
		return chat.Place{}, fmt.Errorf("it says %s, but the number is of the kind that %s uses; check both", named, platform)
	case topic != "" && platform == chat.Discord:
		return chat.Place{}, errors.New("give a Discord thread's own id, with no /")
	case topic == "1":
		topic = "" // General is 1 in links, and has no id in calls
	}
	if sign == "@" || sign == "" && platform == chat.Telegram {
		return chat.Place{Chat: platform.User(digits).Direct(), Thread: topic}, nil
	}
	return chat.Place{Chat: platform.Chat(sign + digits), Thread: topic}, nil
}
