package outbox

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/chat"
)

var seeds = flag.Int("seeds", 5, "how many seeded loads to put on the scheduler")

const (
	overallGap = 100 * time.Millisecond
	chatGap    = 3 * time.Second
)

// pacedPlatform takes a call every overallGap, and one in each chat every chatGap.
// A message's text says whose it is.
type pacedPlatform struct {
	chat.Sender // only Send is called
	t           *testing.T
	// received is called with each message, outside the lock.
	received func(who string)

	mu       sync.Mutex
	last     time.Time
	lastCall map[chat.ID]time.Time
}

func (p *pacedPlatform) CallInterval() time.Duration { return overallGap }

func (p *pacedPlatform) ChatWait(in chat.ID, n int) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(0, time.Until(p.lastCall[in].Add(chatGap))) + time.Duration(n-1)*chatGap
}

func (p *pacedPlatform) Send(_ context.Context, to chat.Place, m chat.Message) (chat.MessageID, error) {
	p.mu.Lock()
	now := time.Now()
	if now.Sub(p.last) < overallGap || now.Sub(p.lastCall[to.Chat]) < chatGap {
		p.t.Errorf("a call to %s breaks a limit", to.Chat)
	}
	p.last, p.lastCall[to.Chat] = now, now
	p.mu.Unlock()
	p.received(m.Text.String())
	return "1", nil
}

// crowd is people who each ask, wait for the answer, and perhaps ask again.
type crowd struct {
	*Outbox
	ctx     context.Context
	askers  sync.WaitGroup
	mu      sync.Mutex
	answers map[string]chan struct{}
	waits   map[string][]time.Duration
}

func withCrowd(t *testing.T, test func(*crowd, *rand.Rand)) {
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := &crowd{ctx: t.Context(), answers: map[string]chan struct{}{}, waits: map[string][]time.Duration{}}
				platform := &pacedPlatform{t: t, lastCall: map[chat.ID]time.Time{}, received: func(who string) {
					c.mu.Lock()
					defer c.mu.Unlock()
					close(c.answers[who])
				}}
				c.Outbox = startOutbox(t, platform)
				t.Cleanup(c.askers.Wait)
				test(c, rand.New(rand.NewPCG(seed, 0)))
			})
		})
	}
}

// ask returns how long one answer took, unless the test ends first.
func (c *crowd) ask(in chat.ID, who string, class Class) time.Duration {
	answer, asked := make(chan struct{}), time.Now()
	c.mu.Lock()
	c.answers[who] = answer
	c.mu.Unlock()
	c.Post(Reply{To: chat.Place{Chat: in}, For: chat.UserID(who), Class: class, Message: chat.Message{Text: chat.Text{{Text: who}}}})
	select {
	case <-answer:
	case <-c.ctx.Done():
	case <-time.After(time.Hour):
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waits[who] = append(c.waits[who], time.Since(asked))
	return time.Since(asked)
}

// keepAsking has somebody ask again so long after each answer.
func (c *crowd) keepAsking(in chat.ID, who string, class Class, pause time.Duration) {
	c.askers.Go(func() {
		for c.ctx.Err() == nil {
			c.ask(in, who, class)
			// Timers that are due at once can crash the race detector in a bubble (golang/go#78156).
			if pause > 0 {
				<-time.After(pause)
			}
		}
	})
}

// answered returns how many answers each of the first n with a prefix has had.
func (c *crowd) answered(prefix string, n int) (counts []int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range n {
		counts = append(counts, len(c.waits[fmt.Sprint(prefix, i)]))
	}
	return counts
}

func upTo(random *rand.Rand, d time.Duration) time.Duration {
	return time.Duration(random.Int64N(int64(d)))
}

func TestABusyChatIsSharedFairlyAndANewcomerGoesFirst(t *testing.T) {
	withCrowd(t, func(c *crowd, random *rand.Rand) {
		regulars := 3 + random.IntN(8)
		for i := range regulars {
			c.keepAsking(club, fmt.Sprint("regular", i), Live, upTo(random, 2*time.Second))
		}
		c.keepAsking(club, "reminder0", Background, 0)
		<-time.After(time.Minute)
		for i := range 10 {
			<-time.After(30*time.Second + upTo(random, 30*time.Second))
			// The call under way, and one for a class that would otherwise starve.
			if wait := c.ask(club, fmt.Sprint("newcomer", i), Live); wait > 2*chatGap {
				t.Errorf("a newcomer waited %v", wait)
			}
		}
		if counts := c.answered("regular", regulars); slices.Max(counts)-slices.Min(counts) > 2 {
			t.Errorf("the regulars had %v answers", counts)
		}
		if got := c.answered("reminder", 1)[0]; got < 5 {
			t.Errorf("%d reminders went out", got)
		}
	})
}

func TestALivePressPassesAnyBacklog(t *testing.T) {
	withCrowd(t, func(c *crowd, random *rand.Rand) {
		for i := range 300 {
			c.keepAsking(chat.Telegram.Chat(fmt.Sprint(i)), fmt.Sprint("other", i), Call+Class(random.IntN(3)), 0)
		}
		for range 10 {
			<-time.After(chatGap + upTo(random, time.Second))
			if wait := c.ask(club, "presser", Live); wait > 2*overallGap {
				t.Errorf("a press waited %v", wait)
			}
		}
	})
}

func TestChatsTakeTurnsAndNoClassStarves(t *testing.T) {
	const length = 2 * time.Minute
	withCrowd(t, func(c *crowd, random *rand.Rand) {
		chats := 60 + random.IntN(60)
		for i := range chats {
			c.keepAsking(chat.Telegram.Chat(fmt.Sprint("live", i)), fmt.Sprint("live", i), Live, upTo(random, time.Second))
		}
		for class := Call; class < classCount; class++ {
			c.keepAsking(chat.Telegram.Chat(fmt.Sprint(class)), fmt.Sprint("slow", class-1), class, 0)
		}
		<-time.After(length)
		live, slow, total := c.answered("live", chats), c.answered("slow", int(classCount-1)), 0
		if slices.Max(live)-slices.Min(live) > 2 {
			t.Errorf("the chats had %v answers", live)
		}
		if slices.Min(slow) < 15 {
			t.Errorf("the lower classes had %v answers", slow)
		}
		for _, n := range slices.Concat(live, slow) {
			total += n
		}
		if allowance := int(length / overallGap); total < allowance*99/100 {
			t.Errorf("%d of %d calls were used", total, allowance)
		}
	})
}

func TestAskingAgainInAChatThatIsWaitingGetsOneAnswer(t *testing.T) {
	bubble(t, failing(1, &chat.SendError{Fault: chat.Throttled, RetryAfter: 40 * time.Second}), func(r *rig) {
		for range 40 {
			r.Post(Reply{To: chat.Place{Chat: club}, For: "spammer", Message: chat.Message{Text: chat.Text{{Text: "help"}}}})
			r.pass(time.Millisecond)
		}
		r.pass(time.Hour)
		r.wantCalls(club, 0, 40)
	})
}

func TestSlowWorkHoldsUpNothingInItsChat(t *testing.T) {
	bubble(t, failing(0, nil), func(r *rig) {
		r.Post(Reply{To: chat.Place{Chat: club}, Finish: func(_ context.Context, m chat.Message) chat.Message {
			<-time.After(20 * time.Second)
			m.Text = make(chat.Text, 1)
			return m
		}})
		r.pass(time.Second)
		r.queue(club)
		r.pass(time.Hour)
		r.wantCalls(club, 1, 20)
	})
}

func TestABoardWhoseTopicStaysClosedIsTriedEverLessOften(t *testing.T) {
	bubble(t, failing(100, &chat.SendError{Fault: chat.NoThread}), func(r *rig) {
		r.queue(club)
		for range 20 {
			r.pass(time.Second)
			r.NoteEvent(club)
		}
		r.pass(time.Hour)
		r.wantCalls(club, 0, 1, 3, 7, 15, 31)
	})
}
