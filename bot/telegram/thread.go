package telegram

import (
	"context"
	"strings"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"
	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/bot/chat"
)

const (
	// commentsPrefix starts the id of the thread under a channel's post. It is no
	// topic: a message gets there only as a reply to the post, or to a comment.
	commentsPrefix = "post:"

	linkTimeout = 3 * time.Second
	// linkLife is how long a group's new link to a channel can go unnoticed.
	linkLife      = 10 * time.Minute
	threadsCached = 4096
)

func commentsOn(post int64) chat.ThreadID { return chat.ThreadID(commentsPrefix + decimal(post)) }

// splitThread returns the topic or the channel's post that a thread stands for.
func splitThread(id chat.ThreadID) (topic string, post chat.MessageID) {
	if post, ok := strings.CutPrefix(string(id), commentsPrefix); ok {
		return "", chat.MessageID(post)
	}
	return string(id), ""
}

// threads finds an event's thread where its update does not say.
type threads struct {
	api *client
	now func() time.Time
	// posted has the threads of the bot's latest messages with buttons.
	posted *lru.Cache[messageKey, chat.ThreadID]
	links  *lru.Cache[chat.ID, channelLink]
}

type messageKey struct {
	in chat.ID
	id chat.MessageID
}

// channelLink says whether a group holds a channel's comments.
type channelLink struct {
	linked  bool
	expires time.Time
}

func newThreads(api *client, now func() time.Time) *threads {
	t := &threads{api: api, now: now}
	// These fail only for a size below 1.
	t.posted, _ = lru.New[messageKey, chat.ThreadID](threadsCached)
	t.links, _ = lru.New[chat.ID, channelLink](threadsCached)
	return t
}

func (t *threads) remember(at chat.Place, id chat.MessageID) {
	if at.Thread != "" {
		t.posted.Add(messageKey{at.Chat, id}, at.Thread)
	}
}

// of returns the thread of a job's event.
func (t *threads) of(ctx context.Context, j *job) chat.ThreadID {
	ev, m := j.event, j.Message
	if j.Press != nil {
		// An inaccessible message has only its chat and its id.
		if thread, ok := t.posted.Get(messageKey{ev.Chat, ev.Message}); ok {
			return thread
		}
		m = j.Press.Message
	}
	// A reply to a comment looks like any other reply to a reply.
	if m != nil && m.deepInReplies() && t.hasComments(ctx, ev.Chat) {
		return commentsOn(m.Thread)
	}
	return ev.Thread
}

// hasComments reports whether a group is a channel's discussion group. If Telegram
// does not say, the last answer stands.
func (t *threads) hasComments(ctx context.Context, group chat.ID) bool {
	link, _ := t.links.Get(group)
	if t.now().Before(link.expires) {
		return link.linked
	}
	ctx, cancel := context.WithTimeout(ctx, linkTimeout)
	defer cancel()
	var info struct {
		Channel int64 `json:"linked_chat_id"`
	}
	if t.api.call(ctx, "getChat", tgbotapi.Params{"chat_id": wireID(group)}, &info) == nil {
		link = channelLink{linked: info.Channel != 0, expires: t.now().Add(linkLife)}
		t.links.Add(group, link)
	}
	return link.linked
}
