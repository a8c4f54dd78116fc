package chat

// Operator is whoever runs the bot. Any part may be empty.
type Operator struct {
	// Accounts get the reports, and may ban and erase people.
	Accounts []UserID
	// Contact and Policy, a privacy policy's address, are shown to everybody. They have at most [MaxContact] and [MaxPolicy] units.
	Contact, Policy string
}

// With these, a contact and a policy fit every platform's description of the bot.
const (
	MaxContact = 80
	MaxPolicy  = 150
)

// Profile describes the bot to somebody who has yet to start it.
type Profile struct {
	// Description has at most 512 units, and Short at most [MaxShortProfile].
	Description, Short Localized
	// Operated has at most 400 units. It is set only if it has a contact or a policy to give, and is for
	// a platform where the description is otherwise the operator's to write.
	Operated Localized
}

// MaxShortProfile is the room on Telegram's page about a bot.
const MaxShortProfile = 120
