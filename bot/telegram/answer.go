package telegram

import (
	"context"
	"encoding/json"
	"strconv"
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
		ans.method, ans.params = "answerCallbackQuery", u.Press.toast(reply)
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
func (q *press) toast(reply chat.Answer) tgbotapi.Params {
	notice := reply.Notice.String()
	params := tgbotapi.Params{"callback_query_id": q.ID}
	params.AddNonEmpty("text", chat.Cut(notice, chat.MaxNotice))
	params.AddBool("show_alert", reply.Dialog || chat.UTF16Len(notice) > maxToast)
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

const maxCards = 50

// article is the Bot API's InlineQueryResultArticle.
type article struct {
	Type        string `json:"type"`
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	Content     struct {
		Text      string          `json:"message_text"`
		ParseMode string          `json:"parse_mode"`
		Preview   json.RawMessage `json:"link_preview_options"`
	} `json:"input_message_content"`
	Keyboard keyboard `json:"reply_markup"`
}

// results returns the parameters that answer q with cards.
func (q *query) results(cards []chat.InlineResult, f formatter) tgbotapi.Params {
	// One refused card would lose them all, and the asker does not wait for a second try.
	f.without = allFeatures
	articles := make([]article, min(len(cards), maxCards))
	for i, card := range cards[:len(articles)] {
		a := article{
			Type: "article", ID: strconv.Itoa(i), Title: card.Title, Description: card.Description,
			Keyboard: f.keyboard(card.Message),
		}
		a.Content.Text, a.Content.ParseMode, a.Content.Preview = f.html(card.Message.Text, maxText), tgbotapi.ModeHTML, json.RawMessage(noPreview)
		articles[i] = a
	}
	// Cards may be in the asker's language, so Telegram must not cache them for others.
	return tgbotapi.Params{"inline_query_id": q.ID, "results": encode(articles), "is_personal": "true"}
}
