package telegram

import (
	"context"
	"sync"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

// typingInterval is the least time between chat actions, over all chats.
const typingInterval = 500 * time.Millisecond

var _ chat.Typist = (*Adapter)(nil)

// Typing implements [chat.Typist]. It spends none of the allowance for messages, and
// does nothing while that is short. A refusal holds up no message.
func (a *Adapter) Typing(ctx context.Context, at chat.Place) {
	busy := a.ChatWait(at.Chat, 1) > 0 || a.pacer.on && a.pacer.overall.Tokens() < 1
	if isGuest(at.Chat) || !a.Connected() || busy || !a.typing.admit(a.now()) {
		return
	}
	topic, _ := splitThread(at.Thread)
	params := tgbotapi.Params{"chat_id": wireID(at.Chat), "action": "typing"}
	params.AddNonEmpty("message_thread_id", topic)
	if wait := retryAfter(a.api.call(ctx, "sendChatAction", params, nil)); wait > 0 {
		a.typing.block(a.now().Add(wait))
	}
}

// typingLimit spaces out chat actions.
type typingLimit struct {
	mu   sync.Mutex
	next time.Time
}

func (l *typingLimit) admit(now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Before(l.next) {
		return false
	}
	l.next = now.Add(typingInterval)
	return true
}

func (l *typingLimit) block(until time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.next = latest(l.next, until)
}
