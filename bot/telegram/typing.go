package telegram

import (
	"context"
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
	if isGuest(at.Chat) || !a.Connected() || !a.pacer.admitTyping(at.Chat) {
		return
	}
	topic, _ := splitThread(at.Thread)
	params := tgbotapi.Params{"chat_id": wireID(at.Chat), "action": "typing"}
	params.AddNonEmpty("message_thread_id", topic)
	if wait := retryAfter(a.api.call(ctx, "sendChatAction", params, nil)); wait > 0 {
		a.pacer.blockTyping(wait)
	}
}

func (p *pacer) admitTyping(in chat.ID) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.now()
	if now.Before(p.nextTyping) || p.wait(in, 1, now) > 0 || p.on && p.overall.Tokens() < 1 {
		return false
	}
	p.nextTyping = now.Add(typingInterval)
	return true
}

func (p *pacer) blockTyping(d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.nextTyping = latest(p.nextTyping, p.now().Add(d))
}
