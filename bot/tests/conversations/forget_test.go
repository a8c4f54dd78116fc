package conversations

import (
	"strconv"
	"strings"
	"testing"

	"mancalabot/engine/match"
	"mancalabot/store"
)

// Copies of one finished game stand in for a long history.
var copyStep = on(`game (\d+) is played 250 times more`, func(c *conversation, a []string) {
	s := c.stage.(*coreStage)
	id, err := strconv.ParseUint(a[0], 10, 63)
	must(s.t, err)
	must(s.t, s.store.Update(func(tx *store.Tx) error {
		g, _ := tx.Game(match.ID(id))
		g.Boards[0].Message = ""
		for range 250 {
			tx.AddGame(g)
		}
		return nil
	}))
})

// Nothing settles after this step, so no job runs.
var askStep = on(`before any job, (\w+) gets (.+) and never (\w+) from (.+)`, func(c *conversation, a []string) {
	s := c.stage.(*coreStage)
	ev := s.said(a[0], c.where(), a[3])
	ev.Responder = s.hall
	c.act(a[0], func() {
		_, err := s.Handle(s.t.Context(), ev)
		must(s.t, err)
	})
	c.expect(strings.Contains(c.news(), a[1]) && !strings.Contains(c.news(), a[2]))
})

func TestForgettingALongHistory(t *testing.T) {
	playScript(t, "testdata/forget/long_history.txt", newCoreStage(t), append([]step{copyStep, askStep}, coreSteps...)...)
}
