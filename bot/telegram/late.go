package telegram

import (
	"context"
	"slices"
	"time"
)

const (
	// lateAfter is how long somebody is taken to watch for an answer.
	lateAfter = answerWindow
	// maxBatch is the most updates that a poll returns.
	maxBatch = 100
	// liveTail is how many updates at the end of a backlog may have only just been made.
	liveTail     = 10
	countTimeout = time.Second
)

// backlog is the number of updates, not yet seen, that waited through an outage.
type backlog int

// measureBacklog asks how many updates are waiting. Without an answer, none counts as old.
func (a *Adapter) measureBacklog(ctx context.Context) backlog {
	ctx, cancel := context.WithTimeout(ctx, countTimeout)
	defer cancel()
	var info struct {
		Pending int `json:"pending_update_count"`
	}
	if err := a.api.call(ctx, "getWebhookInfo", nil, &info); err != nil {
		a.log.Debug("cannot count the waiting updates", "err", err)
	}
	return backlog(max(0, info.Pending-liveTail))
}

// markLate sets [chat.Event.Late] in jobs, which are the next to arrive. A press has no
// date. It is late if it comes before a late message, or in the backlog and after no live one.
func (b *backlog) markLate(jobs []*job, now time.Time) {
	for _, j := range jobs {
		if date := j.date(); date == 0 {
			j.event.Late = *b > 0
		} else if j.event.Late = now.Sub(time.Unix(date, 0)) > lateAfter; !j.event.Late {
			*b = 0
		}
		*b = max(0, *b-1)
	}
	beforeLate := false
	for _, j := range slices.Backward(jobs) {
		beforeLate = beforeLate || j.event.Late
		j.event.Late = beforeLate
	}
}

// date returns the Unix time of u, or 0 if it has none.
func (u *update) date() int64 {
	switch {
	case u.Message != nil:
		return u.Message.Date
	case u.Membership != nil:
		return u.Membership.Date
	}
	return 0
}
