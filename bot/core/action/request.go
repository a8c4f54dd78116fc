package action

import (
	"cmp"
	"context"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/computer"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// Services are what handlers use besides their transaction.
type Services struct {
	Registry *Registry
	Renderer *boards.Renderer
	Computer *computer.Computer
}

// Request is one event being handled. A handler may run more than once for one event, each
// time with a fresh Request, so it changes nothing outside it and waits for nothing.
// If it returns a refusal, its writes and its replies are discarded.
type Request struct {
	*Services
	Event chat.Event
	Can   chat.Abilities
	Who   match.Player
	Voice render.Voice
	Now   time.Time

	// Tx is valid only while the handler runs.
	Tx *play.Tx
	// Chat is what is stored about the event's chat.
	Chat store.Chat

	dispatcher *Dispatcher
	rank       *rank // nil until the platform has been asked
	readOnly   bool
	// command is the one being performed, if any.
	command Command
	// given is that command's arguments, and read what the handler has made use of.
	given typed.Args
	read  read
	output
}

// output is what is to be said once the transaction has committed.
type output struct {
	replies []outbox.Reply
	// posts go through the platform's sender, never the event's Responder.
	posts  []outbox.Reply
	notice chat.Text
	// dialog is set if the notice is an answer, which must not fade before it has been read.
	dialog bool
	// backTo is the game that a posted answer leads back to.
	backTo *store.Game
	// slowNotice, if set, replaces the notice once the transaction has ended.
	slowNotice func(context.Context)
	// summary says what a press did, should its board be late.
	summary func() chat.Text
	// prompt is what the replies ask, and showsOwnView is set if one of them is a board.
	prompt       Prompt
	showsOwnView bool
}

// Player returns a user as a match knows them.
func Player(u chat.User) match.Player {
	return match.Player{ID: match.PlayerID(u.ID), Name: u.Name, Handle: u.Handle}
}

// Pressed reports whether the event is a press of a button.
func (r *Request) Pressed() bool { return r.Event.Kind == chat.PressEvent }

// InOwnChat reports whether this is the asker's private chat with the bot.
func (r *Request) InOwnChat() bool { return r.Event.Private }

// FromPerson reports whether the sender is known, and can take a seat.
func (r *Request) FromPerson() bool { return r.Event.From.Kind == chat.Person }

// SetChat sets the chat's record, and with it the language of replies: the asker's
// client's, or the chat's where the bot lacks that. A private chat's setting is the
// asker's own choice, and so comes first. Times there are in the asker's zone.
func (r *Request) SetChat(c store.Chat) {
	language := cmp.Or(render.SupportedLanguage(r.Event.Language), c.Language)
	if r.InOwnChat() {
		language = cmp.Or(c.Language, language)
	}
	r.Chat, r.Voice, r.Who.Language = c, render.VoiceFor(language), language
	if r.InOwnChat() && r.Tx != nil {
		r.Voice = r.Voice.In(play.ZoneOf(r.Tx.Preferences(r.Who.ID).Quiet))
	}
}

// StartButtons are the two ways to start a game.
func (r *Request) StartButtons() []chat.Button {
	return []chat.Button{
		press.Button(r.Voice.Label("button.computer"), press.PickComputer, ""),
		press.Button(r.Voice.Label("button.friend"), press.PickFriend, ""),
	}
}

// AllGamesButton leads to the list of a group's running games, if it has any.
func (r *Request) AllGamesButton() (chat.Button, bool) {
	b := press.Call{Command: command.Games, Words: []string{"all"}}.Button(r.Voice.Label("watching.button"))
	return b, !r.InOwnChat() && r.Tx.AnyRunningIn(r.Event.Chat)
}

// Apply changes a game, or words its refusal. An asker who plays from their private
// chat, while the board is elsewhere, gets their own view as the answer.
func (r *Request) Apply(g store.Game, change play.Change) error {
	g, err := r.Tx.Apply(g, change)
	if err == nil && r.InOwnChat() && !r.Here(g) && r.Mine(g) {
		r.ReplaceWithOwnView(g)
	}
	return r.RefuseFor(g, err)
}

// GameID fills the placeholder ID with a game's number.
func GameID(id match.ID) render.Arg { return render.Number("ID", int(id)) }
