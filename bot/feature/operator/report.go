package operator

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// docs/operating.md states these.
const (
	reportsPerDay = 5
	maxReport     = 500
	reportLife    = 90 * 24 * time.Hour
)

// verbReason reports its game, if it has one, for the reason of its argument.
const verbReason press.Verb = "report"

// Reason is worded under report.reason. Buttons carry it, so it never changes.
type Reason string

var reasons = []Reason{"name", "pestering", "cheating", "fault"}

func (reason Reason) key() render.Key { return render.Key("report.reason." + reason) }

func (d desk) reportCommand(r *action.Request, args typed.Args) error {
	// Discord shows every command to everybody, so there the operator's are words of this one.
	if first, rest, _ := strings.Cut(args.Raw, " "); d.serves(r) {
		if op, ok := operationNamed(cmp.Or(first, string(opReports))); ok && (first != "" || !r.NamesSomebody()) {
			return d.perform(r, op, rest)
		}
	}
	words := args.Raw
	if afterCommand := strings.IndexFunc(r.Event.Typed, unicode.IsSpace); afterCommand >= 0 && r.NamesSomebody() {
		words = strings.TrimSpace(r.Event.Typed[afterCommand:])
	}
	if utf8.RuneCountInString(words) > maxReport {
		return r.Refuse("report.too_long", render.Number("Limit", maxReport))
	}
	if len(args.Words) == 1 {
		args = args.Numbered()
	}
	g, err := reportedGame(r, args)
	if err != nil {
		return err
	}
	r.ReadAsText()
	named := namedIn(r)
	switch {
	case len(args.Words) > 0:
		return d.file(r, Report{Words: words}, g, named)
	case !hasAll(g, named):
		// A reason's button can name only a game.
		return r.Refuse("report.needs_words")
	}
	return askWhy(r, g)
}

func hasAll(g store.Game, people []match.Player) bool {
	return !slices.ContainsFunc(people, func(p match.Player) bool { return !g.Has(p) })
}

// reportedGame returns the game that is named or replied to, or else the asker's latest here with whoever they mention.
// It is zero if there is none, or if a guess could accuse the wrong person.
func reportedGame(r *action.Request, args typed.Args) (store.Game, error) {
	// Within the words, a # may be about anything.
	if g, ok, err := r.IndicatedEvenHidden(args); err == nil && ok || err != nil && (len(args.Words) == 0 || strings.HasPrefix(args.Raw, "#")) {
		return g, err
	}
	named := namedIn(r)
	meant := func(g store.Game) bool { return hasAll(g, named) && (len(named) > 0 || !g.Started.IsZero()) }
	games := action.Keep(r.GamesHere(), r.Mine, meant)
	if g, ok := r.LatestEvenHidden(); ok && meant(g) && !slices.ContainsFunc(games, func(other store.Game) bool { return other.Changed.After(g.Changed) }) {
		games = append(games, g)
	}
	if len(games) == 0 || slices.ContainsFunc(games, func(g store.Game) bool { return g.Opponent(r.Who).ID != games[0].Opponent(r.Who).ID }) {
		return store.Game{}, nil
	}
	return slices.MaxFunc(games, func(a, b store.Game) int { return a.Changed.Compare(b.Changed) }), nil
}

// namedIn returns the people whom a request mentions or replies to.
func namedIn(r *action.Request) (named []match.Player) {
	users := r.Mentions()
	if to := r.Event.ReplyTo; to != nil {
		users = append(users, to.From)
	}
	for _, u := range users {
		if who := r.Tx.Identify(action.Player(u), r.Event.Chat.Platform()); u.Kind == chat.Person && who.ID != r.Who.ID {
			named = append(named, who)
		}
	}
	return named
}

// askWhy offers the reasons.
func askWhy(r *action.Request, g store.Game) error {
	question, offered := r.Voice.Say("report.ask"), reasons[len(reasons)-1:]
	if g.ID != 0 {
		question = r.Voice.Say("report.ask_game", action.GameID(g.ID))
	}
	if g.ID != 0 && !g.HasComputer() {
		offered = reasons
	}
	var buttons []chat.Button
	for _, reason := range offered {
		buttons = append(buttons, press.GameButton(r.Voice.Label(reason.key()), verbReason, match.Match{ID: g.ID}, string(reason)))
	}
	m := chat.Message{Text: question, Buttons: boards.Rows(buttons, 2), Private: true}
	if r.Pressed() && !r.Can.ReplyPrivately {
		// Only the players have the button, so anything in the group would tell the other.
		r.PostPrivately(m)
		r.Answer(r.Voice.Say("report.in_private", action.GameID(g.ID)))
		return nil
	}
	r.Reply(m)
	return nil
}

func (d desk) reasonButton(r *action.Request, pressed press.Data) error {
	if !slices.Contains(reasons, Reason(pressed.Arg)) {
		return r.RefuseButton()
	}
	g, _, err := r.IndicatedEvenHidden(typed.Args{Game: pressed.Game, HasGame: pressed.Game != 0})
	if err != nil {
		return err
	}
	return d.file(r, Report{Reason: Reason(pressed.Arg)}, g, nil)
}

// maxAbout is as many people as a game has.
const maxAbout = 2

// file stores a report about whoever is named or else the game's other players, and passes it on.
func (d desk) file(r *action.Request, rep Report, g store.Game, about []match.Player) error {
	if d.reporting.Spent(r.Event, r.Now) {
		return r.Refuse("report.limit")
	}
	rep.By, rep.Made, rep.Game = personOf(r.Tx.Tx, r.Who), r.Now, g.ID
	if len(about) == 0 {
		about = []match.Player{g.Seats[0].Player, g.Seats[1].Player}
	}
	for _, who := range about {
		known := func(p Person) bool { return p.ID == who.ID }
		if who.ID != "" && len(rep.About) < maxAbout && !slices.ContainsFunc(rep.people(), known) {
			stored, _ := r.Tx.Known(who.ID)
			who.Name = cmp.Or(stored.Name, who.Name)
			rep.About = append(rep.About, Person{match.Player{ID: who.ID, Name: who.Name, Handle: who.Handle}, rep.By.Hash.For(who.ID)})
		}
	}
	if !isRepeat(r.Tx.Tx, rep) {
		d.store(r, rep)
	}
	thanks := r.Voice.Say("report.sent")
	if g.ID != 0 {
		thanks = r.Voice.Say("report.sent_game", action.GameID(g.ID))
	}
	r.Answer(thanks)
	return nil
}

// isRepeat reports whether the same person has an open report that says the same, as after a second tap.
func isRepeat(tx *store.Tx, rep Report) bool {
	for old := range reports.Listed(tx, reportIndex, rowsNaming(rep.By.ID)) {
		if old.By.ID == rep.By.ID && old.Reason == rep.Reason && old.Words == rep.Words && old.Game == rep.Game && slices.Equal(old.About, rep.About) {
			return true
		}
	}
	return false
}

func (d desk) store(r *action.Request, rep Report) {
	rep.ID = ReportID(reports.NextNumber(r.Tx))
	reports.Save(r.Tx, kv.Numbered(rep.ID), rep)
	r.Tx.Schedule(rep.ID.expiry(), r.Now.Add(reportLife))
	for _, account := range d.Accounts {
		r.Tx.Show(account.Direct(), rep.ID.subject(), store.Call)
	}
	r.Tx.OnCommit(func() {
		d.reporting.Allow(r.Event, r.Now)
		if log := d.log.With("report", rep.ID, "game", rep.Game); len(d.Accounts) > 0 {
			log.Info("a player has made a report")
		} else {
			// /forget does not reach a log, so the words go there only if nobody else would read them.
			log.Warn("a player has made a report; set --operator to read and answer reports in a chat", "chat", r.Event.Chat, "reason", rep.Reason, "words", rep.Words)
		}
	})
}
