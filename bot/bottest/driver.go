package bottest

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mancalabot/bot/bottest/fakechat"
	"mancalabot/bot/bottest/fakediscord"
	"mancalabot/bot/bottest/faketelegram"
	"mancalabot/bot/chat"
)

// Driver is people who use the bot, and the rooms in which they do. Both come into
// being as they are named. People have lower-case names, which are also their handles,
// and Aylin is every group's admin.
//
// A room's name says what it is: see [Private] and [Guest]. A name with a slash, as in
// "forum/news", is a topic or a thread. Any other is a group.
type Driver interface {
	// Say takes what would be typed on Telegram.
	Say(who, room, text string) Receipt
	// Press sends data as that of a button on a message, however old that view of it is.
	Press(who string, on Message, data string) Receipt
	// Screen returns the bot's messages in a room, oldest first.
	Screen(room string) []Message
}

const (
	// Guest is a room that the bot is not a member of.
	Guest = "card"

	admin         = "aylin"
	botHandle     = "mancalabot"
	privatePrefix = "private-"
)

// Private returns the room of a person's own chat with the bot.
func Private(who string) string { return privatePrefix + who }

// Receipt reports, without waiting, whether the bot has acknowledged an action, and with what notice.
type Receipt func() (notice string, acknowledged bool)

// Notice returns the notice so far, if any.
func (r Receipt) Notice() string {
	notice, _ := r()
	return notice
}

// Message is one of the bot's, as people saw it at some moment.
type Message struct {
	// ID is unlike that of any other message on its platform.
	ID, Room string
	// Text ends with a line for each attachment: "image position.png" or "file game-1.ogn".
	Text string
	Rows [][]chat.Button
	// Called are those whom posting it notified.
	Called []string
	// OnlyFor is the one reader of an ephemeral message on Discord.
	OnlyFor         string
	Silent, Deleted bool
	Edits           int

	// One of these is the message as its fake holds it.
	Core     *fakechat.Message
	Telegram *faketelegram.Message
	Discord  *fakediscord.Message
}

// Buttons returns those of every row.
func (m Message) Buttons() []chat.Button { return slices.Concat(m.Rows...) }

// Find returns the first button that fits.
func (m Message) Find(fits func(chat.Button) bool) (chat.Button, bool) {
	for _, b := range m.Buttons() {
		if fits(b) {
			return b, true
		}
	}
	return chat.Button{}, false
}

// Button returns the first button whose label starts with label or, for one letter,
// the button of that hole, playable or not.
func (m Message) Button(label string) (chat.Button, bool) {
	return m.Find(func(b chat.Button) bool {
		if len(label) == 1 {
			return strings.HasSuffix(b.Data, ":"+strings.ToLower(label))
		}
		return strings.HasPrefix(b.Label, label)
	})
}

// String returns the text, and then a line of the buttons' labels in brackets.
func (m Message) String() string {
	text := m.Text
	if len(m.Rows) > 0 {
		text += "\n"
	}
	for _, b := range m.Buttons() {
		text += "[" + b.Label + "]"
	}
	return text
}

// Newest returns the last message that fits, or else the zero one.
func Newest(screen []Message, fits func(Message) bool) Message {
	for _, m := range slices.Backward(screen) {
		if fits(m) {
			return m
		}
	}
	return Message{}
}

var mention = regexp.MustCompile(`(^| )@(\w+)`)

func displayName(who string) string { return strings.ToUpper(who[:1]) + who[1:] }

func convert[From, To any](all []From, f func(From) To) []To {
	converted := make([]To, len(all))
	for i, each := range all {
		converted[i] = f(each)
	}
	return converted
}

// once returns what was made for a name, and makes it if this is the name's first use.
func once[T any](made *sync.Map, name string, create func() T) T {
	get, _ := made.LoadOrStore(name, sync.OnceValue(create))
	return get.(func() T)()
}
