package telegram

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"mancalabot/bot/chat"
)

const (
	// adminTimeout leaves time to answer a press.
	adminTimeout = 3 * time.Second
	// adminLife is how long a promotion or a demotion can go unnoticed.
	adminLife    = 15 * time.Second
	adminCalls   = 32
	adminsCached = 1024
)

var errAbandoned = errors.New("the bot is stopping")

// admins finds out who manages a group.
type admins struct {
	*Adapter
	inFlight singleflight.Group
	calls    *semaphore.Weighted
	known    *lru.Cache[groupMember, cachedAnswer]

	mu sync.Mutex
	// waiting has the last job to have waited for a check, in each recent chat.
	waiting *lru.Cache[chat.ID, *job]
}

type groupMember struct {
	in  chat.ID
	who chat.UserID
}

func newAdmins(a *Adapter) *admins {
	return &admins{
		Adapter: a, calls: semaphore.NewWeighted(adminCalls),
		known: newCache[groupMember, cachedAnswer](adminsCached), waiting: newCache[chat.ID, *job](adminsCached),
	}
}

// check returns the [chat.Event.IsAdmin] of a job's event. If that has to wait, it
// releases the job, which has changed nothing yet. The jobs that wait in one chat go
// on in order, so that the later of two changes is the one that holds.
func (a *admins) check(j *job) func(context.Context) (bool, error) {
	sender := j.sender()
	if !isGroup(sender.in) {
		return chat.EveryoneIsAdmin
	}
	join := sync.OnceValue(func() *job { return a.join(j) })
	return func(ctx context.Context) (admin bool, err error) {
		earlier := join()
		cached, _ := a.known.Peek(sender)
		admin, known := cached.yes, a.now().Before(cached.expires)
		if sender.who == "" {
			admin, known = j.Message.sentAsGroup(), true
		}
		if !known || earlier != nil {
			j.released.set()
		}
		if !known {
			admin, err = a.ask(ctx, sender)
		}
		if earlier != nil && !earlier.reaches(earlier.stored) {
			return false, errAbandoned
		}
		return admin, err
	}
}

// join puts j last among its chat's checks, and returns the one before it unless that is stored.
func (a *admins) join(j *job) *job {
	a.mu.Lock()
	defer a.mu.Unlock()
	earlier, ok := a.waiting.Peek(j.event.Chat)
	a.waiting.Add(j.event.Chat, j)
	if !ok || earlier.stored.isSet() {
		return nil
	}
	return earlier
}

// ask calls Telegram, unless the same question is already on its way.
func (a *admins) ask(ctx context.Context, m groupMember) (bool, error) {
	admin, err, _ := a.inFlight.Do(string(m.in)+" "+string(m.who), func() (any, error) {
		ctx, cancel := context.WithTimeout(ctx, adminTimeout)
		defer cancel()
		if err := a.calls.Acquire(ctx, 1); err != nil {
			return false, err
		}
		defer a.calls.Release(1)
		admin, err := a.lookUp(ctx, m)
		if err != nil {
			return false, err
		}
		a.known.Add(m, cachedAnswer{yes: admin, expires: a.now().Add(adminLife)})
		return admin, nil
	})
	return admin == true, err
}

// lookUp asks about the member or, in a group that hides its members, for its admins.
func (a *admins) lookUp(ctx context.Context, m groupMember) (bool, error) {
	var found member
	err := a.api.call(ctx, "getChatMember", tgbotapi.Params{"chat_id": wireID(m.in), "user_id": m.who.Local()}, &found)
	if !errorContains(err, "chat_admin_required", "member list is inaccessible") {
		return found.admin(), err
	}
	var all []member
	if err = a.api.call(ctx, "getChatAdministrators", tgbotapi.Params{"chat_id": wireID(m.in)}, &all); err != nil && !retryable(err) {
		return false, chat.ErrAdminsHidden
	}
	return slices.ContainsFunc(all, func(admin member) bool { return decimal(admin.User.ID) == m.who.Local() }), err
}

// sentAsGroup reports whether m speaks as the group itself, which only admins can.
// Anybody can speak as their channel.
func (m *message) sentAsGroup() bool {
	return m != nil && m.SenderChat != nil && m.SenderChat.ID == m.Chat.ID
}
