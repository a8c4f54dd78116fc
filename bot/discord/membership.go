package discord

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"mancalabot/bot/chat"
)

// A server can install the app's commands without its bot. Interactions from there
// are not documented to differ, so Discord is asked about each server.
const (
	// membershipTimeout leaves most of an interaction's time for its answer.
	membershipTimeout = time.Second
	// recheckAbsence is how soon the bot notices that it has been added.
	recheckAbsence = time.Minute
)

// membership is what Discord last said of the bot and a server.
type membership struct {
	absent bool
	asked  time.Time
}

type serverMember struct{ guild, user string }

// knownAbsent reports whether the bot was missing from the guild when Discord was last asked.
func (a *Adapter) knownAbsent(guild string) bool {
	m, _ := a.servers.Get(guild)
	return m.absent
}

// checkMembership finds out whether the bot is in the interaction's server, unless that
// is known. If Discord does not say, the last answer stands, and at first that is yes.
func (a *Adapter) checkMembership(ctx context.Context, in *interaction) {
	if in.GuildID == "" || in.userInstallOnly() {
		return
	}
	now := a.rest.clock.now()
	if m, known := a.servers.Get(in.GuildID); !known || m.absent && now.Sub(m.asked) >= recheckAbsence {
		ctx, cancel := context.WithTimeout(ctx, membershipTimeout)
		defer cancel()
		err := a.rest.do(ctx, request{method: http.MethodGet, path: "guilds/" + url.PathEscape(in.GuildID), bucket: bucketID("guild " + in.GuildID)}, nil)
		if absent := codeOf(err) == codeUnknownGuild || codeOf(err) == codeMissingAccess; absent || err == nil {
			a.servers.Add(in.GuildID, membership{absent, now})
		}
	}
	if absent := a.knownAbsent(in.GuildID); in.botAbsent.Swap(absent) != absent {
		a.access.record(in.chat(), in.rights())
	}
}

// offerInvite shows each person in a server that lacks the bot, once, the link that adds it.
func (r *reply) offerInvite(ctx context.Context) error {
	if !r.in.botAbsent.Load() {
		return nil
	}
	who := serverMember{r.in.GuildID, r.in.Member.User.ID}
	if told, _ := r.toldNotAdded.ContainsOrAdd(who, struct{}{}); told {
		return nil
	}
	text := append(r.apology(r.apologies.NotAdded), chat.Span{Text: " "}, chat.Span{Kind: chat.Link, Text: inviteLink(r.self.app)})
	_, ok, err := r.sendByToken(ctx, chat.Message{Text: text, Private: true})
	if !ok || err != nil {
		r.toldNotAdded.Remove(who)
	}
	return err
}
