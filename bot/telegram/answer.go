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
	// answerWindow is about how long Telegram waits for an answer.
	answerWindow = 15 * time.Second

	maxNotice = 200
	// maxToast is about what can be read before a toast fades.
	maxToast = 90
)

// queryAnswer is a call that responds to a press or an inline query.
type queryAnswer struct {
	method   string
	params   tgbotapi.Params
	deadline time.Time
}

// acknowledge queues the answer to u, if it is of a kind that needs one. It never blocks.
func (p *poller) acknowledge(u update, reply chat.Answer) {
	ans := queryAnswer{deadline: time.Now().Add(answerWindow)}
	switch {
	case u.Press != nil && u.Press.ID != "":
		ans.method, ans.params = "answerCallbackQuery", u.Press.toast(reply.Notice.String())
	case u.Query != nil && u.Query.ID != "":
		ans.method, ans.params = "answerInlineQuery", u.Query.results(reply.Cards, p.formatter(guestID("")))
	default:
		return
	}
	select {
	case p.answers <- ans:
	default:
		p.log.Warn("too many answers are waiting: one is dropped", "method", ans.method)
	}
}

// toast returns the parameters that stop the button's spinner, and show a notice if any.
func (q *press) toast(notice string) tgbotapi.Params {
	params := tgbotapi.Params{"callback_query_id": q.ID}
	params.AddNonEmpty("text", chat.Cut(notice, maxNotice))
	params.AddBool("show_alert", chat.Units(notice) > maxToast)
	return params
}

func (a *Adapter) sendAnswers(ctx context.Context, answers <-chan queryAnswer) {
	for ans := range answers {
		err := a.callWithRetry(ctx, ans.deadline, ans.method, ans.params)
		if err != nil && !errorContains(err, "query is too old") {
			a.log.Warn("cannot answer a press or an inline query", "err", err)
		}
	}
}
