package seek

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store/kv"
)

const (
	// maxListed is how many open seeks are shown, and maxRead how many are read to find them. Seeks
	// of one pool are paired within minutes, so few more wait than there are pools.
	maxListed = 8
	maxRead   = 200
)

// isOpenTo reports whether who could be paired with a seek now, whatever their rating.
func isOpenTo(tx *play.Tx, s Seek, who match.Player) bool {
	return s.State == Waiting && !s.AwaitsCard && s.Player.ID != who.ID && tx.Now.Before(lapsesAt(s)) && reachable(tx, s) && tx.MayPair(who, s.Player)
}

// openSeeks returns those that the asker could take, nearest in rating first.
func openSeeks(r *action.Request) (open []Seek) {
	read, gaps := 0, map[ID]int{}
	for s := range seeks.Listed(r.Tx, seekIndex, kv.Named(rising)) {
		if isOpenTo(r.Tx, s, r.Who) {
			own := ratingIn(r, s.Rules)
			open, gaps[s.ID] = append(open, s), max(s.Rating-own, own-s.Rating)
		}
		if read++; read == maxRead {
			break
		}
	}
	slices.SortFunc(open, func(a, b Seek) int { return cmp.Or(cmp.Compare(gaps[a.ID], gaps[b.ID]), cmp.Compare(a.ID, b.ID)) })
	return open[:min(len(open), maxListed)]
}

func openSeeksButton(v render.Voice) chat.Button {
	return press.Button(v.Label("seek.open"), verbOpenSeeks, "")
}

func openSeeksPage(r *action.Request) chat.Message {
	v, open := r.Voice, openSeeks(r)
	own := []chat.Button{press.Button(v.Label("seek.own"), verbDraftSeek, "")}
	if len(open) == 0 {
		return chat.Message{Text: v.Say("seek.none_open"), Buttons: [][]chat.Button{own}, Private: true}
	}
	lines := []chat.Text{v.Say("seek.open_title")}
	var takes []chat.Button
	for i, s := range open {
		place := render.Number("Place", i+1)
		lines = append(lines, v.Say("seek.open_line", place, render.Word("Game", v.Title(s.Rules)), render.With("Clock", v.Clock(s.Clock)), render.Number("Rating", s.Rating)))
		takes = append(takes, press.Button(v.Label("seek.take", place), verbTake, fmt.Sprint(s.ID)).In(chat.Positive))
	}
	return chat.Message{Text: render.Join("\n\n", render.Join("\n", lines...), nameNotice(r)), Buttons: append(boards.Rows(takes, 4), own), Private: true}
}

func openSeeksPressed(r *action.Request, _ press.Data) error {
	if err := checkSeeking(r); err != nil {
		return err
	}
	r.Replace(openSeeksPage(r))
	return nil
}

// takeButton stands only under the notice about names. It seeks the same game, so the asker is paired only once the bot can reach them.
func takeButton(r *action.Request, d press.Data) error {
	if err := checkSeeking(r); err != nil {
		return err
	}
	id, _ := strconv.ParseUint(d.Arg, 10, 64)
	s, ok := load(r.Tx, ID(id))
	if !ok || !isOpenTo(r.Tx, s, r.Who) {
		r.Answer(r.Voice.Say("seek.gone"))
		r.Replace(openSeeksPage(r))
		return nil
	}
	return seek(r, s.proposal(), true, s.ID)
}
