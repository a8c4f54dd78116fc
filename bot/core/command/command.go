// Package command names the commands that other features refer to: in a button, in a
// message, or as the meaning of a phrase.
package command

// Name is a command as it is typed, without the slash. Buttons carry it, so it never changes.
type Name string

// The commands that are named outside their own feature. A test checks that a feature declares each.
const (
	Abort      Name = "abort"
	Accept     Name = "accept"
	Block      Name = "block"
	Board      Name = "board"
	Cancel     Name = "cancel"
	Challenge  Name = "challenge"
	Claim      Name = "claim"
	Decline    Name = "decline"
	Draw       Name = "draw"
	EndRound   Name = "endround"
	Forget     Name = "forget"
	Games      Name = "games"
	Help       Name = "help"
	Hint       Name = "hint"
	Invite     Name = "invite"
	Join       Name = "join"
	Move       Name = "move"
	Play       Name = "play"
	Puzzle     Name = "puzzle"
	Report     Name = "report"
	Resign     Name = "resign"
	Rules      Name = "rules"
	Say        Name = "say"
	Seek       Name = "seek"
	Settings   Name = "settings"
	Start      Name = "start"
	Study      Name = "study"
	Tournament Name = "tournament"
	Undo       Name = "undo"
	Watch      Name = "watch"
	Why        Name = "why"
)
