package telegram

import (
	"context"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

// adminTimeout is short because the next batch of updates waits for the answer.
const adminTimeout = 3 * time.Second

// adminCheck returns the [chat.Event.IsAdmin] of a job's event.
func (a *Adapter) adminCheck(j *job) func(context.Context) (bool, error) {
	in, who := j.event.Chat, j.event.From.ID
	if !isGroup(in) {
		return chat.EveryoneIsAdmin
	}
	if who == "" {
		// Only admins can speak as the group itself. Anybody can as their channel.
		m := j.Message
		asGroup := m != nil && m.SenderChat != nil && m.SenderChat.ID == m.Chat.ID
		return func(context.Context) (bool, error) { return asGroup, nil }
	}
	return func(ctx context.Context) (bool, error) {
		ctx, cancel := context.WithTimeout(ctx, adminTimeout)
		defer cancel()
		var m member
		err := a.api.call(ctx, "getChatMember", tgbotapi.Params{"chat_id": wireID(in), "user_id": who.Local()}, &m)
		return m.Status == "creator" || m.Status == "administrator", err
	}
}
