package faketelegram

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// signal wakes those who wait for a change. The server's lock guards it.
type signal struct{ ch chan struct{} }

func (s *signal) next() <-chan struct{} {
	if s.ch == nil {
		s.ch = make(chan struct{})
	}
	return s.ch
}

func (s *signal) fire() {
	if s.ch != nil {
		close(s.ch)
		s.ch = nil
	}
}

// Wait waits until done, which runs unlocked, holds. It tries after each of the bot's calls.
func (s *Server) Wait(what string, done func() bool) {
	s.t.Helper()
	timeout := time.NewTimer(WaitTimeout)
	defer timeout.Stop()
	for {
		s.mu.Lock()
		changed := s.changed.next()
		s.mu.Unlock()
		if done() {
			return
		}
		select {
		case <-changed:
		case <-timeout.C:
			s.t.Fatalf("faketelegram: gave up waiting for %s", what)
		}
	}
}

// WaitCalls waits until the bot has begun n calls of a method in all.
func (s *Server) WaitCalls(method string, n int) {
	s.t.Helper()
	s.Wait(fmt.Sprintf("%d calls of %s", n, method), func() bool { return s.Calls(method) >= n })
}

// WaitConfirmed waits until the bot has confirmed every update.
func (s *Server) WaitConfirmed() {
	s.t.Helper()
	s.Wait("every update to be confirmed", func() bool { return s.Pending() == 0 })
}

// Calls returns how many calls of a method the bot has begun, failed ones included.
func (s *Server) Calls(method string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls[method]
}

// Wait waits until one of the bot's messages that is showing here matches, and
// returns the newest that does.
func (c *Chat) Wait(match func(Message) bool) Message {
	c.s.t.Helper()
	return c.wait("a matching message", match)
}

// WaitText is Wait for a message that contains text.
func (c *Chat) WaitText(text string) Message {
	c.s.t.Helper()
	return c.wait(fmt.Sprintf("%q", text), func(m Message) bool { return strings.Contains(m.Text, text) })
}

// WaitAfter is Wait for a message that was posted or edited since m was as given.
func (c *Chat) WaitAfter(m Message) Message {
	c.s.t.Helper()
	return c.wait(fmt.Sprintf("something after #%d", m.ID), func(n Message) bool { return n.Seq > m.Seq })
}

func (c *Chat) wait(what string, match func(Message) bool) Message {
	c.s.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), WaitTimeout)
	defer cancel()
	m, ok := c.Watch(ctx, match)
	if !ok {
		c.s.t.Fatalf("faketelegram: gave up waiting for %s in:\n%s", what, c.Transcript())
	}
	return m
}

// Watch is Wait for as long as ctx lasts. It then reports false, and fails no test.
func (c *Chat) Watch(ctx context.Context, match func(Message) bool) (Message, bool) {
	for {
		// Stored messages are replaced and never changed, so they can be read unlocked.
		c.s.mu.Lock()
		showing, changed := slices.Clone(c.room.showing), c.room.changed.next()
		c.s.mu.Unlock()
		for _, m := range slices.Backward(showing) {
			if m.Chat.thread == c.thread && match(*m) {
				return *m, true
			}
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return Message{}, false
		}
	}
}
