package seek

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/engine/rating"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// defaultClock is the clock of a seek that names none, since a stranger may never come back.
var defaultClock = match.Clock{PerMove: 24 * time.Hour}

func seekCommand(r *action.Request, args typed.Args) error {
	if err := checkSeeking(r); err != nil {
		return err
	}
	rest, terms, err := r.ReadTimedTerms(args)
	if err != nil {
		return err
	}
	rest, agreed := rest.TakeAny("input.confirm")
	rest, lists := rest.TakeAny("input.open")
	rules, err := r.Ruleset(rest.Words)
	if err != nil {
		return err
	}
	p := press.Proposal{Rules: rules, Terms: terms}
	s, waits := Of(r.Tx, r.Who.ID)
	switch bare := p == (press.Proposal{}); {
	case lists && !bare:
		return r.Refuse("seek.open_alone")
	case lists:
		r.Reply(openSeeksPage(r))
		return nil
	case bare && waits:
		p = s.proposal()
	}
	return seek(r, p, agreed, 0)
}

func seekButton(agreed bool) action.PressFunc {
	return action.OnProposal(func(r *action.Request, p press.Proposal) error {
		if err := checkSeeking(r); err != nil {
			return err
		}
		return seek(r, p, agreed, 0)
	})
}

// seekLink takes up in private a seek that was sent in a group.
func seekLink(r *action.Request, _ startlink.Link) error { return seekCommand(r, typed.Args{}) }

func checkSeeking(r *action.Request) error {
	switch {
	case !r.Registry.Offers(command.Seek):
		return action.Question(r.Voice.Say("seek.off"), r.StartButtons())
	case !r.Can.Reply:
		return r.Refuse("seek.guest")
	}
	return nil
}

// seek pairs the asker, or has them wait. A person has one seek, so a new one takes the place of another.
// takes is the open seek that they have picked, if any.
func seek(r *action.Request, p press.Proposal, agreed bool, takes ID) error {
	if p.Terms != (match.Terms{Clock: p.Terms.Clock}) || r.NamesSomebody() {
		return r.Refuse("seek.plain")
	}
	if err := r.CheckRoom(r.Tx.RunningOf(r.Who.ID)); err != nil {
		return err
	}
	if away := r.Tx.Preferences(r.Who.ID).Away; away.Covers(r.Now) {
		back := press.Call{Command: command.Settings, Words: []string{"away", "off"}}.Button(r.Voice.Label("away.back_button"))
		return action.Question(r.Voice.Say("away.no_seek", r.Voice.Moment("Until", away.Until)), []chat.Button{back})
	}
	p.Terms.Clock = cmp.Or(p.Terms.Clock, defaultClock)
	known := hasAgreed(r.Tx, r.Who.ID)
	if p.Rules.IsZero() || !known && !agreed {
		askToSeek(r, p)
		return nil
	}
	if !known {
		seekers.Save(r.Tx, kv.Named(r.Who.ID), r.Now)
	}
	s := saveSeek(r, Pool{Rules: p.Rules, Clock: p.Terms.Clock}, takes)
	if !s.AwaitsCard {
		lookForOpponent(r.Tx, s)
		return nil
	}
	// The timer posts the card, so that it does not go out as this event's answer.
	r.Tx.Unpark(r.Event.From.ID.Direct())
	r.Tx.Schedule(s.Timer(), r.Now)
	switch {
	case !r.InOwnChat():
		r.ReplyEphemeral(groupNotice(r.Voice, r.Who))
	case takes != 0:
		r.Tell(r.Voice.Say("seek.checking_taken"))
	default:
		r.Tell(r.Voice.Say("seek.checking"))
	}
	return nil
}

// saveSeek stores the asker's seek, with its card in their private chat. Asking for the same again keeps its wait.
func saveSeek(r *action.Request, pool Pool, takes ID) Seek {
	place := chat.Place{Chat: r.Event.From.ID.Direct()}
	if r.InOwnChat() {
		place = r.Event.Place
	}
	s, waits := Of(r.Tx, r.Who.ID)
	if card := cardOf(r.Tx, s); waits && (s.Pool != pool || card.Place() != place) {
		endSeek(r.Tx, s, Cancelled, store.Edit)
		s, waits = Seek{}, false
	}
	if !waits || s.AwaitsCard {
		s = Seek{ID: s.ID, Player: r.Who, Pool: pool, Rating: ratingIn(r, pool.Rules), Since: r.Now, State: Waiting}
	}
	s.AwaitsCard, s.Takes = !r.ProvesPrivateChatOpen(), takes
	if s = Save(r.Tx, s); !waits {
		r.Tx.SaveBoards(s.Subject(), []store.Board{{Chat: place.Chat, Thread: place.Thread}})
	}
	return s
}

func ratingIn(r *action.Request, rules engine.Ruleset) int {
	value := rating.New().Value
	if standing, ok := r.Tx.Person(r.Who.ID).Ratings[rules.Name()]; ok {
		value = standing.Value
	}
	return int(math.Round(value))
}

func newStopButton(label string, s Seek) chat.Button {
	return press.Button(label, verbStopSeeking, fmt.Sprint(s.ID))
}

func stopSeekingButton(r *action.Request, d press.Data) error {
	id, _ := strconv.ParseUint(d.Arg, 10, 64)
	s, ok := load(r.Tx, ID(id))
	switch {
	case !ok || s.State != Waiting:
		return r.Refuse("seek.over")
	case s.Player.ID != r.Who.ID:
		return r.Refuse("seek.not_yours")
	}
	stopSeeking(r, s)
	return nil
}

func stopSeeking(r *action.Request, s Seek) {
	how := store.Edit
	if cardOf(r.Tx, s).Chat != r.Event.Chat {
		r.Tell(r.Voice.Say("seek.stopped"))
	} else if !r.Pressed() {
		how = store.Post
	}
	endSeek(r.Tx, s, Cancelled, how)
}

// cancelSeek answers a /cancel that means the asker's seek, and reports whether this one did.
func cancelSeek(r *action.Request, args typed.Args) (bool, error) {
	_, named := args.TakeAny("input.seek")
	_, indicated, _ := r.Indicated(typed.Args{})
	s, ok := Of(r.Tx, r.Who.ID)
	switch {
	case named && !ok:
		return true, r.Refuse("seek.none")
	case !named && (!ok || indicated || args.Numbered().HasGame || r.NamesSomebody()):
		return false, nil
	}
	if own := action.Keep(r.GamesHere(), r.MyChallenge); len(own) > 0 && !named {
		row := []chat.Button{newStopButton(r.Voice.Label("seek.stop"), s)}
		for _, g := range own[:min(len(own), boards.MaxPerRow-1)] {
			row = append(row, press.Call{Command: command.Cancel, Game: g.ID}.Button(fmt.Sprintf("#%d", g.ID)))
		}
		return true, action.Question(render.Join("\n", r.Voice.Say("seek.cancel_which"), r.List(own)), row)
	}
	stopSeeking(r, s)
	return true, nil
}
