package chat

import "cmp"

// Command describes a command for a platform's menu.
type Command struct {
	// Name has no slash.
	Name        string
	Description Localized
	// Options are for platforms that ask for arguments one by one. Required ones come
	// first. The adapter gives their values in [Event.Options], and in this order in [Event.Text].
	Options []Option
	// Menus are the short menus that list it, where a platform has those.
	Menus Menus
	// Private marks a command whose answer is usually for the asker alone.
	Private bool
	// OnPerson, if set, labels it in the menu of a person, who becomes its one mention.
	OnPerson Localized
}

// Menus is a set of short menus.
type Menus uint8

// The menus. That of admins is shown to them in place of the group's.
const (
	PrivateMenu Menus = 1 << iota
	GroupMenu
	AdminMenu
)

// Localized is one text by two-letter language code. It always has [Fallback].
type Localized map[string]string

// In returns the text in a language, or failing that in [Fallback].
func (l Localized) In(language string) string { return cmp.Or(l[language], l[Fallback]) }

// Fallback is the language shown to those whose own is missing.
const Fallback = "en"

// ErrorReplies are for an adapter that must answer when the core has not.
type ErrorReplies struct {
	// Busy is for an event that was turned away, and Broken for one whose handling failed.
	Busy, Broken Localized
	// NotAdded is for a server that has the bot's commands but not the bot. The adapter adds a link.
	NotAdded Localized
}

// Option is one argument of a command.
type Option struct {
	Name        string
	Description Localized
	Kind        OptionKind
	// Suggestions complete what is being typed. Other values are allowed too, unless Closed is set.
	Suggestions []Suggestion
	Closed      bool
	// Varies marks an option whose suggestions depend on the asker, and come from a [Completing] event.
	Varies   bool
	Required bool
}

// OptionKind says what an option holds, and how it reaches the core.
type OptionKind int

// The kinds of option.
const (
	// Words go into the event's text as they are.
	Words OptionKind = iota
	// Someone goes into the event's mentions.
	Someone
	// GameNumber is a positive integer, and goes into the text as "#12".
	GameNumber
	// Switch puts the option's name into the text when it is on.
	Switch
	// Attachment is a file, and becomes the event's upload.
	Attachment
)

// Suggestion is a value offered for an option.
type Suggestion struct {
	Label Localized
	Value string
	// Aliases are other labels under which it may have been offered, in another chat.
	Aliases []string
}
