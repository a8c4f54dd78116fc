package discord

import (
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"

	"mancalabot/bot/chat"
)

// permission is a set of Discord's permission bits.
type permission int64

const (
	viewChannel   permission = discordgo.PermissionViewChannel
	sendMessages  permission = discordgo.PermissionSendMessages
	attachFiles   permission = discordgo.PermissionAttachFiles
	sendInThreads permission = discordgo.PermissionSendMessagesInThreads
)

// permissionNames are as a server's settings show them.
var permissionNames = map[permission]string{
	viewChannel:   "View Channel",
	sendMessages:  "Send Messages",
	attachFiles:   "Attach Files",
	sendInThreads: "Send Messages in Threads",
}

func inviteLink(app string) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		app, viewChannel|sendMessages|attachFiles|sendInThreads)
}

// rights is what a channel's latest interaction said of the bot's standing there.
type rights struct {
	lacking permission
	thread  bool
}

// access remembers rights by channel, since Discord's refusals name no permission.
type access struct{ channels *lru.Cache[string, rights] }

func newAccess() *access { return &access{newCache[rights]()} }

// explain names the permission behind err, if one is.
func (a *access) explain(err error, channel string, file bool) error {
	code := codeOf(err)
	e, ok := errors.AsType[*chat.SendError](err)
	if !ok || code != codeMissingAccess && code != codeMissingPermission {
		return err
	}
	r, _ := a.channels.Get(channel)
	e.Permission = permissionNames[r.culprit(code, file)]
	return e
}

func (r rights) culprit(code int, file bool) permission {
	send := sendMessages
	if r.thread {
		send = sendInThreads
	}
	switch {
	case r.lacking&viewChannel != 0:
		return viewChannel
	case r.lacking&send != 0:
		return send
	case code == codeMissingAccess:
		return viewChannel
	case file:
		return attachFiles
	}
	return send
}
