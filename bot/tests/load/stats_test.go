//go:build unix

package load

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/engine/rating"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// BenchmarkServerStats asks for the table of a large server, whose people meet at random.
func BenchmarkServerStats(b *testing.B) {
	const people, channels, games, batch, server = 2000, 200, 20_000, 1000, chat.ServerID("telegram:server")
	a := archive{path: filepath.Join(b.TempDir(), "load.db")}
	st, err := store.Open(context.Background(), a.path, bot.Schema(), kv.Options{})
	check(b, err)
	random := rand.New(rand.NewPCG(3, 3))
	for first := 0; first < games; first += batch {
		check(b, st.Update(func(tx *store.Tx) error {
			for n := first; n < first+batch; n++ {
				g, south := pastGame(n, false, random), random.IntN(people)
				g.Seats[0].Player, g.Seats[1].Player = person(south), person((south+1+random.IntN(people-1))%people)
				g.Boards[0].Chat = groupID(n % channels)
				tx.AddGame(g)
				tx.NoteServer(g.Boards[0].Chat, server)
			}
			return nil
		}))
	}
	check(b, st.Update(func(tx *store.Tx) error {
		for n := range people {
			p := store.Person{Name: strconv.Itoa(n), Ratings: map[string]store.Standing{}}
			for _, rules := range rulesets() {
				p.Ratings[rules.Name()] = store.Standing{Rating: rating.New(), At: present}
			}
			tx.SavePerson(person(n).ID, p)
		}
		return nil
	}))
	check(b, st.Close())

	replies := make(chan shown, 1)
	core, _ := open(b, a, sender(func(_ chat.ID, m shown) { replies <- m }), bot.Options{})
	serve(b, core)
	for n := 0; b.Loop(); n++ {
		ev := newEvent(chat.MessageEvent, groupID(n%channels), person(n%people))
		ev.Text, ev.Server = "/stats", server
		handle(b, core, ev)
		if text := (<-replies).Text.String(); !strings.Contains(text, "leaders") {
			b.Fatalf("got %q", text)
		}
	}
}
