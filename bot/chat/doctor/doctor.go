// Package doctor runs and reports the checks of "mancalabot doctor". Each adapter supplies its own, as a [Platform].
package doctor

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"mancalabot/bot/chat"
)

// Platform is an adapter's part in the checks. It receives no events and changes no setting,
// so it is safe beside a running bot. It is not for concurrent use.
type Platform interface {
	chat.Sender
	// Examine checks the token. If that is accepted, it also checks the settings and returns the bot's own id.
	Examine(ctx context.Context) (self chat.UserID, token Finding, settings []Check)
	// Refusals returns what was refused since the last call, even if it was then sent in a plainer form.
	Refusals() []*chat.SendError
	// Fallbacks returns a note for each newer feature of the samples that the adapter has given up.
	Fallbacks(samples ...chat.Sample) []Check
	// Remedy says what to do about a failed call, or nothing if it does not know.
	Remedy(e *chat.SendError) string
}

// Runner runs checks, prints each on a line, and counts them.
type Runner struct {
	Out io.Writer
	// Tokens are kept out of what is printed.
	Tokens []string
	// Timeout is how long a platform may take to answer.
	Timeout time.Duration
	// TrialChat, if set, is where the messages from Samples are tried.
	TrialChat chat.Place
	Samples   func(ctx context.Context, in chat.ID, called chat.UserID, now time.Time) ([]chat.Sample, error)

	checks, failed int
}

// Run checks one platform, and tries the samples if the trial chat is there.
func (r *Runner) Run(ctx context.Context, name chat.Platform, p Platform) {
	report := func(check string, f Finding) { r.Report(string(name)+" "+check, f) }
	limited, cancel := context.WithTimeout(ctx, r.Timeout)
	self, token, settings := p.Examine(limited)
	cancel()
	if ctx.Err() != nil {
		return
	}
	report("token", token)
	for _, c := range settings {
		report(c.Name, c.Finding)
	}
	if r.TrialChat.Chat.Platform() != name {
		return
	}
	if self == "" {
		report("messages", Note("not tried, since the token's check failed", ""))
		return
	}
	// The bot mentions itself, so that nobody is notified.
	samples, err := r.Samples(ctx, r.TrialChat.Chat, self, time.Now())
	if err != nil {
		report("messages", Fail(err.Error(), reportAdvice))
		return
	}
	trial{Platform: p, at: r.TrialChat, timeout: r.Timeout}.run(ctx, samples, report)
}

// Report prints and counts one check.
func (r *Runner) Report(name string, f Finding) {
	r.checks++
	if f.verdict == failed {
		r.failed++
	}
	text := strings.ReplaceAll(f.found, context.DeadlineExceeded.Error(), "no answer in time")
	if f.remedy != "" {
		text += ". " + f.remedy
	}
	// A line can quote a server, which may say anything.
	for _, token := range r.Tokens {
		if token != "" {
			text = strings.ReplaceAll(text, token, "[token]")
		}
	}
	text = strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
	fmt.Fprintf(r.Out, "%-4s  %-30s  %s\n", f.verdict, name, text)
}

// Err says how many checks have failed, if any has.
func (r *Runner) Err() error {
	if r.failed == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d checks failed", r.failed, r.checks)
}
