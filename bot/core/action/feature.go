// Package action is what features are built from: the [Feature] that declares
// commands, buttons and hooks, the [Request] that their handlers are given, and
// the [Dispatcher] that runs a handler for each event.
package action

import (
	"cmp"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// Feature declares all that one feature package does. Any field may be empty.
type Feature struct {
	Commands []Command
	Buttons  map[press.Verb]Button
	Links    map[startlink.Kind]LinkFunc
	// Events handles the kinds that are neither said, pressed nor inline.
	Events   map[chat.EventKind]func(*Request)
	Jobs     map[store.JobName]jobs.Func
	Planned  map[store.JobName]jobs.Planner
	Subjects map[store.SubjectKind]Reader
	Hooks    play.Hooks
	Records  []store.Records

	// OnJoin is asked about a code before the invitations are, and reports whether it has answered.
	// The code is empty if /join came without one.
	OnJoin func(r *Request, code string) (answered bool, err error)
	// OnCancel is asked about /cancel before the challenges are, and reports whether it has answered.
	OnCancel func(*Request, typed.Args) (answered bool, err error)
	// OnWords is asked about words that are no command before Unrecognised is, and reports whether it has answered.
	// It changes nothing, except through [Request.Perform].
	OnWords func(*Request, typed.Args) (answered bool, err error)
	// OnAway returns any warning for somebody who is going away.
	OnAway func(*Request) chat.Text
	// OnSeen is told of each person with a handle whom an event names. It should write only what
	// is new, so that most events need no further write transaction.
	OnSeen func(tx *store.Tx, who match.Player, now time.Time)
	// OnUnreachable is told of a person whose private chat is unparked, though it may still be closed.
	OnUnreachable func(*play.Tx, match.Player)

	// OnBan takes somebody who has been banned out of whatever would start a game for them.
	OnBan func(*play.Tx, match.Player)

	// Each of the rest is set by one feature.

	Starter Starter
	Daily   DailySetting
	// Admit is asked before a message or a press is handled, and told whether that is marked Always. It reports whether to go on.
	Admit func(r *Request, always bool) (bool, error)
	// Unlisted is asked about a command that no feature declares, and reports whether it has answered.
	Unlisted func(*Request, typed.Line) (answered bool, err error)
	// Unrecognised answers words that are no command. It changes nothing, except through
	// [Request.Perform] and [Request.Follow].
	Unrecognised func(*Request, typed.Line) error
	// Crowded is what a group is told, once, when it runs out of allowance. It is called
	// outside any transaction.
	Crowded func(*Request) chat.Message
	// Cards answers an inline event, outside any transaction.
	Cards func(*Request) []chat.InlineResult
}

// Starter starts games for the asker. Each method refuses as the command of its name would.
type Starter interface {
	// PlayFrom starts a game against the computer, with the asker to move.
	PlayFrom(*Request, engine.Game) error
	// ChallengeFrom opens a challenge to all.
	ChallengeFrom(*Request, engine.Game) error
	// Join takes up an invitation, or whatever else a typed code belongs to.
	Join(*Request, typed.Args) error
}

// DailySetting is the part of /settings that concerns a chat's daily puzzle.
type DailySetting interface {
	IsNamedBy(word string) bool
	Set(*Request, typed.Args) error
	// Describe returns its line and its button in the chat's settings.
	Describe(*Request, render.Voice) (chat.Text, chat.Button)
}

// Command declares a command once. Help and every platform's menu come from it, and
// its wording from the catalogue, under command.<name>.
type Command struct {
	Name    command.Name
	Section Section
	// Order is its place within its section.
	Order   int
	Options []Option
	Run     func(*Request, typed.Args) error
	// RunFile reads a file that is sent, with the command or without, and returns what takes the place
	// of Run. It is called outside any transaction. One command has it.
	RunFile func(File) func(*Request) error
	// TakesRecord marks a command whose words may be a game's moves, and so more than [MaxWords].
	TakesRecord bool
	// ReadOnly marks a command that changes nothing. It waits for no sync, and works on a full disk.
	// The event of any other is remembered even if it is refused, so that a repeat of it does nothing.
	ReadOnly bool
	// Always marks a command that is a person's right, and so is open to one who is banned.
	Always bool
	// Anonymous marks a command that has no need to know who is asking.
	Anonymous bool
	// Off marks a command that the operator has turned off. It only says so, and no button suggests it.
	Off bool
	// Menus, Private and OnPerson are as in [chat.Command]. The last is a key of the catalogue.
	Menus    chat.Menus
	Private  bool
	OnPerson render.Key
	// Keywords are the words that it takes, if it has no option of words. Any other is
	// refused, unless ReadsAnyWords is set. A command that "confirm" keeps from asking lists that in any case.
	Keywords      []render.Key
	ReadsAnyWords bool
}

// Section is a page of help, which has room for ten commands.
type Section render.Key

// The sections.
const (
	Leading  Section = ""
	Starting Section = "help.starting"
	Playing  Section = "help.playing"
	Ending   Section = "help.ending"
	Studying Section = "help.studying"
	More     Section = "help.more"
)

// Sections are in the order of their pages.
var Sections = []Section{Leading, Starting, Playing, Ending, Studying, More}

// Title returns the key of the section's title.
func (s Section) Title() render.Key { return cmp.Or(render.Key(s), "help.leading") }

// Button declares what a verb does. ReadOnly and Always are those of a [Command].
type Button struct {
	Run              PressFunc
	ReadOnly, Always bool
}

// Reader is an [outbox.Reader] that may draw pictures.
type Reader func(*boards.Renderer, *store.Tx, store.Show) (outbox.View, bool)

// PressFunc handles a press.
type PressFunc func(*Request, press.Data) error

// LinkFunc follows a start link.
type LinkFunc func(*Request, startlink.Link) error
