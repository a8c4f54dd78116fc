package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/backoff"
)

const (
	// maxThrottle is the longest that one step waits for its turn: a Telegram group's minute, and a little.
	maxThrottle = 70 * time.Second
	// deleteTries is how often a delete is made that gets no proper answer.
	deleteTries = 3

	reportAdvice = "Report this line to mancalabot's maintainers"
)

// errStopped is a call that was still waiting for its turn when the trial was interrupted.
var errStopped = &chat.SendError{Fault: chat.Throttled, Err: context.Canceled}

// trial sends, edits and deletes samples in one chat, one at a time.
type trial struct {
	Platform
	at      chat.Place
	timeout time.Duration
}

// run stops early if ctx ends, or at a failure that would only repeat.
func (t trial) run(ctx context.Context, samples []chat.Sample, report func(string, Finding)) {
	for i, s := range samples {
		f, goOn := t.try(ctx, s, i == 0)
		if f.verdict == passed {
			for _, feature := range t.Fallbacks(s) {
				f = Note(f.found+", without "+feature.Name, "")
			}
		}
		report(s.Name, f)
		if left := len(samples) - i - 1; left > 0 && (!goOn || ctx.Err() != nil) {
			report("messages", Note(fmt.Sprintf("%d of the %d kinds were not tried", left, len(samples)), ""))
			break
		}
	}
	for _, feature := range t.Fallbacks(samples...) {
		report(feature.Name, feature.Finding)
	}
}

// try reports on one sample, and whether the next is worth trying.
func (t trial) try(ctx context.Context, s chat.Sample, first bool) (f Finding, goOn bool) {
	fail := func(what string, e *chat.SendError) {
		found := fmt.Sprintf("%s (%v)", what, cmp.Or[error](e.Err, e))
		if f.verdict == failed {
			f.found += "; " + found
		} else {
			f = Fail(found, t.remedy(e))
		}
	}

	var id chat.MessageID
	t.Refusals() // drops those of the sample before
	e := t.call(ctx, func(ctx context.Context) (err error) {
		id, err = t.Send(ctx, t.at, s.Message)
		return err
	})
	if e == errStopped {
		return Note("not tried", ""), false
	}
	if e != nil {
		what := "not sent"
		if e.Fault == chat.Transient {
			what = "perhaps not sent; delete it by hand if it shows"
		}
		fail(what, e)
		// After one message has gone, a refusal is of this kind alone.
		return f, e.Fault == chat.Rejected || e.Fault == chat.Unreachable && !first
	}
	if refused := t.Refusals(); len(refused) > 0 {
		fail("refused, and sent "+plainerForm(s.Message), refused[0])
	}

	done, goOn := "sent and deleted", true
	if s.Edit != nil && f.verdict != failed {
		e := t.call(ctx, func(ctx context.Context) error { return t.Edit(ctx, t.at, id, *s.Edit) })
		switch refused := t.Refusals(); {
		case len(refused) > 0:
			fail("sent, but the edit was refused", refused[0])
		case e == nil:
			done = "sent, edited and deleted"
		case e != errStopped:
			fail("sent, but not edited", e)
			goOn = e.Fault != chat.Transient && e.Fault != chat.Throttled
		}
	}

	if e := t.remove(context.WithoutCancel(ctx), id); e != nil {
		fail(fmt.Sprintf("message %s was not deleted; delete it by hand", id), e)
		goOn = false
	}
	return cmp.Or(f, Pass(done)), goOn
}

// plainerForm says how a refused message went in the end.
func plainerForm(m chat.Message) string {
	if m.Image != nil {
		return "as text"
	}
	return "in a plainer form"
}

func (t trial) remedy(e *chat.SendError) string {
	if e.Fault == chat.Throttled {
		return fmt.Sprintf("Try again in %v, or in a quieter chat", e.RetryAfter.Round(time.Second))
	}
	return cmp.Or(t.Remedy(e), reportAdvice)
}

func (t trial) remove(ctx context.Context, id chat.MessageID) (e *chat.SendError) {
	for range deleteTries {
		e = t.call(ctx, func(ctx context.Context) error { return t.Delete(ctx, t.at, id) })
		if e == nil || e.Fault != chat.Transient {
			break
		}
	}
	return e
}

// call runs f when the platform's limits allow. The end of ctx stops a wait, but not
// a call under way, whose message could then not be deleted.
func (t trial) call(ctx context.Context, f func(context.Context) error) *chat.SendError {
	for waited := time.Duration(0); ; {
		limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), t.timeout)
		err := f(limited)
		cancel()
		if err == nil {
			return nil
		}
		e, ok := errors.AsType[*chat.SendError](err)
		if !ok {
			return &chat.SendError{Err: err}
		}
		wait := max(e.RetryAfter, 100*time.Millisecond)
		if waited += wait; e.Fault != chat.Throttled || waited > maxThrottle {
			return e
		}
		if !backoff.Sleep(ctx, wait) {
			return errStopped
		}
	}
}
