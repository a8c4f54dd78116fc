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

// gameAction handles a press, given the game that it names.
type gameAction func(*request, store.Game, press) error

func routePress(ev chat.Event) action {
	p, ok := parsePress(ev.Data)
	if !ok {
		p = press{}
	}
	onGame := func(run gameAction) func(*request) error {
		return func(r *request) error {
			g, ok := r.tx.Game(p.game)
			if !ok || !r.within(g) {
				return r.refuse("refuse.foreign_button")
			}
			return run(r, g, p)
		}
	}
	switch p.verb {
	case verbMove:
		return action{run: onGame(onBoard((*request).pressHole))}
	case verbChoose:
		return action{run: onGame(onBoard((*request).pressChoose))}
	case verbAccept:
		return action{run: onGame(onBoard((*request).pressAccept))}
	case verbDecline:
		return action{run: onGame(onBoard((*request).pressDecline))}
	case verbCancel:
		return action{run: onGame(onBoard((*request).pressCancel))}
	case verbAskResign:
		return action{run: onGame((*request).pressAskResign), reads: !ev.Guest}
	case verbResign:
		return action{run: onGame((*request).pressResign)}
	case verbKeep:
		return action{run: onGame((*request).pressKeep), reads: !ev.Guest}
	case verbBoard:
		return action{run: onGame((*request).pressBoard)}
	case verbOwnMove:
		return action{run: onGame((*request).pressOwnHole)}
	case verbOffer:
		return action{run: onGame((*request).pressOffer)}
	case verbAgree:
		return action{run: onGame((*request).pressAgree)}
	case verbRefuse:
		return action{run: onGame((*request).pressRefuse)}
	case verbClaim:
		return action{run: onGame((*request).pressClaim)}
	case verbRematch:
		return action{run: onGame((*request).pressRematch)}
	case verbPlay:
		return action{run: func(r *request) error { return r.pressPlay(p) }}
	case verbHint:
		return action{run: onGame((*request).pressHint), reads: true}
	case verbReview:
		return action{run: onGame((*request).pressReview), reads: true}
	case verbPuzzle:
		return action{run: func(r *request) error { return r.pressPuzzle(p) }, reads: true}
	case verbPuzzleOf:
		return action{run: func(r *request) error { return r.pressPuzzleOf(p) }, reads: true}
	case verbHabits:
		return action{run: (*request).showHabits, reads: true}
	case verbHabit:
		return action{run: func(r *request) error { return r.pressHabit(p) }}
	case verbForget:
		return action{run: func(r *request) error { return r.pressForget(p) }}
	case verbChallenge:
		return action{run: func(r *request) error { return r.pressChallenge(p) }}
	case verbRules:
		return action{run: func(r *request) error { return r.pressRules(p) }, reads: true}
	case verbLearn:
		return action{run: func(r *request) error { return r.pressLearn(p) }, reads: true}
	case verbInvite:
		return action{run: func(r *request) error { return r.pressInvite(p) }}
	case verbLanguage:
		return action{run: func(r *request) error { return r.pressLanguage(p) }, asksRank: true}
	case verbStyle:
		return action{run: func(r *request) error { return r.pressStyle(p) }, asksRank: true}
	default:
		return action{run: (*request).refuseButton, reads: true}
	}
}

func (r *request) refuseButton() error { return r.refuse("refuse.unknown_button") }

// onBoard guards the buttons of a board, which may be an old one, or a spare
// that a crash left behind. A spare that is up to date becomes the live board.
func onBoard(run gameAction) gameAction {
	return func(r *request, g store.Game, p press) error {
		board := g.In(r.ev.Chat)
		if other, ok := r.tx.ShownAt(r.ev.Chat, r.ev.Message); board == nil || ok && other != g.ID || p.rev > g.Rev {
			return r.refuseButton()
		}
		if p.rev == g.Rev {
			if r.ev.Message != "" {
				board.Adopt(r.ev.Message)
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
	}
}

func strangerRefusal(m match.Match) match.Refusal {
	if m.IsChallenge() {
		return match.ErrStale
	}
	return match.ErrNotPlayer
}
