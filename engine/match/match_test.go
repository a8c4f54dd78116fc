package match

import (
	"errors"
	"testing"
	"time"

	"mancalabot/engine"
)

var (
	aylin = Player{ID: "1", Name: "Aylin", Handle: "aylin"}
	bora  = Player{ID: "2", Name: "Bora"}
	cem   = Player{ID: "3", Name: "Cem", Handle: "cem"}

	noon    = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	mangala = engine.Games()[0]
)

func ok(m Match, err error) Match {
	if err != nil {
		panic(err)
	}
	return m
}

func refusal(_ Match, err error) error { return err }

type refusals map[string]struct{ got, want error }

func checkRefusals(t *testing.T, cases refusals) {
	t.Helper()
	for name, c := range cases {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

// playing returns Aylin, south, against Bora, at the end of a record.
func playing(record string) Match {
	m := ok(ok(Challenge(bora, aylin, mangala, Terms{}, noon)).Accept(aylin, noon))
	game, err := engine.ParseRecord(record)
	if err != nil {
		panic(err)
	}
	m.Game = game
	return m
}

// move has whoever is awaited play a hole.
func move(m Match, letter byte, at time.Time) Match {
	return ok(m.Move(m.Seats[m.Awaited()].Player, m.Rev, engine.Move(letter-'a'), engine.South, at))
}

func TestRefusals(t *testing.T) {
	choosing := ok(Challenge(bora, aylin, engine.Ruleset{}, Terms{}, noon))
	named := ok(choosing.Choose(bora, mangala, noon))
	open := ok(Challenge(bora, Player{}, mangala, Terms{}, noon))
	game := playing("mangala")
	over := ok(game.Resign(bora, game.Rev, noon))

	checkRefusals(t, refusals{
		"challenge myself":       {refusal(Challenge(aylin, aylin, mangala, Terms{}, noon)), ErrSelf},
		"challenge my handle":    {refusal(Challenge(aylin, Player{Handle: "AYLIN"}, mangala, Terms{}, noon)), ErrSelf},
		"accept before a choice": {refusal(choosing.Accept(aylin, noon)), ErrNotChosen},
		"choose for another":     {refusal(choosing.Choose(aylin, mangala, noon)), ErrNotChallenger},
		"choose twice":           {refusal(named.Choose(bora, mangala, noon)), ErrStale},
		"accept my own":          {refusal(open.Accept(bora, noon)), ErrOwnChallenge},
		"accept another's":       {refusal(named.Accept(cem, noon)), ErrNotInvited},
		"accept twice":           {refusal(game.Accept(aylin, noon)), ErrStarted},
		"decline for everybody":  {refusal(open.Decline(cem, noon)), ErrOpenToAll},
		"cancel another's":       {refusal(named.Cancel(aylin, noon)), ErrNotChallenger},
		"move before the start":  {refusal(named.Move(aylin, named.Rev, 0, 0, noon)), ErrNotStarted},
		"move out of turn":       {refusal(game.Move(bora, game.Rev, 0, 0, noon)), ErrNotYourTurn},
		"move as a stranger":     {refusal(game.Move(cem, game.Rev, 0, 0, noon)), ErrNotPlayer},
		"move from an old board": {refusal(game.Move(aylin, game.Rev-1, 0, 0, noon)), ErrStale},
		"move after the end":     {refusal(over.Move(aylin, over.Rev, 0, 0, noon)), ErrEnded},
		"resign as a stranger":   {refusal(game.Resign(cem, game.Rev, noon)), ErrNotPlayer},
	})
}

func TestAHandleCountsOnlyUntilTheSeatIsTaken(t *testing.T) {
	m := ok(ok(Challenge(bora, Player{Handle: "AyLin"}, mangala, Terms{}, noon)).Accept(aylin, noon))
	if m.Seats[engine.South].Player != aylin {
		t.Fatalf("south is %v", m.Seats[engine.South].Player)
	}
	if m.Has(Player{ID: "9", Handle: "aylin"}) {
		t.Error("whoever takes over the handle takes over the seat")
	}
}

func TestOnePlayerCannotAgreeAnEnding(t *testing.T) {
	m := playing("mangala")
	var illegal *engine.IllegalMove
	if _, err := m.Move(aylin, m.Rev, engine.Agree, 0, noon); !errors.As(err, &illegal) {
		t.Errorf("got %v", err)
	}
}

func TestTheLotPassedInIsDrawn(t *testing.T) {
	m := playing("lamlameta 2,2,2,2,2,2,0,0,0,1,0,0/x,x,x,x,x,x,0,0,1,0,0,0/28:6/n i j h k g l l g k h j i i j h k g l l g k h j")
	for lotWinner, want := range map[engine.Side]int{engine.South: 18, engine.North: 16} {
		next := ok(m.Move(m.Seats[m.Awaited()].Player, m.Rev, 'i'-'a', lotWinner, noon))
		if p := next.Game.Position(); p.Phase() != engine.Opening || p.Won(engine.South) != want {
			t.Errorf("lot to %v: %v", lotWinner, p)
		}
	}
}

func TestMovesInARowAreToldTogether(t *testing.T) {
	m := move(move(playing("mangala 2,1,1,0,0,0,0/0,0,0,0,0,0,0/33:33/s"), 'a', noon), 'b', noon)
	if m.FirstUnshownMove != 0 {
		t.Errorf("after a pass, the story starts at move %d", m.FirstUnshownMove)
	}
	if m = move(move(playing("mangala"), 'a', noon), 'a', noon); m.FirstUnshownMove != 1 {
		t.Errorf("after a reply, the story starts at move %d", m.FirstUnshownMove)
	}
}

func TestASilentPlayerIsCalledOnce(t *testing.T) {
	m := move(playing("mangala"), 'a', noon)
	if !m.ActedRecently(noon.Add(2*time.Minute)) || m.ActedRecently(noon.Add(2*time.Minute+time.Second)) {
		t.Error("attention does not last two minutes")
	}
	m = m.CallLater(noon)
	if _, call := m.RunTimers(noon.Add(time.Minute)); call {
		t.Error("called early")
	}
	if _, call := move(m, 'a', noon).RunTimers(noon.Add(time.Hour)); call {
		t.Error("called after moving")
	}
	m, first := m.RunTimers(m.Due())
	if _, second := m.RunTimers(noon.Add(time.Hour)); !first || second {
		t.Errorf("called: %v, then %v", first, second)
	}
}
