package operator

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// verbOperate's argument is an operation, and then what would be typed after it.
const verbOperate press.Verb = "op"

// operation is one of the operator's commands. Buttons carry it, so it never changes.
type operation string

const (
	opReports operation = "reports"
	opClose   operation = "close"
	opBans    operation = "bans"
	opBan     operation = "ban"
	opUnban   operation = "unban"
	opErase   operation = "erase"
)

func operationNamed(word string) (operation, bool) {
	op := operation(spelling.Fold(word))
	return op, slices.Contains([]operation{opReports, opClose, opBans, opBan, opUnban, opErase}, op)
}

func operationButton(label string, op operation, words ...any) chat.Button {
	return press.Button(label, verbOperate, strings.TrimSpace(fmt.Sprintln(append([]any{op}, words...)...)))
}

// unlisted answers the operator's commands. To anybody else they are unknown words.
func (d desk) unlisted(r *action.Request, line typed.Line) (bool, error) {
	op, ok := operationNamed(line.Command)
	if !ok || !d.serves(r) {
		return false, nil
	}
	if err := r.NeedWrite(); err != nil {
		return true, err
	}
	return true, d.perform(r, op, line.Args.Raw)
}

func (d desk) button(r *action.Request, pressed press.Data) error {
	name, rest, _ := strings.Cut(pressed.Arg, " ")
	op, ok := operationNamed(name)
	if !ok || !d.serves(r) {
		return r.RefuseButton()
	}
	return d.perform(r, op, rest)
}

const confirm = "confirm"

func (d desk) perform(r *action.Request, op operation, text string) error {
	r.ReadAsText()
	words := strings.Fields(text)
	confirms := func(word string) bool { return slices.Contains(typed.Keywords("input.confirm"), spelling.Fold(word)) }
	confirmed := slices.ContainsFunc(words, confirms)
	if words = slices.DeleteFunc(words, confirms); len(words)+len(namedIn(r)) > 1 {
		return r.Refuse("operator.usage")
	}
	word := strings.Join(words, "")
	switch op {
	case opReports:
		return listReports(r, word)
	case opClose:
		return closeReport(r, word)
	case opBans:
		return listBans(r, word)
	}
	whom, word, err := readPerson(r, op, word)
	switch {
	case err != nil:
		return err
	case op == opUnban:
		return unban(r, whom)
	case op == opBan && d.isOperator(whom.ID):
		return r.Refuse("operator.is_operator")
	case op == opErase && whom.Forgotten:
		return r.Refuse("operator.erased_already")
	case !confirmed:
		// This is no [action.Question], whose stored answer would hold an id that /forget could not find.
		r.ReplyEphemeral(r.Voice.Say(render.Key("operator.ask."+op), render.With("Person", describe(r.Voice, whom))),
			[]chat.Button{operationButton(r.Voice.Label(render.Key("operator.button.yes."+op)), op, word, confirm).In(chat.Negative)})
		return nil
	case op == opBan:
		return ban(r, whom)
	}
	// The erasure goes on in the background, as for somebody with many games.
	r.Tx.PostponeForgetting(whom.Player)
	r.Replace(chat.Message{Text: r.Voice.Say("operator.erased"), Private: true})
	return nil
}

var (
	// inRecord names a person of a report, or of a ban, who may have been forgotten.
	inRecord = regexp.MustCompile(`^(report|ban)-(\d{1,18})(?:-(\d))?$`)
	// account is an id, or a handle that the bot has no id for.
	account = regexp.MustCompile(`^(?:([a-z]+):)?(?:(\d{1,20})|@(\w{1,32})|([\pL\d_]{1,32}))$`)
)

func inReport(id ReportID, place int) string { return fmt.Sprintf("report-%d-%d", id, place) }

// readPerson returns whom a word or else a mention names, and the word that a button can carry for them.
func readPerson(r *action.Request, op operation, word string) (Person, string, error) {
	if found := inRecord.FindStringSubmatch(word); found != nil {
		whom, ok := personIn(r.Tx.Tx, found[1], found[2], found[3])
		if !ok {
			return whom, "", r.Refuse("operator.gone")
		}
		if !whom.Forgotten {
			// The handle in the record may be somebody else's by now.
			stored, _ := r.Tx.Known(whom.ID)
			whom.Handle = stored.Handle
		}
		return whom, word, nil
	}
	var who match.Player
	if named := namedIn(r); word == "" && len(named) == 1 {
		who = named[0]
		word = cmp.Or(string(who.ID), "@"+who.Handle)
	}
	found := account.FindStringSubmatch(strings.ToLower(word))
	if found == nil {
		return Person{}, "", r.Refuse("operator.usage")
	}
	on, number, handle, name := cmp.Or(chat.Platform(found[1]), r.Event.Chat.Platform()), found[2], found[3], found[4]
	if handle != "" {
		// Only a challenge holds a handle without an id.
		who = match.Player{ID: store.HandleID(on, handle), Handle: handle}
		if op != opErase || !r.Tx.Holds(who.ID) {
			return Person{}, "", r.Refuse("operator.unknown_handle", render.Quoted("Word", "@"+handle))
		}
		return Person{Player: who}, word, nil
	}
	mentioned := who.ID != ""
	who.ID = match.PlayerID(on.User(number + name))
	stored, known := r.Tx.Known(who.ID)
	// The platforms' ids are numbers, so any other that is not stored is a slip.
	if !slices.Contains(chat.Platforms, on) || name != "" && (found[1] == "" || !known && !mentioned && op != opUnban) {
		return Person{}, "", r.Refuse("operator.usage")
	}
	who.Name, who.Handle = cmp.Or(stored.Name, who.Name), cmp.Or(who.Handle, stored.Handle)
	return personOf(r.Tx.Tx, who), string(who.ID), nil
}

// personIn returns the person of a ban, or one of a report's. The numbers are a few digits.
func personIn(tx *store.Tx, kind, number, place string) (Person, bool) {
	id, _ := strconv.ParseUint(number, 10, 63)
	if kind == "ban" {
		b, ok := bans.Load(tx, kv.Numbered(id))
		return b.Whom, ok
	}
	rep, ok := reports.Load(tx, kv.Numbered(id))
	if i, _ := strconv.Atoi(place); ok && i < len(rep.people()) {
		return rep.people()[i], true
	}
	return Person{}, false
}

func closeReport(r *action.Request, number string) error {
	rep, err := numberedReport(r, number)
	if err != nil {
		return err
	}
	dropReport(r.Tx.Tx, rep.ID)
	r.Replace(chat.Message{Text: r.Voice.Say("operator.closed", render.Number("Number", int(rep.ID))), Private: true})
	return nil
}

func numberedReport(r *action.Request, number string) (Report, error) {
	id, err := strconv.ParseUint(strings.TrimPrefix(number, "#"), 10, 63)
	if err != nil {
		return Report{}, r.Refuse("operator.usage")
	}
	rep, ok := reports.Load(r.Tx, kv.Numbered(id))
	if !ok {
		return rep, r.Refuse("operator.gone")
	}
	return rep, nil
}
