package fakediscord

import (
	"net/http"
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

func (s *Server) callback(c *call) (any, *refusal) {
	i := s.interactions[c.PathValue("interaction_token")]
	switch {
	case i != nil && i.response != 0:
		return nil, &refusal{http.StatusBadRequest, 40060, "Interaction has already been acknowledged."}
	case i == nil || i.ID != c.PathValue("interaction_id") || s.time().Sub(i.created) > answerWithin:
		return nil, &refusal{http.StatusNotFound, 10062, "Unknown interaction"}
	}
	var body struct {
		Type Response
		Data struct {
			draft
			Choices []Choice
		}
	}
	if r := c.decode(&body); r != nil {
		return nil, r
	}
	body.Data.files = c.files
	if r := i.respond(body.Type, body.Data.draft, body.Data.Choices); r != nil {
		return nil, r
	}
	if c.URL.Query().Get("with_response") != "true" {
		return nil, nil
	}
	resource := object{"type": body.Type}
	if body.Type == Replied || body.Type == Updated {
		resource["message"] = i.original.json()
	}
	return object{"interaction": object{"id": i.ID, "type": i.kind}, "resource": resource}, nil
}

func (i *Interaction) respond(response Response, d draft, choices []Choice) (r *refusal) {
	var original *Message
	switch {
	case (response == Suggested) != (i.kind == autocompleteInteraction),
		(response == Updated || response == DeferredUpdate) && i.kind != pressInteraction,
		response < Replied || response > Suggested:
		return invalid("response type %d to interaction type %d", response, i.kind)
	case response == Suggested:
		if len(choices) > 25 || slices.ContainsFunc(choices, func(c Choice) bool { return !within(c.Name, 1, 100) || !within(c.Value, 0, 100) }) {
			return invalid("at most 25 choices of 100 characters")
		}
		i.choices = choices
	case response == Replied:
		original, r = i.channel.post(d, i)
	case response == Deferred:
		if original, r = i.channel.post(draft{Content: new("thinking"), Flags: d.Flags}, i); r == nil {
			original.Content, original.Text, original.Thinking = "", "", true
		}
	case response == Updated:
		original, r = i.pressed, i.pressed.edit(d)
	default:
		original = i.pressed
	}
	if r != nil {
		return r
	}
	i.response, i.original = response, original
	if response != DeferredUpdate {
		i.wrote(original)
	}
	return nil
}

// webhook returns the interaction whose token the call uses, if that is alive.
func (s *Server) webhook(c *call) (*Interaction, *refusal) {
	switch i := s.interactions[c.PathValue("webhook_token")]; {
	case i == nil || i.original == nil || c.PathValue("webhook_id") != AppID:
		return nil, &refusal{http.StatusNotFound, 10015, "Unknown Webhook"}
	case s.time().Sub(i.created) > tokenLife:
		return nil, &refusal{http.StatusUnauthorized, 50027, "Invalid Webhook Token"}
	default:
		return i, nil
	}
}

func (s *Server) followUp(c *call) (any, *refusal) {
	i, r := s.webhook(c)
	if r != nil {
		return nil, r
	}
	if i.original.Thinking && !i.original.Deleted {
		return i.original.patch(c) // as Discord does, whatever the flags say
	}
	if i.channel.guest && i.followUps >= guestFollowUps {
		return nil, &refusal{http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages"}
	}
	d := draft{files: c.files}
	if r := c.decode(&d); r != nil {
		return nil, r
	}
	m, r := i.channel.post(d, i)
	if r != nil {
		return nil, r
	}
	i.followUps++
	i.wrote(m)
	return m.json(), nil
}

// withOriginal is webhook for the calls that need the original message to exist.
func (s *Server) withOriginal(c *call) (*Interaction, *refusal) {
	i, r := s.webhook(c)
	if r == nil && i.original.Deleted {
		return nil, unknownMessage
	}
	return i, r
}

func (s *Server) getOriginal(c *call) (any, *refusal) {
	i, r := s.withOriginal(c)
	if r != nil {
		return nil, r
	}
	return i.original.json(), nil
}

func (s *Server) editOriginal(c *call) (any, *refusal) {
	i, r := s.withOriginal(c)
	if r != nil {
		return nil, r
	}
	result, r := i.original.patch(c)
	if r == nil {
		i.wrote(i.original)
	}
	return result, r
}

func (s *Server) deleteOriginal(c *call) (any, *refusal) {
	i, r := s.withOriginal(c)
	if r == nil {
		i.original.Deleted = true
	}
	return nil, r
}

// followedUp returns the message that the call names, if its token posted it.
func (s *Server) followedUp(c *call) (*Message, *refusal) {
	i, r := s.webhook(c)
	if r != nil {
		return nil, r
	}
	m := i.channel.message(c.PathValue("message_id"))
	if m == nil || m.Deleted || m.via != i {
		return nil, unknownMessage
	}
	return m, nil
}

func (s *Server) editFollowUp(c *call) (any, *refusal) {
	m, r := s.followedUp(c)
	if r != nil {
		return nil, r
	}
	return m.patch(c)
}

func (s *Server) deleteFollowUp(c *call) (any, *refusal) {
	m, r := s.followedUp(c)
	if r == nil {
		m.Deleted = true
	}
	return nil, r
}
