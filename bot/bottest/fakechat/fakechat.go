// Package fakechat is a chat platform in memory, for tests of the core. It fails
// the test if a message breaks what package chat promises to adapters.
package fakechat

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for Check
	_ "image/png" // for Check
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"mancalabot/bot/chat"
)

// deletable is how long a message can be deleted, as on Telegram.
const deletable = 48 * time.Hour

// Message is one of the bot's messages as it now stands.
type Message struct {
	chat.Message
	ID    chat.MessageID
	Place chat.Place
	// Called are those whom posting it notified.
	Called []string
	Edits  int
	Posted time.Time
}

// Hall is any number of chats, and the [chat.Sender] that writes to them.
type Hall struct {
	t   testing.TB
	now func() time.Time

	mu       sync.Mutex
	messages map[chat.ID][]Message
	failures map[chat.ID]error
	count    int
	calls    int
}

// New returns an empty hall.
func New(t testing.TB, now func() time.Time) *Hall {
	return &Hall{t: t, now: now, messages: map[chat.ID][]Message{}, failures: map[chat.ID]error{}}
}

// Showing returns a chat's messages, oldest first.
func (h *Hall) Showing(in chat.ID) []Message {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.messages[in])
}

// Calls returns how many calls have been made, failed ones included.
func (h *Hall) Calls() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.calls
}

// Fail makes every call to a chat return err, until it is called with nil.
func (h *Hall) Fail(in chat.ID, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.failures[in] = err
}

// Remove deletes a message without the bot's knowledge.
func (h *Hall) Remove(in chat.ID, id chat.MessageID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.messages[in] = slices.DeleteFunc(h.messages[in], func(m Message) bool { return m.ID == id })
}

// Send implements [chat.Sender].
func (h *Hall) Send(_ context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	h.check(m)
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.call(to.Chat); err != nil {
		return "", err
	}
	h.count++
	posted := Message{Message: m, ID: chat.MessageID(strconv.Itoa(h.count)), Place: to, Posted: h.now()}
	for _, span := range m.Text {
		if span.Kind == chat.Mention {
			posted.Called = append(posted.Called, span.Text)
		}
	}
	h.messages[to.Chat] = append(h.messages[to.Chat], posted)
	return posted.ID, nil
}

// Edit implements [chat.Sender].
func (h *Hall) Edit(_ context.Context, at chat.Place, id chat.MessageID, m chat.Message) error {
	h.check(m)
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.call(at.Chat); err != nil {
		return err
	}
	i := h.find(at.Chat, id)
	if i < 0 {
		return &chat.SendError{Fault: chat.Uneditable, Err: errors.New("no such message")}
	}
	edited := &h.messages[at.Chat][i]
	m.Private = edited.Private
	edited.Message = m
	edited.Edits++
	return nil
}

// Delete implements [chat.Sender].
func (h *Hall) Delete(_ context.Context, at chat.Place, id chat.MessageID) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.call(at.Chat); err != nil {
		return err
	}
	i := h.find(at.Chat, id)
	if i < 0 {
		return nil
	}
	if h.now().Sub(h.messages[at.Chat][i].Posted) > deletable {
		return &chat.SendError{Fault: chat.Uneditable, Err: errors.New("too old to delete")}
	}
	h.messages[at.Chat] = slices.Delete(h.messages[at.Chat], i, i+1)
	return nil
}

func (h *Hall) call(in chat.ID) error {
	h.calls++
	return h.failures[in]
}

func (h *Hall) find(in chat.ID, id chat.MessageID) int {
	return slices.IndexFunc(h.messages[in], func(m Message) bool { return m.ID == id })
}

func (h *Hall) check(m chat.Message) {
	if err := Check(m); err != nil {
		h.t.Errorf("the bot sent a message that %v:\n%s", err, m.Text)
	}
}

// Check returns how m breaks the contract of a [chat.Message], if it does.
func Check(m chat.Message) error {
	limit := chat.MaxText
	if m.Image != nil {
		limit = chat.MaxCaption
		if _, kind, err := image.DecodeConfig(bytes.NewReader(m.Image.Data)); err != nil || path.Ext(m.Image.Name) != "."+kind || m.Image.Alt == "" {
			return fmt.Errorf("has the bad or undescribed image %s", m.Image.Name)
		}
	}
	if n := len(utf16.Encode([]rune(m.Text.String()))); n == 0 || n > limit {
		return fmt.Errorf("has %d units of text", n)
	}
	if strings.Contains(m.Text.String(), "<no value>") {
		return errors.New("has a placeholder left unfilled")
	}
	if len(m.Key) > 25 {
		return fmt.Errorf("has the long key %q", m.Key)
	}
	// The tightest platform takes five rows of five.
	if rows := chat.SplitRows(m.Buttons, 5); len(rows) > 5 {
		return fmt.Errorf("needs %d rows of buttons", len(rows))
	}
	seen := map[string]bool{}
	for _, b := range slices.Concat(m.Buttons...) {
		if b.Label == "" || b.Data == "" || len(b.Data) > 64 || seen[b.Data] {
			return fmt.Errorf("has the bad or repeated button %+v", b)
		}
		seen[b.Data] = true
	}
	return nil
}
