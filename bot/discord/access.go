package discord

import (
	"errors"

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

	// Any of these makes a member an admin of the chat.
	managing permission = discordgo.PermissionAdministrator | discordgo.PermissionManageServer | discordgo.PermissionManageChannels
)

// permissionNames are as a server's settings show them.
var permissionNames = map[permission]string{
	viewChannel:   "View Channel",
	sendMessages:  "Send Messages",
	attachFiles:   "Attach Files",
	sendInThreads: "Send Messages in Threads",
}

// rights is what a channel's latest interaction said of the bot's standing there.
type rights struct {
	lacking permission
	thread  bool
	guest   bool
}

// access remembers rights by chat, since Discord's refusals name no permission.
type access struct{ chats *lru.Cache[string, rights] }

func newAccess() *access { return &access{newCache[rights]()} }

func (a *access) learn(id chat.ID, r rights) { a.chats.Add(id.Local(), r) }

func (a *access) in(id chat.ID) rights {
	r, _ := a.chats.Get(id.Local())
	return r
}

// explain names the permission behind err, if one is.
func (a *access) explain(err error, id chat.ID, file bool) error {
	code := codeOf(err)
	e, ok := errors.AsType[*chat.SendError](err)
	if !ok || code != codeMissingAccess && code != codeMissingPermission {
		return err
	}
	_, direct := id.DirectWith()
	r, known := a.chats.Get(id.Local())
	// An unknown chat that shuts the bot out may be one where it is a guest.
	if !direct && !r.guest && (known || code == codeMissingPermission) {
		e.Permission = permissionNames[r.culprit(code, file)]
	}
	return e
}

// pictured writes m, and leaves its picture out where that is what Discord would refuse.
func (a *access) pictured(id chat.ID, m chat.Message, write func(chat.Message) error) error {
	if m.Image != nil && a.in(id).lacking&attachFiles == 0 {
		if err := write(m); !mayBeThePicture(err) {
			return a.explain(err, id, m.File != nil)
		}
	}
	m.Image = nil
	return a.explain(write(m), id, m.File != nil)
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
