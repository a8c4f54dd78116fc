package telegram

import (
	"context"
	"maps"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/bot/chat"
)

const (
	// upgradeWait leaves time for three polls.
	upgradeWait    = 2 * time.Second
	upgradesCached = 256
)

// upgrades recognises false joins: when a group becomes a supergroup, Telegram reports that the bot
// has joined it, either before or after it reports the move. Only the poller uses it.
type upgrades struct {
	// moved has the latest supergroups that were made from groups that the bot is in.
	moved *lru.Cache[chat.ID, struct{}]
	joins map[chat.ID]*join
}

// join is the bot's arrival in a supergroup, whose cause the chat's next update shows.
type join struct {
	explained latch
	byUpgrade latch
}

func newUpgrades() *upgrades {
	return &upgrades{moved: newCache[chat.ID, struct{}](upgradesCached), joins: map[chat.ID]*join{}}
}

// observe takes every job in order, and returns the join that it is, if any.
func (u *upgrades) observe(j *job) *join {
	maps.DeleteFunc(u.joins, func(_ chat.ID, waiting *join) bool { return waiting.explained.isSet() })
	switch ev := j.event; {
	case ev.Kind == chat.Moved:
		u.moved.Add(ev.MovedTo, struct{}{})
		u.explain(ev.MovedTo)
	case ev.Kind == chat.Left:
		u.explain(ev.Chat)
		u.moved.Remove(ev.Chat)
	case ev.Kind == chat.Joined && j.Membership.Chat.Type == "supergroup" && !j.released.isSet():
		arrival := &join{explained: newLatch(), byUpgrade: newLatch()}
		if u.joins[ev.Chat] = arrival; u.moved.Contains(ev.Chat) {
			u.explain(ev.Chat)
		}
		return arrival
	case j.Message != nil:
		u.explain(chatID(j.Message.Chat.ID))
	}
	return nil
}

func (u *upgrades) explain(in chat.ID) {
	if arrival := u.joins[in]; arrival != nil {
		if u.moved.Contains(in) {
			arrival.byUpgrade.set()
		}
		arrival.explained.set()
	}
}

// isUpgrade waits for the explanation. A real join has one at once, in the message
// that the bot was added, unless the group hides those.
func (j *join) isUpgrade(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, upgradeWait)
	defer cancel()
	j.explained.wait(ctx)
	j.explained.set()
	return j.byUpgrade.isSet()
}
