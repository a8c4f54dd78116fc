package fakediscord

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// User is somebody on Discord. Set the optional fields before they act.
type User struct {
	ID, Name         string
	GlobalName, Nick string
	Locale           string
	Bot              bool
	// Permissions are theirs in every guild, beyond reading and writing.
	Permissions Permission
	// Installed means that they have added the app to their account.
	Installed bool
	// Stranger means that they share no guild with the bot, which cannot write first.
	Stranger bool

	s  *Server
	dm *Channel
}

// User returns the person with that username, who is created on first use.
func (s *Server) User(name string) *User {
	defer s.lock()()
	if u := s.usernames[name]; u != nil {
		return u
	}
	u := &User{ID: s.newID(), Name: name, s: s}
	s.users[u.ID], s.usernames[name] = u, u
	return u
}

// Bot returns the bot's own user, to be named in an option.
func (s *Server) Bot() *User { return read(s, func() *User { return s.users[BotID] }) }

// DM returns the user's private channel with the bot.
func (u *User) DM() *Channel {
	defer u.s.lock()()
	return u.openDM()
}

func (u *User) openDM() *Channel {
	if u.dm == nil {
		u.dm = u.s.addChannel(&Channel{kind: directMessage, recipient: u})
	}
	return u.dm
}

// Options are a command's arguments by name: a string, int, bool, *User or Upload each.
type Options map[string]any

// Run runs a registered command, named without its slash. Anything that
// Discord's client would not let through fails the test.
func (u *User) Run(in *Channel, command string, options Options) *Interaction {
	u.s.t.Helper()
	defer u.s.lock()()
	return u.interact(in, commandInteraction, u.commandData(in, command, options, ""), nil)
}

// RunOn picks a command from the menu of a person.
func (u *User) RunOn(in *Channel, command string, target *User) *Interaction {
	u.s.t.Helper()
	defer u.s.lock()()
	c := u.offered(in, command, UserCommand)
	data := object{"id": c.ID, "type": c.Type, "name": c.Name, "target_id": target.ID, "resolved": in.resolve(target)}
	return u.interact(in, commandInteraction, data, nil)
}

// Complete types into an option, and waits for what the bot suggests.
func (u *User) Complete(in *Channel, command, option, typed string) []Choice {
	u.s.t.Helper()
	return u.CompleteAmong(in, command, Options{option: typed}, option)
}

// CompleteAmong is [User.Complete] with other options filled in. What is typed
// into focus is a string, whatever that option's type.
func (u *User) CompleteAmong(in *Channel, command string, options Options, focus string) []Choice {
	u.s.t.Helper()
	i := func() *Interaction {
		defer u.s.lock()()
		i := u.interact(in, autocompleteInteraction, u.commandData(in, command, options, focus), nil)
		i.focusType = find(find(u.s.commands, command).Options, focus).Type
		return i
	}()
	return i.Wait().Choices
}

// Press presses the button with that label. The message may have changed since.
func (u *User) Press(m Message, label string) *Interaction {
	u.s.t.Helper()
	for _, b := range slices.Concat(m.Buttons...) {
		if b.Label == label {
			return u.PressID(m, b.CustomID)
		}
	}
	u.s.t.Fatalf("fakediscord: no button %q in:\n%s", label, m)
	return nil
}

// PressID presses a button by its custom id, which the message need not have.
func (u *User) PressID(m Message, customID string) *Interaction {
	u.s.t.Helper()
	defer u.s.lock()()
	if m.OnlyFor != "" && m.OnlyFor != u.Name {
		u.s.t.Fatalf("fakediscord: %s cannot see:\n%s", u.Name, m)
	}
	return u.interact(m.channel, pressInteraction, object{"component_type": 2, "custom_id": customID}, m.channel.message(m.ID))
}

// offered returns a command that the user's client lists in the channel.
func (u *User) offered(in *Channel, name string, kind int) *Command {
	u.s.t.Helper()
	command := find(u.s.commands, name)
	if command == nil || cmp.Or(command.Type, SlashCommand) != kind || !in.offers(command, u) {
		u.s.t.Fatalf("fakediscord: %q is not registered for that chat", name)
	}
	if in.archived {
		u.s.t.Fatalf("fakediscord: an archived thread takes no commands")
	}
	return command
}

// resolve describes the people whom a command names.
func (c *Channel) resolve(named ...*User) object {
	users, members := object{}, object{}
	for _, u := range named {
		users[u.ID] = u.json()
		if c.guild != 0 {
			members[u.ID] = object{"nick": orNull(u.Nick)}
		}
	}
	return object{"users": users, "members": members}
}

func (u *User) commandData(in *Channel, name string, options Options, focused string) object {
	s := u.s
	s.t.Helper()
	command := u.offered(in, name, SlashCommand)
	for _, o := range command.Options {
		if o.Required && focused == "" && options[o.Name] == nil {
			s.t.Fatalf("fakediscord: /%s needs %s", name, o.Name)
		}
	}
	given, named, attached := []object{}, []*User{}, object{}
	// People fill options in any order, so the declared one is not kept.
	for _, key := range slices.Sorted(maps.Keys(options)) {
		declared, value, kind := find(command.Options, key), options[key], 0
		switch v := value.(type) {
		case string:
			kind = stringOption
		case bool:
			kind = booleanOption
		case int:
			if declared == nil || declared.MinValue == nil || v >= *declared.MinValue {
				kind = integerOption
			}
		case *User:
			kind, value, named = userOption, v.ID, append(named, v)
		case Upload:
			id, described := s.host(v)
			kind, value, attached[id] = attachmentOption, id, described
		}
		if key == focused && declared != nil {
			kind = declared.Type
		}
		if declared == nil || declared.Type != kind || !declared.takes(value) || key == focused && !declared.Autocomplete {
			s.t.Fatalf("fakediscord: /%s does not take %s=%v", name, key, value)
		}
		given = append(given, object{"name": key, "type": kind, "value": value, "focused": key == focused})
	}
	resolved := in.resolve(named...)
	if len(attached) > 0 {
		resolved["attachments"] = attached
	}
	return object{"id": command.ID, "type": SlashCommand, "name": name, "options": given, "resolved": resolved}
}

func (u *User) interact(in *Channel, kind int, data object, pressed *Message) *Interaction {
	s := u.s
	i := &Interaction{ID: s.newDatedID(), s: s, kind: kind, user: u, channel: in, pressed: pressed, owners: in.owners(u, pressed), created: s.time()}
	i.Token = "interaction-token-" + i.ID
	i.event = object{
		"id": i.ID, "token": i.Token, "application_id": AppID, "type": kind, "version": 1, "data": data,
		"channel_id": in.ID, "channel": in.json(),
		"context": in.context(), "authorizing_integration_owners": i.owners,
		"locale": cmp.Or(u.Locale, "en-US"), "app_permissions": strconv.FormatInt(int64(in.permissions()), 10),
	}
	if in.guild == 0 {
		i.event["user"] = u.json()
	} else {
		i.event["guild_id"] = strconv.FormatInt(in.guild, 10)
		i.event["member"] = object{"user": u.json(), "nick": orNull(u.Nick), "permissions": strconv.FormatInt(int64(allPermissions|u.Permissions), 10)}
	}
	if pressed != nil {
		i.event["message"] = pressed.json()
	}
	s.interactions[i.Token] = i
	s.gateway.deliver(i)
	return i
}

func (u *User) json() object {
	return object{"id": u.ID, "username": u.Name, "global_name": orNull(u.GlobalName), "discriminator": "0", "bot": u.Bot}
}

func orNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}
