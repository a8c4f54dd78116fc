package telegram

import (
	"context"
	"sync"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"mancalabot/bot/chat"
)

const (
	liveWorkers   = 64
	lateWorkers   = 16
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

// answerer sends answers in the background. Those to late events have their own
// queue and fewer workers, so that a live one never waits behind them.
type answerer struct {
	*Adapter
	live, late chan queryAnswer
	workers    sync.WaitGroup
}

func (a *Adapter) startAnswerer(ctx context.Context) *answerer {
	r := &answerer{Adapter: a, live: make(chan queryAnswer, answerBacklog), late: make(chan queryAnswer, answerBacklog)}
	for range liveWorkers {
		r.workers.Go(func() { a.sendAnswers(ctx, r.live) })
	}
	for range lateWorkers {
		r.workers.Go(func() { a.sendAnswers(ctx, r.late) })
	}
	return r
}

// stop returns once all that is queued has been tried.
func (r *answerer) stop() {
	close(r.live)
	close(r.late)
	r.workers.Wait()
}

// queue takes the answer to j, if it is of a kind that needs one. It never blocks.
func (r *answerer) queue(j *job, reply chat.Answer) {
	u, answers := j.update, r.live
	if j.event.Late {
		answers = r.late
	}
	ans := queryAnswer{deadline: time.Now().Add(answerWindow)}
	switch {
	case u.Press != nil && u.Press.ID != "":
		ans.method, ans.params = "answerCallbackQuery", u.Press.toast(reply.Notice.String())
	case u.Query != nil && u.Query.ID != "":
		ans.method, ans.params = "answerInlineQuery", u.Query.results(reply.Cards, r.formatter(guestID("")))
	default:
		return
	}
	select {
	case answers <- ans:
	default:
		r.log.Warn("too many answers are waiting: one is dropped", "method", ans.method)
	}
}

// toast returns the parameters that stop the button's spinner, and show a notice if any.
func (q *press) toast(notice string) tgbotapi.Params {
	params := tgbotapi.Params{"callback_query_id": q.ID}
	params.AddNonEmpty("text", chat.Cut(notice, maxNotice))
	params.AddBool("show_alert", chat.UTF16Len(notice) > maxToast)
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
