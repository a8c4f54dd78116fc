package fakediscord

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

// newLimitedClient has a clock that moves only with Advance.
func newLimitedClient(t *testing.T) client {
	p, now := newClient(t), time.Now()
	p.SetClock(func() time.Time { return now })
	p.EnforceLimits()
	return p
}

// post makes a call, and checks what its reply says of the limits.
func (p client) post(path, body, want string) {
	p.t.Helper()
	if got := p.limitsAfter(path, body); got != want {
		p.t.Errorf("POST %s: got %q, want %q", path, got, want)
	}
}

func (p client) limitsAfter(path, body string) string {
	p.t.Helper()
	req, _ := http.NewRequestWithContext(p.t.Context(), http.MethodPost, p.URL+"/api/v9"+path, strings.NewReader(body))
	req.Header = http.Header{"Authorization": {"Bot " + Token}, "Content-Type": {"application/json"}}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		p.t.Fatal(err)
	}
	defer resp.Body.Close()
	header := func(name string) string { return resp.Header.Get("X-RateLimit-" + name) }
	switch resp.StatusCode {
	case http.StatusOK:
		return fmt.Sprintf("%s of %s for %s", header("Remaining"), header("Limit"), header("Reset-After"))
	case http.StatusTooManyRequests:
		var reply struct {
			RetryAfter float64 `json:"retry_after"`
			Global     bool
		}
		_ = json.NewDecoder(resp.Body).Decode(&reply)
		return fmt.Sprintf("429 %s, wait %v, global %v", header("Scope"), reply.RetryAfter, reply.Global)
	}
	return resp.Status
}

const hello = `{"content":"hello"}`

func messagesIn(c *Channel) string { return "/channels/" + c.ID + "/messages" }

func TestEachChannelHasABucket(t *testing.T) {
	p := newLimitedClient(t)
	busy := p.Channel()
	for left := 4; left >= 0; left-- {
		p.post(messagesIn(busy), hello, fmt.Sprint(left, " of 5 for 5.000"))
	}
	p.Advance(3500 * time.Millisecond)
	p.post(messagesIn(busy), hello, "429 user, wait 1.5, global false")
	p.post(messagesIn(p.Channel()), hello, "4 of 5 for 5.000")
	p.Advance(1500 * time.Millisecond)
	p.post(messagesIn(busy), hello, "4 of 5 for 5.000")
	if calls := p.Calls(); !calls[6].OverLimit || len(busy.Messages()) != 6 {
		t.Errorf("%d messages after the calls %v", len(busy.Messages()), calls)
	}
}

func TestOpeningDMsSharesOneBucket(t *testing.T) {
	p := newLimitedClient(t)
	open := func(n int) string { return `{"recipient_id":"` + p.User(fmt.Sprint("user", n)).ID + `"}` }
	for n := range 5 {
		p.post("/users/@me/channels", open(n), fmt.Sprint(4-n, " of 5 for 1.000"))
	}
	p.post("/users/@me/channels", open(5), "429 user, wait 1, global false")
}

func TestGlobalLimit(t *testing.T) {
	p := newLimitedClient(t)
	for range GlobalLimit {
		p.post(messagesIn(p.Channel()), hello, "4 of 5 for 5.000")
		p.Advance(10 * time.Millisecond)
	}
	p.post(messagesIn(p.Channel()), hello, "429 global, wait 0.5, global true")
	p.Advance(500 * time.Millisecond)
	p.post(messagesIn(p.Channel()), hello, "4 of 5 for 5.000")
	p.post(messagesIn(p.Channel()), hello, "429 global, wait 0.01, global true")
}

func TestCallDuringAWaitIsRefusedAndMarked(t *testing.T) {
	p := newLimitedClient(t)
	path := messagesIn(p.Channel())
	p.Fail(Failure{Status: http.StatusTooManyRequests, Shared: true, RetryAfter: 2 * time.Second})
	p.post(path, hello, "429 shared, wait 2, global false")
	p.Advance(time.Second)
	p.post(path, hello, "429 shared, wait 1, global false")
	if calls := p.Calls(); calls[1].Early || !calls[2].Early {
		t.Errorf("only the last call was early: %v", calls)
	}
}

func TestTroubleFollowsItsSeedAndStaysInItsChannel(t *testing.T) {
	replies := func(seed uint64) (got []string) {
		p := newLimitedClient(t)
		bad := p.Channel()
		p.SetTrouble(Trouble{Seed: seed, In: bad, Limited: 0.3, Failed: 0.3})
		for range 10 {
			got = append(got, p.limitsAfter(messagesIn(bad), hello))
			p.post(messagesIn(p.Channel()), hello, "4 of 5 for 5.000")
			p.Advance(time.Minute)
		}
		return got
	}
	if first := replies(1); !slices.Equal(first, replies(1)) || slices.Equal(first, replies(2)) {
		t.Errorf("the seed does not decide: %q", first)
	}
}
