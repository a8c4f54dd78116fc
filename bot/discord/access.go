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
	createThreads permission = discordgo.PermissionCreatePublicThreads

	// Any of these makes a member an admin of the chat.
	adminPermissions permission = discordgo.PermissionAdministrator | discordgo.PermissionManageServer | discordgo.PermissionManageChannels
)

// neededPermissions are all that the bot uses.
var neededPermissions = []permission{viewChannel, sendMessages, sendInThreads, attachFiles, createThreads}

// permissionNames are as a server's settings show them.
var permissionNames = map[permission]string{
	viewChannel:   "View Channel",
	sendMessages:  "Send Messages",
	attachFiles:   "Attach Files",
	sendInThreads: "Send Messages in Threads",
	createThreads: "Create Public Threads",
}

// rights is what the bot may do in a channel, according to the latest interaction there.
type rights struct {
	guild   string
	lacking permission
	thread  bool
	guest   bool
	// textChannel is set in the one kind of channel that the bot starts threads in.
	textChannel bool
}

// access remembers rights by chat, since Discord's refusals name no permission.
type access struct {
	chats *lru.Cache[chat.ID, rights]
	// refusedThreads are the chats that have refused a thread since their latest interaction.
	refusedThreads *lru.Cache[chat.ID, struct{}]
}

func (a *access) record(id chat.ID, r rights) {
	a.chats.Add(id, r)
	a.refusedThreads.Remove(id)
}

func (a *access) rightsIn(id chat.ID) rights {
	r, _ := a.chats.Get(id)
	return r
}

// namePermission adds to err the name of the missing permission that caused it, if any.
func (a *access) namePermission(err error, id chat.ID, file bool) error {
	code := codeOf(err)
	e, ok := errors.AsType[*chat.SendError](err)
	if !ok || code != codeMissingAccess && code != codeMissingPermission {
		return err
	}
	_, direct := id.DirectWith()
	r, known := a.chats.Get(id)
	// In an unknown chat, missing access may only mean that the bot is a guest.
	if !direct && !r.guest && (known || code == codeMissingPermission) {
		e.Permission = permissionNames[r.missingPermission(code, file)]
	}
	return e
}

// writeWithPicture writes m, without its picture if Discord refuses that or is known to.
func (a *access) writeWithPicture(id chat.ID, m chat.Message, write func(chat.Message) error) error {
	if m.Image != nil && a.rightsIn(id).lacking&attachFiles == 0 {
		if err := write(m); !mayBePictureRefusal(err) {
			return a.namePermission(err, id, m.File != nil)
		}
	}
	return a.namePermission(write(m.WithoutImage()), id, m.File != nil)
}

func (r rights) missingPermission(code int, file bool) permission {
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

// inviteLink adds the bot to a server, with only the permissions that it uses.
func inviteLink(app string) string {
	var all permission
	for _, p := range neededPermissions {
		all |= p
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", app, all)
}

// installLink adds the bot to a person's account.
func installLink(app string) string {
	return "https://discord.com/oauth2/authorize?client_id=" + app + "&scope=applications.commands&integration_type=1"
}
