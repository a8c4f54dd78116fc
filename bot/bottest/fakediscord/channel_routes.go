package fakediscord

import (
	"net/http"
	"slices"
)

var (
	unknownMessage    = &refusal{http.StatusNotFound, 10008, "Unknown Message"}
	missingPermission = &refusal{http.StatusForbidden, 50013, "Missing Permissions"}
)

// accessibleChannel returns the call's channel if the bot may act there.
func (s *Server) accessibleChannel(c *call) (*Channel, *refusal) {
	switch ch := s.channels[c.PathValue("channel_id")]; {
	case ch == nil || ch.removed:
		return nil, &refusal{http.StatusNotFound, 10003, "Unknown Channel"}
	case ch.guest || ch.permissions()&ViewChannel == 0:
		return nil, &refusal{http.StatusForbidden, 50001, "Missing Access"}
	case ch.locked:
		return nil, &refusal{http.StatusForbidden, 160005, "Thread is locked"}
	default:
		return ch, nil
	}
}

func (s *Server) createDM(c *call) (any, *refusal) {
	var body struct {
		Recipient string `json:"recipient_id"`
	}
	if r := c.decode(&body); r != nil {
		return nil, r
	}
	u := s.users[body.Recipient]
	if u == nil || u.Bot {
		return nil, invalid("no person has the id %q", body.Recipient)
	}
	return object{"id": u.openDM().ID, "type": directMessage, "recipients": []object{u.json()}}, nil
}

func (s *Server) createMessage(c *call) (any, *refusal) {
	ch, r := s.accessibleChannel(c)
	if r != nil {
		return nil, r
	}
	need := SendMessages
	if ch.kind == publicThread {
		need = SendMessagesInThreads
	}
	switch lacks := ch.permissions()&need == 0; {
	case ch.recipient != nil && ch.recipient.Stranger:
		return nil, &refusal{http.StatusForbidden, 50278, "Cannot send messages to this user due to having no mutual guilds"}
	case ch.recipient != nil && lacks:
		return nil, &refusal{http.StatusForbidden, 50007, "Cannot send messages to this user"}
	case lacks:
		return nil, missingPermission
	}
	d := messageBody{files: c.files}
	if r := c.decode(&d); r != nil {
		return nil, r
	}
	for _, m := range slices.Backward(ch.messages) {
		if !d.EnforceNonce || d.Nonce == "" || s.time().Sub(m.created) > nonceLife {
			break
		}
		if m.nonce == d.Nonce {
			return m.json(), nil
		}
	}
	m, r := ch.post(d, nil)
	if r != nil {
		return nil, r
	}
	return m.json(), nil
}

// targetMessage returns the message that a call by the channel route would change.
func (s *Server) targetMessage(c *call) (*Message, *refusal) {
	ch, r := s.accessibleChannel(c)
	if r != nil {
		return nil, r
	}
	m := ch.message(c.PathValue("message_id"))
	if m == nil || m.Deleted || m.OnlyFor != "" {
		return nil, unknownMessage
	}
	return m, nil
}

func (s *Server) editMessage(c *call) (any, *refusal) {
	m, r := s.targetMessage(c)
	if r != nil {
		return nil, r
	}
	return m.patch(c)
}

func (s *Server) deleteMessage(c *call) (any, *refusal) {
	m, r := s.targetMessage(c)
	if r == nil {
		m.Deleted = true
	}
	return nil, r
}
