package telegram

import (
	"context"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

const (
	answerWorkers = 64
	answerBacklog = 4096
	// answerWindow is about how long Telegram waits for an answer to a press.
	answerWindow = 15 * time.Second

	maxNotice = 200
	// maxToast is about what can be read before a toast fades.
	maxToast = 90
)

// answer stops the spinner on a pressed button.
type answer struct {
	query    string
	notice   string
	deadline time.Time
}

// acknowledge queues the answer to q, if there is a q. It never blocks.
func (p *poller) acknowledge(q *press, notice chat.Text) {
	if q == nil || q.ID == "" {
		return
	}
	select {
	case p.answers <- answer{q.ID, notice.String(), time.Now().Add(answerWindow)}:
	default:
		p.log.Warn("too many presses are waiting: one goes unanswered")
	}
}

func (a *Adapter) answerPresses(ctx context.Context, answers <-chan answer) {
	for ans := range answers {
		params := tgbotapi.Params{"callback_query_id": ans.query}
		params.AddNonEmpty("text", cut(ans.notice, maxNotice))
		params.AddBool("show_alert", units(ans.notice) > maxToast)
		err := a.insist(ctx, ans.deadline, "answerCallbackQuery", params)
		if err != nil && !says(err, "query is too old") {
			a.log.Warn("cannot answer a press", "err", err)
		}
	}
}
