package study

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/play"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
)

// A board goes out as it was first posted when the coach is too busy to finish it.
func TestAGuardedPlayerIsOfferedNoGameEvenWithoutTheCoach(t *testing.T) {
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "games.db"), store.NewSchema(), kv.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	aylin, bora, onlooker := match.Player{ID: "telegram:1"}, match.Player{ID: "telegram:2"}, match.Player{ID: "telegram:3"}
	running := match.Pair(aylin, bora, engine.Games()[0], match.Terms{}, time.Unix(1e9, 0))
	err = st.Update(func(tx *store.Tx) error {
		tx.AddGame(store.Game{Match: running, Boards: []store.Board{{Chat: "telegram:-1"}}})
		b := board{shown: running.Game}
		b.source.Game = running.Game
		for who, want := range map[match.Player]bool{aylin: false, onlooker: true} {
			r := &action.Request{Tx: &play.Tx{Tx: tx}, Who: who, Voice: render.VoiceFor("en")}
			b.send(r, nil, func(m chat.Message) {
				r.Reply(m)
				for _, tag := range []string{usePlay, useChallenge, usePuzzle} {
					isUse := func(button chat.Button) bool { return button.Data == b.Button("", verbUse, tag).Data }
					if offered := slices.ContainsFunc(slices.Concat(m.Buttons...), isUse); offered != want {
						t.Errorf("%s is offered %q: %t", who.ID, tag, offered)
					}
				}
			})
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
