package fakediscord

import (
	"slices"
	"time"
)

const (
	commandInteraction, pressInteraction, autocompleteInteraction = 2, 3, 4

	answerWithin = 3 * time.Second
	tokenLife    = 15 * time.Minute
)

// Response is the type of an interaction's first response.
type Response int

// The responses that the server takes.
const (
	Replied        Response = 4
	Deferred       Response = 5
	DeferredUpdate Response = 6
	Updated        Response = 7
	Suggested      Response = 8
)

// Interaction is one command, press or request for suggestions.
type Interaction struct {
	ID, Token string

	s                 *Server
	kind              int
	user              *User
	channel           *Channel
	created           time.Time
	event, owners     object
	focusType         int // of the option that is being completed
	followUps         int
	response          Response
	pressed, original *Message
	written           []*Message
	choices           []Choice
}

// Answer is what an interaction has had so far.
type Answer struct {
	// Response is 0 while there is none.
	Response Response
	// Messages are the visible ones that were posted or edited through its token.
	Messages []Message
	Choices  []Choice
}

// Answer returns the answer so far, without waiting.
func (i *Interaction) Answer() Answer {
	return read(i.s, func() Answer {
		shown := slices.DeleteFunc(snapshot(i.written), func(m Message) bool { return m.Deleted || m.Thinking })
		return Answer{i.response, shown, i.choices}
	})
}

// Wait waits for the first response, which may be a deferral.
func (i *Interaction) Wait() Answer {
	i.s.t.Helper()
	i.s.WaitUntil("an answer to the interaction", func() bool { return i.Answer().Response != 0 })
	return i.Answer()
}

// WaitMessage waits past any deferral for a message, and returns the first.
func (i *Interaction) WaitMessage() Message {
	i.s.t.Helper()
	var shown []Message
	i.s.WaitUntil("a message in answer to the interaction", func() bool {
		// An ellipsis is how a bot clears a deferral out of a follow-up's way.
		shown = slices.DeleteFunc(i.Answer().Messages, func(m Message) bool { return m.Text == "…" })
		return len(shown) > 0
	})
	return shown[0]
}

// Repeat delivers the interaction again.
func (i *Interaction) Repeat() {
	defer i.s.lock()()
	i.s.gateway.deliver(i)
}

func (i *Interaction) wrote(m *Message) {
	if m != nil && !slices.Contains(i.written, m) {
		i.written = append(i.written, m)
	}
}
