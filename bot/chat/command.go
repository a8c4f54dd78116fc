package chat

// Command describes a command for a platform's menu.
type Command struct {
	// Name has no slash.
	Name        string
	Description Localized
	// Options are for platforms that ask for arguments one by one. None is
	// required. The adapter writes their values into [Event.Text] in this order.
	Options []Option
}

// Localized is one text by two-letter language code. It always has [Fallback].
type Localized map[string]string

// Fallback is the language shown to those whose own is missing.
const Fallback = "en"

// Apologies are for an adapter that must answer when the core has not.
type Apologies struct {
	// Busy is for an event that was turned away, and Broken for one whose handling failed.
	Busy, Broken Localized
}

// Option is one argument of a command.
type Option struct {
	Name        string
	Description Localized
	Kind        OptionKind
	// Suggestions complete what is being typed. Other values are allowed too.
	Suggestions []Suggestion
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
)

// Suggestion is a value offered for an option.
type Suggestion struct {
	Label Localized
	Value string
}
