package discord

import (
	"context"
	"errors"
	"io"
	"net"
	"testing"

	"github.com/bwmarrin/discordgo"
)

func TestFailedWriteEndsTheConnection(t *testing.T) {
	near, far := net.Pipe()
	far.Close()
	c := &connection{}
	c.ctx, c.end = context.WithCancelCause(t.Context())
	heartbeat := newTextFrame([]byte(`{"op":1,"d":1}`))
	_, err := (&socket{Conn: near, connection: c}).Write(heartbeat)
	if cause := context.Cause(c.ctx); !errors.Is(err, io.ErrClosedPipe) || !errors.Is(cause, err) {
		t.Errorf("Write returned %v, and the connection ended with %v", err, cause)
	}
}

func TestResumeNamesTheLatestEvent(t *testing.T) {
	s := &session{gateway: newGateway(New(Config{Token: "secret"}), nil)}
	c := &connection{}
	equal(t, s.resumePayload(), nil)
	s.receive(c, &discordgo.Event{Sequence: 1, Type: "READY", RawData: []byte(`{"session_id":"abc"}`)})
	s.receive(c, &discordgo.Event{Sequence: 2, Type: "GUILD_CREATE"})
	equal(t, string(s.resumePayload()), `{"d":{"seq":2,"session_id":"abc","token":"Bot secret"},"op":6}`)
}
