package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/chat"
)

// interaction is read from the raw event: discordgo's own lacks the channel,
// and fails on a message with components that it does not know.
type interaction struct {
	ID, Token string
	Type      discordgo.InteractionType
	GuildID   string `json:"guild_id"`
	ChannelID string `json:"channel_id"`
	Channel   struct {
		ID   string
		Type discordgo.ChannelType
		// Parent is a thread's channel, or a channel's category.
		Parent string `json:"parent_id"`
	}
	Context interactionContext
	// Owners has an entry for each installation that the interaction came by.
	Owners         map[installation]string `json:"authorizing_integration_owners"`
	Member         member                  // in a guild
	User           account                 // elsewhere
	Locale         string
	AppPermissions string `json:"app_permissions"`
	Message        struct {
		ID    chat.MessageID
		Flags discordgo.MessageFlags
	}
	Data struct {
		Name     string
		Options  []option
		CustomID string `json:"custom_id"`
		TargetID string `json:"target_id"` // whose menu the command was picked from
		Resolved struct {
			Users       map[string]account
			Members     map[string]member
			Attachments map[string]sentFile
		}
	}

	botAbsent atomic.Bool // the server has the app's commands, but not its bot
}

// interactionContext is the kind of chat that a command is used in.
type interactionContext int

const (
	inGuild interactionContext = iota
	inBotDM
	inOthersDM // between people, or a group of them
)

// installation is what the app was added to.
type installation int

const (
	guildInstall installation = iota
	userInstall
)

type account struct {
	ID, Username string
	GlobalName   string `json:"global_name"`
	Bot          bool
}

type member struct {
	Nick        string
	Permissions permission `json:",string"`
	User        account
}

type option struct {
	Name    string
	Value   json.RawMessage
	Focused bool
}

// text returns the value, of whatever type, as it was typed.
func (o option) text() string {
	var s string
	if json.Unmarshal(o.Value, &s) != nil {
		return string(o.Value)
	}
	return strings.TrimSpace(s)
}

// words returns the value as [chat.Event.Options] has it.
func (o option) words(kind chat.OptionKind) string {
	switch value := o.text(); {
	case kind == chat.GameNumber && value != "":
		return "#" + value
	case kind == chat.Switch && value == "true":
		return o.Name
	case kind == chat.Words:
		return value
	}
	return ""
}

func (in *interaction) option(name string) option {
	for _, o := range in.Data.Options {
		if o.Name == name {
			return o
		}
	}
	return option{}
}

func (in *interaction) setOption(name, value string) {
	for i, o := range in.Data.Options {
		if o.Name == name {
			in.Data.Options[i].Value, _ = json.Marshal(value) // any string can be
		}
	}
}

func (in *interaction) channel() string { return cmp.Or(in.ChannelID, in.Channel.ID) }

func (in *interaction) pressed() bool { return in.Type == discordgo.InteractionMessageComponent }

func (in *interaction) private() bool { return in.Context == inBotDM }

// guest reports whether the bot is not a member of the chat.
func (in *interaction) guest() bool { return in.userInstallOnly() || in.botAbsent.Load() }

// userInstallOnly reports whether the app is there only because a user has installed it.
func (in *interaction) userInstallOnly() bool {
	_, member := in.Owners[guildInstall]
	return in.Context == inOthersDM || in.Context == inGuild && !member
}

func (in *interaction) chat() chat.ID {
	if in.private() {
		return chat.Discord.User(in.User.ID).Direct()
	}
	return chat.Discord.Chat(in.channel())
}

func (in *interaction) rights() rights {
	r := rights{guild: in.GuildID, thread: (&discordgo.Channel{Type: in.Channel.Type}).IsThread(), guest: in.guest()}
	r.textChannel = in.GuildID != "" && in.Channel.Type == discordgo.ChannelTypeGuildText
	granted, err := strconv.ParseInt(in.AppPermissions, 10, 64)
	if err == nil && in.GuildID != "" && granted&discordgo.PermissionAdministrator == 0 {
		r.lacking = ^permission(granted)
	}
	return r
}

// event translates a press, or the use of command.
func (in *interaction) event(self identity, command chat.Command) chat.Event {
	rights := in.rights()
	ev := chat.Event{
		ID:        chat.EventID(chat.Discord.Chat(in.ID)),
		Place:     chat.Place{Chat: in.chat()},
		Private:   in.private(),
		Guest:     in.guest(),
		From:      self.user(cmp.Or(in.Member.User, in.User), in.Member.Nick),
		IsAdmin:   chat.EveryoneIsAdmin,
		Language:  in.Locale,
		NoThreads: !rights.allowThreads(),
	}
	if in.GuildID != "" {
		ev.Server = chat.Discord.Server(in.GuildID)
		ev.IsAdmin = func(context.Context) (bool, error) { return in.Member.Permissions&adminPermissions != 0, nil }
	}
	if rights.thread && in.Channel.Parent != "" {
		ev.Parent = chat.Discord.Chat(in.Channel.Parent)
	}
	if rights.lacking&attachFiles != 0 {
		ev.MissingPicturePermission = permissionNames[attachFiles]
	}
	if in.pressed() {
		ev.Kind, ev.Message, ev.Data = chat.PressEvent, in.Message.ID, in.Data.CustomID
		return ev
	}
	ev.Kind, ev.Text = chat.MessageEvent, "/"+command.Name
	if in.Data.TargetID != "" {
		ev.Mentions = append(ev.Mentions, in.resolve(self, in.Data.TargetID))
	}
	for _, o := range command.Options {
		given := in.option(o.Name)
		if o.Kind == chat.Someone && given.text() != "" {
			ev.Mentions = append(ev.Mentions, in.resolve(self, given.text()))
		} else if words := given.words(o.Kind); words != "" {
			if ev.Options == nil {
				ev.Options = map[string]string{}
			}
			ev.Options[o.Name] = words
			ev.Text += " " + words
		}
	}
	return ev
}

// resolve returns a person whom the command names.
func (in *interaction) resolve(self identity, id string) chat.User {
	who := in.Data.Resolved.Users[id]
	who.ID = id
	return self.user(who, in.Data.Resolved.Members[id].Nick)
}

// identity is who READY says that the bot is.
type identity struct{ app, bot, name string }

func (id identity) user(a account, nick string) chat.User {
	u := chat.User{ID: chat.Discord.User(a.ID), Name: cmp.Or(nick, a.GlobalName, a.Username)}
	switch {
	case a.ID == id.bot:
		u.Kind = chat.ThisBot
	case a.Bot:
		u.Kind = chat.OtherBot
	}
	return u
}
