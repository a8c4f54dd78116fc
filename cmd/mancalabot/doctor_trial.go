package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mancalabot/bot/chat"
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
	doctor
	at      chat.Place
	timeout time.Duration
}

// run stops early if ctx ends, or at a failure that would only repeat.
func (t trial) run(ctx context.Context, samples []chat.Sample, say func(chat.Check)) {
	for i, s := range samples {
		check, goOn := t.try(ctx, s, i == 0)
		if check.Verdict == chat.Passed {
			for _, feature := range t.fallbacks(s) {
				check.Verdict, check.Found = chat.Noted, check.Found+", without "+feature.Name
			}
		}
		say(check)
		if left := len(samples) - i - 1; left > 0 && (!goOn || ctx.Err() != nil) {
			say(chat.Check{Name: "messages", Verdict: chat.Noted, Found: fmt.Sprintf("%d of the %d kinds were not tried", left, len(samples))})
			break
		}
	}
	for _, feature := range t.fallbacks(samples...) {
		say(feature)
	}
}

// fallbackReporter is a [doctor] whose adapter does without the newer features that a server refuses.
type fallbackReporter interface {
	Fallbacks(messages []chat.Message) []chat.Check
}

// fallbacks returns a note for each feature of the samples that has been given up.
func (t trial) fallbacks(samples ...chat.Sample) []chat.Check {
	reporter, ok := t.doctor.(fallbackReporter)
	if !ok {
		return nil
	}
	var messages []chat.Message
	for _, s := range samples {
		if messages = append(messages, s.Message); s.Edit != nil {
			messages = append(messages, *s.Edit)
		}
	}
	return reporter.Fallbacks(messages)
}

// try reports on one sample, and whether the next is worth trying.
func (t trial) try(ctx context.Context, s chat.Sample, first bool) (c chat.Check, goOn bool) {
	c = chat.Check{Name: s.Name}
	var found []string
	fail := func(what string, e *chat.SendError) {
		c.Verdict, c.Remedy = chat.Failed, cmp.Or(c.Remedy, t.remedy(e))
		found = append(found, fmt.Sprintf("%s (%v)", what, cmp.Or[error](e.Err, e)))
	}

	var id chat.MessageID
	t.Refusals() // drops those of the sample before
	e := t.call(ctx, func(ctx context.Context) (err error) {
		id, err = t.Send(ctx, t.at, s.Message)
		return err
	})
	if e == errStopped {
		return chat.Check{Name: s.Name, Verdict: chat.Noted, Found: "not tried"}, false
	}
	if e != nil {
		what := "not sent"
		if e.Fault == chat.Transient {
			what = "perhaps not sent; delete it by hand if it shows"
		}
		fail(what, e)
		c.Found = found[0]
		// After one message has gone, a refusal is of this kind alone.
		return c, e.Fault == chat.Rejected || e.Fault == chat.Unreachable && !first
	}
	if refused := t.Refusals(); len(refused) > 0 {
		fail("refused, and sent "+plainerForm(s.Message), refused[0])
	}

	done, goOn := "sent and deleted", true
	if s.Edit != nil && c.Verdict == chat.Passed {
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
	c.Found = cmp.Or(strings.Join(found, "; "), done)
	return c, goOn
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
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return errStopped
		}
	}
}
