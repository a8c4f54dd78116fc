package bot

import (
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine/match"
	"mancalabot/store"
)

// verb says what a button does. Buttons outlive releases in chats, so a verb
// never changes its meaning.
type verb string

const (
	verbMove      verb = "m"
	verbChoose    verb = "choose"
	verbAccept    verb = "accept"
	verbDecline   verb = "decline"
	verbCancel    verb = "cancel"
	verbAskResign verb = "resign?"
	verbResign    verb = "resign"
	verbKeep      verb = "keep"
	verbBoard     verb = "board"
	verbChallenge verb = "challenge"
	verbRules     verb = "rules"
	verbLanguage  verb = "language"
	verbStyle     verb = "style"
	// verbOwnMove is a hole on a player's own view, which is not the live board.
	verbOwnMove  verb = "own"
	verbOffer    verb = "offer"
	verbAgree    verb = "agree"
	verbRefuse   verb = "refuse"
	verbClaim    verb = "claim"
	verbRematch  verb = "rematch"
	verbPlay     verb = "play"
	verbHint     verb = "hint"
	verbReview   verb = "review"
	verbPuzzle   verb = "puzzle"
	verbPuzzleOf verb = "puzzle?"
	verbHabits   verb = "habits"
	verbHabit    verb = "habit"
	verbLearn    verb = "learn"
	verbInvite   verb = "invite"
	verbForget   verb = "forget"
)

// press is a button's data: "verb:game:rev:arg". Anyone can forge one, so it is
// only ever a request, checked like a typed one.
type press struct {
	verb verb
	game match.ID
	rev  int
	arg  string
}

func (p press) String() string {
	return string(p.verb) + ":" + strconv.FormatUint(uint64(p.game), 10) + ":" + strconv.Itoa(p.rev) + ":" + p.arg
}

func parsePress(data string) (press, bool) {
	parts := strings.SplitN(data, ":", 4)
	if len(parts) != 4 {
		return press{}, false
	}
	game, _ := strconv.ParseUint(parts[1], 10, 63)
	rev, _ := strconv.ParseUint(parts[2], 10, 31)
	p := press{verb(parts[0]), match.ID(game), int(rev), parts[3]}
	// Whatever did not parse, or is not written our way, reads back differently.
	return p, p.String() == data
}

// button returns a button that concerns no game.
func button(label string, v verb, arg string) chat.Button {
	return chat.Button{Label: label, Data: press{verb: v, arg: arg}.String()}
}

// gameButton returns a button that is good for m as it now stands.
func gameButton(label string, v verb, m match.Match, arg string) chat.Button {
	return chat.Button{Label: label, Data: press{v, m.ID, m.Rev, arg}.String()}
}

// pressAction handles a press, and gameAction one that names a game.
type (
	pressAction func(*request, press) error
	gameAction  func(*request, store.Game, press) error
)

// verbs says what each button does. Its flags are those of an [action].
var verbs = map[verb]struct {
	run             pressAction
	reads, asksRank bool
	// guestWrites is an exception to reads: a guest can ask only on the board itself.
	guestWrites bool
}{
	verbMove:      {run: onBoard((*request).pressHole)},
	verbChoose:    {run: onBoard((*request).pressChoose)},
	verbAccept:    {run: onBoard((*request).pressAccept)},
	verbDecline:   {run: onBoard((*request).pressDecline)},
	verbCancel:    {run: onBoard((*request).pressCancel)},
	verbAskResign: {run: onGame((*request).pressAskResign), reads: true, guestWrites: true},
	verbKeep:      {run: onGame((*request).pressKeep), reads: true, guestWrites: true},
	verbResign:    {run: onGame((*request).pressResign)},
	verbBoard:     {run: onGame((*request).pressBoard)},
	verbOwnMove:   {run: onGame((*request).pressOwnHole)},
	verbOffer:     {run: onGame((*request).pressOffer)},
	verbAgree:     {run: onGame((*request).pressAgree)},
	verbRefuse:    {run: onGame((*request).pressRefuse)},
	verbClaim:     {run: onGame((*request).pressClaim)},
	verbRematch:   {run: onGame((*request).pressRematch)},
	verbHint:      {run: onGame((*request).pressHint), reads: true},
	verbReview:    {run: onGame((*request).pressReview), reads: true},
	verbChallenge: {run: (*request).pressChallenge},
	verbInvite:    {run: (*request).pressInvite},
	verbPlay:      {run: (*request).pressPlay},
	verbPuzzle:    {run: (*request).pressPuzzle, reads: true},
	verbPuzzleOf:  {run: (*request).pressPuzzleOf, reads: true},
	verbRules:     {run: (*request).pressRules, reads: true},
	verbLearn:     {run: (*request).pressLearn, reads: true},
	verbHabits:    {run: func(r *request, _ press) error { return r.showHabits() }, reads: true},
	verbHabit:     {run: (*request).pressHabit},
	verbForget:    {run: (*request).pressForget},
	verbLanguage:  {run: (*request).pressLanguage, asksRank: true},
	verbStyle:     {run: (*request).pressStyle, asksRank: true},
}

func routePress(ev chat.Event) action {
	p, ok := parsePress(ev.Data)
	v, known := verbs[p.verb]
	if !ok || !known {
		return action{run: (*request).refuseButton, reads: true}
	}
	writes := !v.reads || v.guestWrites && ev.Guest
	return action{run: func(r *request) error { return v.run(r, p) }, reads: !writes, asksRank: v.asksRank}
}

// onGame finds the game that a press names, which must be within the presser's reach.
func onGame(run gameAction) pressAction {
	return func(r *request, p press) error {
		g, ok := r.tx.Game(p.game)
		if !ok || !r.within(g) {
			return r.refuse("refuse.foreign_button")
		}
		return run(r, g, p)
	}
}

func (r *request) refuseButton() error { return r.refuse("refuse.unknown_button") }

// onBoard guards the buttons of a board, which may be an old one, or a spare
// that a crash left behind. A spare that is up to date becomes the live board.
func onBoard(run gameAction) pressAction {
	return onGame(func(r *request, g store.Game, p press) error {
		board := g.In(r.ev.Chat)
		if other, ok := r.tx.ShownAt(r.ev.Chat, r.ev.Message); board == nil || ok && other != g.ID || p.rev > g.Rev {
			return r.refuseButton()
		}
		if p.rev == g.Rev {
			if r.ev.Message != "" && r.ev.Message != board.Message {
				// It may lack an offer or a reminder, and not every press goes on to redraw it.
				board.Adopt(r.ev.Message)
				r.show(board.Chat, g.ID, store.Edit)
			}
			return run(r, g, p)
		}
		if g.Stage == match.Ended {
			return r.refuseFor(g, match.ErrEnded)
		}
		if !g.Has(r.who) {
			return r.refuseFor(g, strangerRefusal(g.Match))
		}
		if r.ev.Message == board.Message {
			// A second tap. Should the first one's edit have been lost, this mends it.
			r.show(board.Chat, g.ID, store.Edit)
			return r.refuseFor(g, match.ErrStale)
		}
		board.Retire(r.ev.Message)
		r.tx.Save(g)
		r.show(board.Chat, g.ID, store.Post)
		return r.refuse("refuse.old_board")
	})
}

func strangerRefusal(m match.Match) match.Refusal {
	if m.IsChallenge() {
		return match.ErrStale
	}
	return match.ErrNotPlayer
}
