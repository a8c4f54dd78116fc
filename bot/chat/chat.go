// Package chat holds the types that the bot's core and its adapters share.
//
// An adapter turns what its platform reports into an [Event] for a [Handler],
// and is the [Sender] through which the core's [Message] values go out. Neither
// side knows anything else of the other.
package chat

import "strings"

// Platform names a chat service. It is part of every stored id.
type Platform string

// The platforms that have an adapter.
const (
	Telegram Platform = "telegram"
	Discord  Platform = "discord"
	Console  Platform = "console"
)

// Platforms lists those that have an adapter.
var Platforms = []Platform{Telegram, Discord, Console}

// ID identifies a chat among those of all platforms.
type ID string

// UserID identifies a person among those of all platforms.
type UserID string

// ServerID identifies a group of chats, a Discord server, among those of all platforms.
type ServerID string

// ThreadID identifies a topic within a chat. It is empty outside topics.
type ThreadID string

// MessageID identifies a message within a chat.
type MessageID string

// Chat returns the id of the chat that p itself calls local.
func (p Platform) Chat(local string) ID { return ID(string(p) + ":" + local) }

// User returns the id of the person whom p itself calls local.
func (p Platform) User(local string) UserID { return UserID(p.Chat(local)) }

// Server returns the id of the server that p itself calls local.
func (p Platform) Server(local string) ServerID { return ServerID(p.Chat(local)) }

// Platform returns the platform that the chat is on.
func (id ID) Platform() Platform {
	platform, _, _ := strings.Cut(string(id), ":")
	return Platform(platform)
}

// Local returns the platform's own id. Only its adapter may look inside.
func (id ID) Local() string {
	_, local, _ := strings.Cut(string(id), ":")
	return local
}

// Platform returns the platform that the person is on.
func (id UserID) Platform() Platform { return ID(id).Platform() }

// Local returns the platform's own id. Only its adapter may look inside.
func (id UserID) Local() string { return ID(id).Local() }

// Direct returns the id of the person's private chat with the bot. An adapter
// uses it for events there too, and opens the chat if it must.
func (id UserID) Direct() ID { return id.Platform().Chat("@" + id.Local()) }

// DirectWith returns whose private chat this is, if it is one.
func (id ID) DirectWith() (UserID, bool) {
	local, ok := strings.CutPrefix(id.Local(), "@")
	return id.Platform().User(local), ok
}

// HasStartLinks reports whether the platform can show a [StartLink].
func (p Platform) HasStartLinks() bool { return p == Telegram }

// HasGuestPictures reports whether the platform shows an [Image] in a chat that the bot is not a member of.
func (p Platform) HasGuestPictures() bool { return p == Discord }

// HasThreadChats reports whether the platform's adapter is a [ThreadStarter].
func (p Platform) HasThreadChats() bool { return p == Discord }

// Place is where a message is written.
type Place struct {
	Chat   ID
	Thread ThreadID
}

// User is somebody who speaks or is spoken of.
type User struct {
	// ID is empty when the platform gave only a handle, and for Anonymous.
	ID   UserID
	Name string
	// Handle is the name that follows an @, without it, where the platform
	// finds people that way. It is optional and can change.
	Handle string
	Kind   UserKind
}

// UserKind tells people from the senders that cannot take a seat.
type UserKind int

// The kinds of user.
const (
	Person UserKind = iota
	// Anonymous is an admin or a channel speaking under the chat's name.
	Anonymous
	OtherBot
	ThisBot
)
