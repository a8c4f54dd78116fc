package telegram

import (
	"context"
	"strings"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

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

type messageKey struct {
	in chat.ID
	id chat.MessageID
}

// threadOf returns the thread of a job's event, even where its update does not say.
func (a *Adapter) threadOf(ctx context.Context, j *job) chat.ThreadID {
	ev, m := j.event, j.Message
	if j.Press != nil {
		// An inaccessible message has only its chat and its id.
		if thread, ok := a.threads.Get(messageKey{ev.Chat, ev.Message}); ok {
			return thread
		}
		m = j.Press.Message
	}
	// A reply to a comment looks like any other reply to a reply.
	if m != nil && m.deepInReplies() && a.hasComments(ctx, ev.Chat) {
		return commentsOn(m.Thread)
	}
	return ev.Thread
}

// hasComments reports whether a group is a channel's discussion group. If Telegram
// does not say, the last answer stands.
func (a *Adapter) hasComments(ctx context.Context, group chat.ID) bool {
	link, _ := a.discussion.Get(group)
	if a.now().Before(link.expires) {
		return link.yes
	}
	ctx, cancel := context.WithTimeout(ctx, linkTimeout)
	defer cancel()
	var info struct {
		Channel int64 `json:"linked_chat_id"`
	}
	if a.api.call(ctx, "getChat", tgbotapi.Params{"chat_id": wireID(group)}, &info) == nil {
		link = cachedAnswer{yes: info.Channel != 0, expires: a.now().Add(linkLife)}
		a.discussion.Add(group, link)
	}
	return link.yes
}
