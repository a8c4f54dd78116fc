package fakediscord

import "net/http"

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
			messageBody
			Choices []Choice
		}
	}
	if r := c.decode(&body); r != nil {
		return nil, r
	}
	body.Data.files = c.files
	if r := i.respond(body.Type, body.Data.messageBody, body.Data.Choices); r != nil {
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

func (i *Interaction) respond(response Response, d messageBody, choices []Choice) (r *refusal) {
	var original *Message
	switch {
	case (response == Suggested) != (i.kind == autocompleteInteraction),
		(response == Updated || response == DeferredUpdate) && i.kind != pressInteraction,
		response < Replied || response > Suggested:
		return invalid("response type %d to interaction type %d", response, i.kind)
	case response == Suggested:
		if !validChoices(choices, i.focusType) {
			return invalid("at most 25 choices of 100 characters, with values of the option's type")
		}
		i.choices = choices
	case response == Replied:
		original, r = i.channel.post(d, i)
	case response == Deferred:
		if original, r = i.channel.post(messageBody{Content: new("thinking"), Flags: d.Flags}, i); r == nil {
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
	if i.channel.needsUserInstall() && i.followUps >= guestFollowUps {
		return nil, &refusal{http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages"}
	}
	d := messageBody{files: c.files}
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

// followUpMessage returns the message that the call names, if its token posted it.
func (s *Server) followUpMessage(c *call) (*Message, *refusal) {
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
	m, r := s.followUpMessage(c)
	if r != nil {
		return nil, r
	}
	return m.patch(c)
}

func (s *Server) deleteFollowUp(c *call) (any, *refusal) {
	m, r := s.followUpMessage(c)
	if r == nil {
		m.Deleted = true
	}
	return nil, r
}
