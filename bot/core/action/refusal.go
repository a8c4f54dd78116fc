package action

import (
	"errors"

	"mancalabot/bot/chat"
	"mancalabot/render"
	"mancalabot/store"
)

// refusal is an error that is already worded for the asker.
type refusal struct {
	why     chat.Text
	buttons [][]chat.Button
}

func (refusal) Error() string { return "refused" }

// Refusal returns an error that tells the asker why, and undoes what the handler did.
func Refusal(why chat.Text) error { return refusal{why: why} }

// Question is a [Refusal] that comes with its answers as buttons. If there is only one, "yes" presses it.
func Question(text chat.Text, buttons ...[]chat.Button) error { return refusal{text, buttons} }

// tell replaces whatever the request had to say.
func (f refusal) tell(r *Request) {
	r.output = output{}
	if len(f.buttons) == 0 || !r.Can.Reply {
		r.Answer(f.why)
		return
	}
	r.ReplyEphemeral(f.why, f.buttons...)
	var yes chat.Button // even without one, an earlier question no longer stands
	if len(f.buttons) == 1 && len(f.buttons[0]) == 1 {
		yes = f.buttons[0][0]
	}
	r.ExpectYesOrNo(yes, chat.Button{})
}

// Reason returns the words of a refusal, and reports whether err is one.
func Reason(err error) (chat.Text, bool) {
	refused, ok := errors.AsType[refusal](err)
	return refused.why, ok
}

// Refuse returns a [Refusal] from the catalogue.
func (r *Request) Refuse(key render.Key, args ...render.Arg) error {
	return Refusal(r.Voice.Say(key, args...))
}

// RefuseWithoutGame is [Request.Refuse] for somebody who has no game to act on. It offers to start one.
func (r *Request) RefuseWithoutGame(key render.Key) error {
	if r.Pressed() {
		return r.Refuse(key)
	}
	return Question(r.Voice.Say(key), r.StartButtons())
}

// RefuseButton refuses data that no release has written.
func (r *Request) RefuseButton() error { return r.Refuse("refuse.unknown_button") }

// RefuseFor words what a match refused. It returns any other error, and nil, as it is.
func (r *Request) RefuseFor(g store.Game, err error) error {
	if why, ok := r.Voice.Refusal(g.Match, err); ok {
		return Refusal(why)
	}
	return err
}
