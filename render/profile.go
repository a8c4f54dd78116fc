package render

import "mancalabot/bot/chat"

// Operator gives the contact and the privacy policy of whoever runs the bot, as far as they have set those.
func (v Voice) Operator(o chat.Operator) chat.Text {
	var contact, policy chat.Text
	if o.Contact != "" {
		// As code it can be copied, and notifies nobody.
		contact = v.Say("privacy.contact", With("Contact", chat.Text{{Kind: chat.Code, Text: o.Contact}}))
	}
	if o.Policy != "" {
		policy = v.Say("privacy.policy", With("Link", chat.Text{{Kind: chat.Link, Text: o.Policy}}))
	}
	return Join("\n", contact, policy)
}

// Profile describes the bot for the platforms' pages about it.
func Profile(o chat.Operator) chat.Profile {
	with := func(key Key) chat.Localized {
		return InEveryLanguage(func(v Voice) string { return Join("\n\n", v.Say(key), v.Operator(o)).String() })
	}
	p := chat.Profile{Description: with("profile.long"), Short: InEveryLanguage(func(v Voice) string { return v.shortProfile(o) })}
	if o.Contact+o.Policy != "" {
		p.Operated = with("profile.short")
	}
	return p
}

// shortProfile has as much of the contact and the policy as fits.
func (v Voice) shortProfile(o chat.Operator) string {
	for _, part := range []chat.Operator{o, {Policy: o.Policy}, {Contact: o.Contact}} {
		details := v.Operator(part)
		if text := Join("\n", v.Say("profile.shortest"), details); details != nil && Length(text) <= chat.MaxShortProfile {
			return text.String()
		}
	}
	return v.Label("profile.short")
}
