package telegram

import (
	"slices"

	"mancalabot/bot/chat"
)

// features is a set of the Bot API's newer features, which a message can do without.
type features uint32

const (
	localTimes features = 1 << iota
	buttonColours
	copyButtons

	allFeatures = localTimes | buttonColours | copyButtons
)

func (f features) has(one features) bool { return f&one != 0 }

// fallback is what the bot does on a server that refuses a feature.
type fallback struct {
	feature features
	// name and instead are for the operator.
	name, instead string
	// phrases are in the refusals that the feature may have caused.
	phrases []string
}

var fallbacks = []fallback{
	{localTimes, "local times (tg-time)", "deadlines are plain text", []string{"parse entities", "entity_date"}},
	{buttonColours, "button colours", "buttons have no colour", []string{"style"}},
	{copyButtons, "copy buttons", "invitations have no copy button", []string{"copy", "text buttons", "button_type_invalid"}},
}

// featuresOf returns the features that m uses where it may.
func featuresOf(m chat.Message) (used features) {
	if slices.ContainsFunc(m.Text, func(s chat.Span) bool { return s.Kind == chat.Time }) {
		used |= localTimes
	}
	if slices.ContainsFunc(slices.Concat(m.Buttons...), func(b chat.Button) bool { return b.Tone != chat.Neutral }) {
		used |= buttonColours
	}
	if m.Share != nil {
		used |= copyButtons
	}
	return used
}

// withFallbacks makes a call that writes m, and repeats it without each feature that
// may be why it is rejected. If the call then succeeds, the feature is given up until the process ends.
func (a *Adapter) withFallbacks(in chat.ID, m chat.Message, call func(formatter) error) error {
	f, dropped := a.formatter(in), features(0)
	err := call(f)
	for !written(err) {
		suspect := suspectIn(err, featuresOf(m)&^f.without)
		if suspect == 0 {
			return err
		}
		dropped |= suspect
		f.without |= suspect
		err = call(f)
	}
	for _, fb := range fallbacks {
		if dropped.has(fb.feature) && !features(a.refused.Or(uint32(fb.feature))).has(fb.feature) {
			a.log.Warn("the server refuses a newer feature, so the bot does without it", "feature", fb.name, "instead", fb.instead)
		}
	}
	return err
}

// suspectIn returns the first of the used features that may have caused err, or none.
func suspectIn(err error, used features) features {
	for _, fb := range fallbacks {
		if used.has(fb.feature) && errorCode(err) == 400 && errorContains(err, fb.phrases...) {
			return fb.feature
		}
	}
	return 0
}
