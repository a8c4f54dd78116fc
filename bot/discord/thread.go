package discord

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

const (
	maxThreadName = 100
	// threadIdleMinutes outlasts a tournament's usual clocks, since an archived thread takes no commands.
	threadIdleMinutes = 3 * 24 * 60
)

var (
	_ chat.ThreadStarter = (*Adapter)(nil)

	errNoThreads = errors.New("the bot may not start a thread in the chat, or not write in one")
)

// StartThread implements [chat.ThreadStarter]. It makes no call that is known to be
// refused: too many refusals get the bot's address banned.
func (a *Adapter) StartThread(ctx context.Context, in chat.ID, name string) (chat.ID, chat.MessageID, error) {
	if !a.access.mayStartThread(in) {
		return "", "", &chat.SendError{Fault: chat.Unreachable, Err: errNoThreads}
	}
	path := "channels/" + url.PathEscape(in.Local()) + "/threads"
	body := discordgo.ThreadStart{Name: chat.Cut(name, maxThreadName), Type: discordgo.ChannelTypeGuildPublicThread, AutoArchiveDuration: threadIdleMinutes}
	var started resource
	err := a.rest.do(ctx, request{method: http.MethodPost, path: path, body: body, bucket: bucketID(path)}, &started)
	if isFault(err, chat.Unreachable) || codeOf(err) == codeWrongChannelType {
		a.access.refusedThreads.Add(in, struct{}{})
	}
	if err := started.check("thread", err); err != nil {
		return "", "", err
	}
	// Discord's "started a thread" message has the thread's own id. That is undocumented: if it is wrong, the notices stay.
	return chat.Discord.Chat(started.ID), chat.MessageID(started.ID), nil
}

// AddToThread implements [chat.ThreadStarter].
func (a *Adapter) AddToThread(ctx context.Context, thread chat.ID, who chat.UserID) error {
	members := "channels/" + url.PathEscape(thread.Local()) + "/thread-members"
	return a.rest.do(ctx, request{method: http.MethodPut, path: members + "/" + url.PathEscape(who.Local()), bucket: bucketID(members)}, nil)
}

func (a *access) mayStartThread(in chat.ID) bool {
	if _, direct := in.DirectWith(); direct || a.refusedThreads.Contains(in) {
		return false
	}
	r, known := a.chats.Get(in)
	return !known || r.allowThreads()
}

func (r rights) allowThreads() bool {
	return r.textChannel && !r.guest && r.lacking&(viewChannel|createThreads|sendInThreads) == 0
}
