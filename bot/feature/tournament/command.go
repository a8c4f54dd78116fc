package tournament

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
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

	opPause     operation = "pause"
	opResume    operation = "resume"
	opCorrect   operation = "correct"
	opList      operation = "list"
	opSeason    operation = "season"
	opNewSeason operation = "newseason"

	// These are only buttons.
	opMore   operation = "more"
	opBack   operation = "back"
	opTerms  operation = "terms"
	opWhen   operation = "when"
	opFormat operation = "format"
)

// typedOperations are known by their keywords, under tournament.typed.
var typedOperations = []operation{
	opShow, opNew, opJoin, opLeave, opStart, opCancel, opRemove, opExport, opPlace, opSet, opPause, opResume, opCorrect, opList, opSeason, opNewSeason,
}

func tournamentCommand(r *action.Request, all typed.Args) error {
	args, start, err := all.Start()
	if err != nil {
		return err
	}
	op, rest, err := readOperation(args)
	if err != nil {
		return err
	}
	if op == opRemove || op == opCorrect {
		named := slices.DeleteFunc(slices.Compact(r.Mentions()), func(u chat.User) bool { return u.Kind == chat.ThisBot })
		if len(named) > 1 {
			return typed.Clash{action.Mention(named[0]), action.Mention(named[1])}
		}
	}
	// A later refusal would undo the count of a wrong code.
	if err := r.RefuseUnread(); err != nil {
		return err
	}
	t, ok := currentTournament(r, op == opJoin)
	if start.Given() && (op == opShow || op == opStart) {
		if op = opNew; ok && !t.Over {
			op = opSet
		}
	}
	switch {
	case op == opNew && len(rest.Words) == 0 && !start.Given() && r.Pressed():
		return offerSetUp(r, "", engine.Ruleset{})
	case op == opNew, op == opSet && ok:
		s, err := readSetUp(r, args, start)
		if err != nil {
			return err
		}
		if op == opNew {
			return create(r, s)
		}
		return change(r, t, s)
	case op == opSet:
		return refuseForNone(r)
	case start.Given():
		rest, _ = all.TakeAny(op.keywords())
	}
	if op == opJoin && len(rest.Words) > 0 {
		return r.Registry.Starter.Join(r, rest)
	}
	d, err := readDetails(r, op, rest)
	if err != nil {
		return err
	}
	return d.perform(r, op, t, ok)
}

// details are what may follow an operation that sets no terms.
type details struct {
	answer string
	// number is a tournament's or a season's.
	number int
	// outcome is what a correction gives the player who is mentioned.
	outcome render.Key
}

func readDetails(r *action.Request, op operation, args typed.Args) (d details, err error) {
	if others, confirmed := args.TakeAny("input.confirm"); confirmed && slices.Contains([]operation{opLeave, opStart, opCancel, opNewSeason}, op) {
		args, d.answer = others, confirm
	}
	if op == opCorrect && r.NamesSomebody() {
		if args, d.outcome, err = args.OneOf(outcomes...); err != nil {
			return d, err
		}
	}
	args, _ = args.TakeAny("input.fillers")
	if len(args.Words) == 0 {
		return d, nil
	}
	d.number, _ = strconv.Atoi(args.Words[0]) // anything else is zero
	switch {
	case d.number > 0 && len(args.Words) == 1 && slices.Contains([]operation{opShow, opExport, opPlace, opCorrect, opSeason}, op):
		return d, nil
	case op == opRemove || op == opCorrect:
		why := r.Voice.Say("refuse.unknown_word", render.Quoted("Word", strings.Join(args.Words, " ")))
		return d, action.Question(render.Join(" ", why, r.Voice.Say("tournament.remove_how")),
			[]chat.Button{press.Call{Command: command.Tournament, Words: []string{string(op)}}.Button(r.Voice.Label(op.label()))})
	}
	if op == opShow {
		return d, r.Refuse("tournament.usage", render.Quoted("Word", args.Words[0]))
	}
	return d, r.RefuseStray(args.Words...)
}

// perform runs an operation on the current tournament t, if there is one, or on whichever else is meant.
func (d details) perform(r *action.Request, op operation, t Tournament, found bool) error {
	switch {
	case op == opList:
		return listEarlier(r, 0)
	case op == opSeason:
		return showSeason(r, d.number, 1)
	case op == opNewSeason:
		return startSeason(r, d.answer)
	case d.number != 0:
		if t, found = Load(r.Tx, match.TournamentID(d.number)); !found || !t.isAccessible(r) {
			return action.Question(r.Voice.Say("tournament.history.no_such", render.Number("Number", d.number)), []chat.Button{clubButton(r.Voice, opList)})
		}
	case !found && op == opShow:
		return offerSetUp(r, "", engine.Ruleset{})
	case !found:
		return refuseForNone(r)
	case (op == opExport || op == opCorrect) && !t.Contest.Started:
		// It has no results yet, so they must mean the one before.
		if last, ok := lastFinishedIn(r.Tx, t.Host); ok && last.isAccessible(r) {
			t = last
		}
	}
	switch {
	case op == opRemove && r.NamesSomebody():
		return removeMentioned(r, t)
	case op == opCorrect && r.NamesSomebody():
		return correctMentioned(r, t, d.outcome)
	}
	return perform(r, t, op, d.answer)
}

func refuseForNone(r *action.Request) error {
	return action.Question(r.Voice.Say("tournament.none"), []chat.Button{clubButton(r.Voice, opNew)})
}

// mentioned returns the one person whom the request mentions.
func mentioned(r *action.Request) match.Player {
	return action.Player(r.Event.Mentions[slices.IndexFunc(r.Event.Mentions, func(u chat.User) bool { return u.Kind != chat.ThisBot })])
}

// readOperation takes the operation from the arguments. Without one they show the table or, if they describe a tournament, create it.
func readOperation(args typed.Args) (operation, typed.Args, error) {
	if rest, season := args.TakeAny(opSeason.keywords()); season {
		if rest, fresh := rest.TakeAny(opNew.keywords(), opStart.keywords()); fresh {
			return opNewSeason, rest, nil
		}
		rest, _ = rest.TakeAny(opShow.keywords())
		return opSeason, rest, nil
	}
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
	if _, clock := args.TakeAny("tournament.typed.clock"); clock {
		return opSet, args, nil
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
	hosted, ok := hostedIn(r.Tx, clubOf(r))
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
