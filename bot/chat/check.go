package chat

// Check is one finding of "mancalabot doctor". Its words are for the operator.
type Check struct {
	Name    string
	Verdict Verdict
	// Found is what was seen, and Remedy what to do about it, if anything.
	Found, Remedy string
}

// Verdict is the outcome of a [Check].
type Verdict int

// The verdicts.
const (
	Passed Verdict = iota
	// Noted is for a choice that the bot works with, such as a feature left off.
	Noted
	Failed
)

// Sample is one kind of message, for trying a platform.
type Sample struct {
	Name    string
	Message Message
	// Edit is what the message is changed to. It is nil for a file, which no edit replaces.
	Edit *Message
}
