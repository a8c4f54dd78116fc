package tournament

import (
	"slices"
	"strings"
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/render"
)

// operation is what a command or a button asks of a tournament. Buttons carry it, so it never changes.
type operation string

const (
	opShow   operation = "table"
	opNew    operation = "new"
	opJoin   operation = "join"
	opLeave  operation = "leave"
	opStart  operation = "start"
	opCancel operation = "cancel"
	opRemove operation = "remove"
	opExport operation = "export"
	opPlace  operation = "place"
	opSet    operation = "set"

	// These are only buttons.
	opMore   operation = "more"
	opFormat operation = "format"
)

// typedOperations are known by their keywords, under tournament.typed.
var typedOperations = []operation{opShow, opNew, opJoin, opLeave, opStart, opCancel, opRemove, opExport, opPlace, opSet}

func tournamentCommand(r *action.Request, args typed.Args) error {
	op, rest, err := readOperation(args)
	if err != nil {
		return err
	}
	if op == opRemove {
		named := slices.DeleteFunc(slices.Compact(r.Mentions()), func(u chat.User) bool { return u.Kind == chat.ThisBot })
		if len(named) > 1 {
			return typed.Clash{action.Mention(named[0]), action.Mention(named[1])}
		}
	}
	// A later refusal would undo the count of a wrong code.
	if err := r.RefuseUnread(); err != nil {
		return err
	}
	switch {
	case op == opNew && len(rest.Words) == 0 && r.Pressed():
		return offerSetUp(r, "", engine.Ruleset{})
	case op == opNew:
		s, err := readSetUp(r, args)
		if err != nil {
			return err
		}
		return create(r, s)
	case op == opJoin && len(rest.Words) > 0:
		return r.Registry.Starter.Join(r, rest)
	}
	var answer string
	if others, confirmed := rest.TakeAny("input.confirm"); confirmed && (op == opLeave || op == opStart || op == opCancel) {
		rest, answer = others, confirm
	}
	rest, _ = rest.TakeAny("input.fillers")
	t, ok := currentTournament(r, op == opJoin)
	switch {
	case len(rest.Words) > 0 && op == opRemove && ok:
		why := r.Voice.Say("refuse.unknown_word", render.Quoted("Word", strings.Join(rest.Words, " ")))
		return action.Question(render.Join(" ", why, r.Voice.Say("tournament.remove_how")), []chat.Button{t.namedButton(r.Voice, opRemove)})
	case len(rest.Words) > 0 && op != opSet:
		return r.Refuse("tournament.usage", render.Quoted("Word", rest.Words[0]))
	case !ok && op == opShow:
		return offerSetUp(r, "", engine.Ruleset{})
	case !ok:
		return action.Question(r.Voice.Say("tournament.none"), []chat.Button{setUpButton(r.Voice)})
	case op == opRemove && len(r.Event.Mentions) > 0:
		return removeMentioned(r, t)
	case op == opSet:
		s, err := readSetUp(r, args)
		if err != nil {
			return err
		}
		return change(r, t, s)
	}
	return perform(r, t, op, answer)
}

// readOperation takes the operation from the arguments. Without one they show the table or, if they describe a tournament, create it.
func readOperation(args typed.Args) (operation, typed.Args, error) {
	// "Set" in "5 set" is no operation, nor "me" in "new kalah for me".
	words, _, _, _ := args.Sets()
	if others, _ := words.TakeAny("game.fillers"); len(others.Words) > 0 {
		words = others
	}
	_, op, err := typed.Choose(words, operationNamed)
	if op != "" {
		rest, _ := args.TakeAny(op.keywords())
		return op, rest, err
	}
	if code, _ := args.Cut("code"); code.Given() {
		return opJoin, code, nil
	}
	_, format, _ := typed.Choose(args, formatNamed)
	if rules, _ := typed.NamedRuleset(args.Words); !rules.IsZero() || format != "" {
		return opNew, args, nil
	}
	return opShow, args, nil
}

func (op operation) keywords() render.Key { return render.Key("tournament.typed." + op) }

func (op operation) label() render.Key { return render.Key("tournament.button." + op) }

func operationNamed(word string) (operation, bool) {
	for _, op := range typedOperations {
		if slices.Contains(typed.Keywords(op.keywords()), word) {
			return op, true
		}
	}
	return "", false
}

// formatNames gives the format of each name, in every language.
var formatNames = sync.OnceValue(func() map[string]contest.Format {
	names := map[string]contest.Format{}
	for _, f := range contest.Formats {
		for _, name := range typed.Phrases(render.Key("tournament.typed." + f)) {
			names[name] = f
		}
	}
	return names
})

func formatNamed(name string) (contest.Format, bool) {
	f, ok := formatNames()[name]
	return f, ok
}

// currentTournament returns the tournament that a command means: this chat's unfinished one, or else one
// that the asker is in from here, or else this chat's last. In their own chat that is any of theirs.
func currentTournament(r *action.Request, hostedOnly bool) (Tournament, bool) {
	hosted, ok := hostedIn(r.Tx, r.Event.Chat)
	if !ok && r.Event.Parent != "" {
		hosted, ok = hostedIn(r.Tx, r.Event.Parent)
	}
	if ok && !hosted.Over || hostedOnly {
		return hosted, ok
	}
	for t := range tournamentsOf(r.Tx, r.Who.ID) {
		if t.Over && ok {
			break
		}
		if t.isAccessible(r) {
			return t, true
		}
	}
	return hosted, ok
}

// isAccessible reports whether a tournament can be spoken of here.
func (t Tournament) isAccessible(r *action.Request) bool {
	n, entered := t.numberOf(r.Who)
	own := entered || t.Organiser.ID == r.Who.ID
	return t.hostedAt(r.Event) || r.InOwnChat() && own || entered && t.Entrants[n].Chat == r.Event.Chat
}

// hostedAt reports whether an event is in the tournament's chat, or in a thread of it.
func (t Tournament) hostedAt(ev chat.Event) bool {
	return ev.Chat == t.Host || ev.Parent != "" && ev.Parent == t.Host
}

// suggest offers values under their labels.
func suggest[T ~string](values []T, label func(T) render.Key) func() []chat.Suggestion {
	return func() (all []chat.Suggestion) {
		for _, value := range values {
			all = append(all, chat.Suggestion{Label: action.Localized(label(value)), Value: string(value)})
		}
		return all
	}
}

func formatKey(f contest.Format) render.Key { return render.Key("tournament.format." + f) }
