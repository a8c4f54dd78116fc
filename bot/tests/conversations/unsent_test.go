package conversations

import (
	"context"
	"strings"
	"testing"

	"mancalabot/bot/chat"
)

// choosy rejects the first message that it is given.
type choosy struct {
	chat.Sender
	tried bool
}

func (c *choosy) Send(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	if !c.tried {
		c.tried = true
		return "", &chat.SendError{Fault: chat.Rejected}
	}
	return c.Sender.Send(ctx, to, m)
}

func TestAnAnswerThatWasRejectedIsNotCalledDone(t *testing.T) {
	s := newCore(t)
	ev := s.Said("aylin", "guild", "/help")
	ev.Responder = &choosy{Sender: s.Hall}
	s.Deliver(ev)
	if got := s.Screen("guild"); len(got) != 1 || !strings.Contains(got[0].Text, "could not send") {
		t.Errorf("the chat shows %v", got)
	}
}
