package boards

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/render/picture"
	"mancalabot/store"
)

// sampleGame is one match at each stage that the samples show. Its id is 0, which
// no stored game has, so that a running bot refuses a press on a sample.
type sampleGame struct {
	invitation, challenge, begun, moved, movedAgain match.Match
}

func newSampleGame(south match.PlayerID, terms match.Terms, now time.Time) (g sampleGame, err error) {
	keep := func(m match.Match, failure error) match.Match {
		err = errors.Join(err, failure)
		return m
	}
	sow := func(m match.Match, hole engine.Move) match.Match {
		return keep(m.Move(m.Player(m.Awaited()), m.Rev, hole, engine.South, now))
	}
	g.challenge = keep(match.Challenge(match.Player{ID: "sample", Name: "North"}, match.Player{}, engine.Games()[0], terms, now))
	g.invitation = g.challenge
	g.invitation.Code = "0000000000"
	g.begun = keep(g.challenge.Accept(match.Player{ID: south, Name: "South"}, now))
	g.moved = sow(g.begun, 2)
	g.movedAgain = sow(g.moved, 3)
	return g, err
}

// Samples draws one of each kind of message for the chat in. Only called is mentioned.
func (rr *Renderer) Samples(ctx context.Context, in chat.ID, called chat.UserID, now time.Time) ([]chat.Sample, error) {
	g, err := newSampleGame(match.PlayerID(called), match.Terms{}, now)
	if err != nil {
		return nil, err
	}
	timed, err := newSampleGame(match.PlayerID(called), match.Terms{Clock: match.Clock{PerMove: 24 * time.Hour}}, now)
	if err != nil {
		return nil, err
	}
	draw := func(m match.Match, style render.Style, how store.Delivery) chat.Message {
		return rr.board(ctx, &boardState{Game: store.Game{Match: m}, how: how, board: &store.Board{Chat: in}, chat: store.Chat{Style: string(style)}})
	}
	text := func(m match.Match) chat.Message { return draw(m, render.Text, store.Edit) }

	var samples []chat.Sample
	add := func(name string, sent, edited chat.Message) {
		samples = append(samples, chat.Sample{Name: name, Message: sent, Edit: &edited})
	}
	for _, style := range render.Styles() {
		name, sent, edited := string(style)+" board", draw(g.moved, style, store.Edit), draw(g.movedAgain, style, store.Edit)
		if style == render.Picture {
			if name = "PNG board"; sent.Image == nil || edited.Image == nil {
				return nil, errors.New("cannot draw a board as a picture")
			}
		}
		add(name, sent, edited)
	}
	add("coloured buttons", text(g.challenge), text(g.begun))
	add("invitation", text(g.invitation), text(g.begun))
	add("deadline", text(timed.begun), text(timed.moved))
	g.begun.Notify = engine.South
	add("mention", draw(g.begun, render.Text, store.Call), text(g.moved))

	v := render.VoiceFor(chat.Fallback)
	var replays [2]chat.Message
	for n := range replays {
		trace := g.movedAgain.Game.Traces(n)[0]
		data, err := picture.Turn(g.movedAgain.Game.Ruleset(), []engine.Trace{trace}, engine.South)
		if err != nil {
			return nil, err
		}
		replays[n] = chat.Message{Text: v.Replay(g.movedAgain, n, n), Image: &chat.Image{Name: "move.gif", Data: data, Alt: v.Alt(g.movedAgain, trace.After)}}
	}
	add("GIF", replays[0], replays[1])

	record := &chat.File{Name: "game-0.txt", Data: []byte(g.movedAgain.Game.String() + "\n")}
	return append(samples, chat.Sample{Name: "file", Message: chat.Message{Text: v.Heading(g.movedAgain), File: record}}), nil
}
