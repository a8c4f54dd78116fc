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
	whom, word, err := readPerson(r, word)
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
		return action.Question(r.Voice.Say(render.Key("operator.ask."+op), render.With("Person", describe(r.Voice, whom))),
			[]chat.Button{operationButton(r.Voice.Label(render.Key("operator.button.yes."+op)), op, word, confirm).In(chat.Negative)})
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
	inRecord  = regexp.MustCompile(`^(report|ban)-(\d{1,18})(?:-(\d))?$`)
	accountID = regexp.MustCompile(`^(?:([a-z]+):([\pL\d_]{1,32})|(\d{1,20}))$`)
)

func inReport(id ReportID, place int) string { return fmt.Sprintf("report-%d-%d", id, place) }

// readPerson returns whom a word or else a mention names, and the word that a button can carry for them.
func readPerson(r *action.Request, word string) (Person, string, error) {
	if found := inRecord.FindStringSubmatch(word); found != nil {
		id, _ := strconv.ParseUint(found[2], 10, 63) // it is a few digits
		place, _ := strconv.Atoi(found[3])
		if b, ok := bans.Load(r.Tx, kv.Numbered(id)); ok && found[1] == "ban" {
			return b.Whom, word, nil
		}
		if rep, ok := reports.Load(r.Tx, kv.Numbered(id)); ok && found[1] == "report" && place < len(rep.people()) {
			return rep.people()[place], word, nil
		}
		return Person{}, "", r.Refuse("operator.gone")
	}
	who, on := match.Player{}, r.Event.Chat.Platform()
	found := accountID.FindStringSubmatch(strings.ToLower(word))
	switch named := namedIn(r); {
	case word == "" && len(named) == 1 && named[0].ID == "":
		return Person{}, "", r.Refuse("operator.unknown_handle", render.Quoted("Word", "@"+named[0].Handle))
	case word == "" && len(named) == 1:
		who = named[0]
	case found == nil || found[1] != "" && !slices.Contains(chat.Platforms, chat.Platform(found[1])):
		return Person{}, "", r.Refuse("operator.usage")
	default:
		who.ID = match.PlayerID(cmp.Or(chat.Platform(found[1]), on).User(found[2] + found[3]))
	}
	stored, _ := r.Tx.Known(who.ID)
	who.Name, who.Handle = cmp.Or(stored.Name, who.Name), cmp.Or(who.Handle, stored.Handle)
	return personOf(r.Tx.Tx, who), string(who.ID), nil
}

// ban ends the person's games as /forget would, so that no opponent is left waiting.
func ban(r *action.Request, whom Person) error {
	name := render.With("Person", describe(r.Voice, whom))
	if _, banned := banWith(r.Tx.Tx, whom.Hash); banned {
		return r.Refuse("operator.banned_already", name)
	}
	b := Ban{ID: bans.NextNumber(r.Tx), Whom: whom, Made: r.Now}
	bans.Save(r.Tx, kv.Numbered(b.ID), b)
	r.Replace(chat.Message{Text: r.Voice.Say("operator.banned", name), Private: true})
	if whom.Forgotten {
		return nil
	}
	r.Registry.OnBan(r.Tx, whom.Player)
	for _, g := range r.Tx.UnfinishedOf(whom.Player) {
		if _, err := r.Tx.Apply(g, func(m match.Match) (match.Match, error) { return m.Leave(whom.Player, r.Now), nil }); err != nil {
			return err
		}
	}
	return nil
}

func unban(r *action.Request, whom Person) error {
	name := render.With("Person", describe(r.Voice, whom))
	b, banned := banWith(r.Tx.Tx, whom.Hash)
	if !banned {
		return r.Refuse("operator.not_banned", name)
	}
	bans.Remove(r.Tx, kv.Numbered(b.ID))
	r.ReplyEphemeral(r.Voice.Say("operator.unbanned", name))
	return nil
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
