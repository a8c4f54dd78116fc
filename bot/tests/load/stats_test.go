//go:build unix

package load

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"mancalabot/bot/chat"
	"mancalabot/engine/rating"
	"mancalabot/store"
)

// BenchmarkServerStats asks for the table of a large server, whose people meet at random.
func BenchmarkServerStats(b *testing.B) {
	const people, channels, games, server = 2000, 200, 20_000, chat.ServerID("telegram:server")
	rig, random := newRig(b), rand.New(rand.NewPCG(3, 3))
	inBatches(rig, games, func(tx *store.Tx, n int) {
		g, south := pastGame(n, false, random), random.IntN(people)
		g.Seats[0].Player, g.Seats[1].Player = person(south), person((south+1+random.IntN(people-1))%people)
		g.Boards[0].Chat = groupID(n % channels)
		tx.AddGame(g)
		tx.NoteServer(g.Boards[0].Chat, server)
	})
	rig.Update(func(tx *store.Tx) {
		for n := range people {
			p := store.Person{Name: strconv.Itoa(n), Ratings: map[string]store.Standing{}}
			for _, rules := range rulesets() {
				p.Ratings[rules.Name()] = store.Standing{Rating: rating.New(), At: present}
			}
			tx.SavePerson(person(n).ID, p)
		}
	})
	rig.Stop()

	replies := make(chan shown, 1)
	rig.Options.Senders[chat.Telegram] = sender(func(_ chat.ID, m shown) { replies <- m })
	serve(rig)
	for n := 0; b.Loop(); n++ {
		ev := newEvent(chat.MessageEvent, groupID(n%channels), person(n%people))
		ev.Text, ev.Server = "/stats", server
		handle(rig, ev)
		if text := (<-replies).Text.String(); !strings.Contains(text, "leaders") {
			b.Fatalf("got %q", text)
		}
	}
}
