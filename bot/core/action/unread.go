package action

import (
	"fmt"
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// read is the game numbers and mentions that a handler has made use of.
type read struct {
	games  []match.ID
	people []chat.User
	all    bool
}

// Mentions returns those whom the event mentions, for a handler that makes use of them all.
func (r *Request) Mentions() []chat.User {
	r.read.people = slices.Clone(r.Event.Mentions)
	return slices.Clone(r.Event.Mentions)
}

// NamesSomebody reports whether the event mentions anyone but the bot.
func (r *Request) NamesSomebody() bool {
	return slices.ContainsFunc(r.Event.Mentions, func(u chat.User) bool { return u.Kind != chat.ThisBot })
}

// Concerns notes that the request is about a game, which accounts for its number and for any mention of its players.
func (r *Request) Concerns(g store.Game) {
	r.read.games = append(r.read.games, g.ID)
	r.read.people = append(r.read.people, r.mentionedIn(g)...)
}

func (r *Request) mentionedIn(g store.Game) []chat.User {
	return slices.DeleteFunc(slices.Clone(r.Event.Mentions), func(u chat.User) bool { return !sitsIn(g, u) })
}

// ReadAsText is for a handler that has read its arguments as a text, in which # and @ mean nothing.
func (r *Request) ReadAsText() { r.read.all = true }

// RefuseUnread refuses any game number or mention that the handler has not made use of so far.
// [Request.Perform] calls it afterwards; a handler may do so before a step that a refusal must not undo.
func (r *Request) RefuseUnread() error {
	if r.read.all {
		return nil
	}
	args := r.command.numbered(r.given)
	var unread []string
	if args.HasGame && !slices.Contains(r.read.games, args.Game) {
		unread = append(unread, r.writtenNumber(args.Game))
	}
	for _, id := range args.MoreGames {
		if id == args.Game {
			continue
		}
		if len(unread) == 0 {
			return r.Explain(typed.Clash{r.writtenNumber(args.Game), r.writtenNumber(id)})
		}
		unread = append(unread, r.writtenNumber(id))
	}
	for _, u := range r.Event.Mentions {
		if u.Kind != chat.ThisBot && !slices.Contains(r.read.people, u) {
			unread = append(unread, Mention(u))
		}
	}
	if len(unread) == 0 {
		return nil
	}
	return r.RefuseStray(unread...)
}

// writtenNumber returns a game's number as the command has it.
func (r *Request) writtenNumber(id match.ID) string {
	if r.given.HasGame {
		return fmt.Sprint("#", id)
	}
	return fmt.Sprint(id)
}

// RefuseStray names words that the command has no use for, and offers it without them.
func (r *Request) RefuseStray(words ...string) error {
	why := r.Voice.Say("refuse.stray_word", render.Quoted("Word", strings.Join(words, " ")), render.With("Command", Slash(r.command.Name)))
	return r.Ask(why, "refuse.go_without", "refuse.send_without", Reading{Label: r.Voice.Label(render.Key("command." + r.command.Name)), Drop: words})
}

// strayWords returns the words that a command of keywords would pass over.
func (c Command) strayWords(args typed.Args) []string {
	if c.readsWords() {
		return nil
	}
	args, _ = c.numbered(args).TakeAny(append([]render.Key{"input.fillers"}, c.Keywords...)...)
	return args.Words
}

// readsWords reports whether the command's handler answers for all its words.
func (c Command) readsWords() bool { return c.ReadsAnyWords || c.Takes(chat.Words) }

// numbered takes a bare number for the game's, if the command can mean nothing else by it.
func (c Command) numbered(args typed.Args) typed.Args {
	if c.Takes(chat.GameNumber) && !c.readsWords() {
		return args.Numbered()
	}
	return args
}

// Takes reports whether the command has an option of a kind.
func (c Command) Takes(kind chat.OptionKind) bool {
	return slices.ContainsFunc(c.Options, func(o Option) bool { return o.Kind == kind })
}
