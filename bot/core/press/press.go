// Package press writes and reads the data of buttons. Buttons outlive releases in
// chats, so every form that a release has written stays readable, and a verb never
// changes its meaning.
package press

import (
	"hash/crc32"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
)

// Verb says what a button does.
type Verb string

// The verbs of the buttons that boards carry, or that several features make.
// A feature declares its others itself.
const (
	Move Verb = "m"
	// OwnMove is a hole on a player's own view, which is not the live board.
	OwnMove Verb = "own"
	Choose  Verb = "choose"
	// Redraft has a challenge show the house rules of its argument or, without one, the games.
	Redraft Verb = "choose?"
	// Terms takes a [TermChange] to a challenge, and Sets its number of sets.
	Terms     Verb = "terms"
	Sets      Verb = "sets"
	Accept    Verb = "accept"
	Decline   Verb = "decline"
	Cancel    Verb = "cancel"
	AskResign Verb = "resign?"
	Resign    Verb = "resign"
	PlayOn    Verb = "keep"
	Board     Verb = "board"
	Offer     Verb = "offer"
	Agree     Verb = "agree"
	Refuse    Verb = "refuse"
	Claim     Verb = "claim"
	Rematch   Verb = "rematch"
	Hint      Verb = "hint"
	Review    Verb = "review"
	Rules     Verb = "rules"
	// OfferedLevel is a rematch against the computer, at the level that the ended game offers.
	OfferedLevel Verb = "level"
	// Preview has the presser's holes described, until they press one twice.
	Preview  Verb = "preview"
	HideTips Verb = "notips"
	// Switch changes a game that has not begun for the ruleset of its argument.
	Switch Verb = "switch"
	// ToPrivate moves the presser's boards from a group to their private chat, and ToGroup moves one back.
	ToPrivate Verb = "private"
	ToGroup   Verb = "group"
	// Befriend asks to be friends with the stranger in a game.
	Befriend Verb = "befriend"
	// Do runs a [Call].
	Do    Verb = "do"
	More  Verb = "more"
	Learn Verb = "learn"
	// PickComputer offers games against the computer, on the terms of a [ComputerGame] whose rules are the draft.
	PickComputer Verb = "computer?"
	PickFriend   Verb = "friend?"
	// Challenge and Invite take a [Proposal], and Play a [ComputerGame]. DraftInvite shows the picker for Invite, with the
	// proposal's rules as its draft. If those two name a game, its other player is the one invited.
	DraftInvite Verb = "invite?"
	Challenge   Verb = "challenge"
	Invite      Verb = "invite"
	Play        Verb = "play"
)

// Data is a button's data: "verb:game:rev:arg". Anyone can forge it, so it is
// checked like a typed request.
type Data struct {
	Verb Verb
	Game match.ID
	Rev  int
	Arg  string
}

func (d Data) String() string {
	return string(d.Verb) + ":" + strconv.FormatUint(uint64(d.Game), 10) + ":" + strconv.Itoa(d.Rev) + ":" + d.Arg
}

// Parse reads what [Data.String] wrote, and nothing else.
func Parse(data string) (Data, bool) {
	parts := strings.SplitN(data, ":", 4)
	if len(parts) != 4 {
		return Data{}, false
	}
	game, _ := strconv.ParseUint(parts[1], 10, 63)
	rev, _ := strconv.ParseUint(parts[2], 10, 31)
	d := Data{Verb(parts[0]), match.ID(game), int(rev), parts[3]}
	// Whatever did not parse, or is not written our way, reads back differently.
	return d, d.String() == data
}

// Button returns a button that concerns no game.
func Button(label string, v Verb, arg string) chat.Button {
	return chat.Button{Label: label, Data: Data{Verb: v, Arg: arg}.String()}
}

// GameButton returns a button that is good for m as it now stands.
func GameButton(label string, v Verb, m match.Match, arg string) chat.Button {
	return chat.Button{Label: label, Data: Data{v, m.ID, m.Rev, arg}.String()}
}

// CourseButton returns a button that goes on with a game's lessons for whoever presses it.
func CourseButton(label string, game engine.Ruleset) chat.Button {
	return Button(label, Learn, ":"+game.Name()+":0:")
}

// Tag names a person in a button, in few bytes and without their id. It is no secret.
func Tag(who match.PlayerID) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(who))), 36)
}

// ParseHole reads a hole's letter. The hole may be on no board.
func ParseHole(arg string) (engine.Move, bool) {
	if len(arg) != 1 || arg[0] < 'a' || arg[0] > 'z' {
		return 0, false
	}
	return engine.Move(arg[0] - 'a'), true
}
