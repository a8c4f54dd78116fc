package operator

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/outbox"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
	"mancalabot/store/kv"
)

const (
	perPage = 8
	// maxRecord is how much of a game's moves a report shows.
	maxRecord = 300
)

// describe gives a person's name and id.
func describe(v render.Voice, p Person) chat.Text {
	id := chat.Text{{Kind: chat.Code, Text: string(p.ID)}}
	switch {
	case p.Forgotten, p.Hash.Sum == "":
		return v.Name(p.Player)
	case p.Name+p.Handle == "":
		return v.Say("operator.stranger", render.With("ID", id))
	}
	return render.Join(" ", v.Name(p.Player), id)
}

// readReport shows a report in an operator's private chat, and nowhere else.
func (d desk) readReport(_ *boards.Renderer, tx *store.Tx, show store.Show) (outbox.View, bool) {
	rep, ok := reports.Load(tx, kv.Numbered(show.Subject.ID))
	reader, _ := show.Chat.DirectWith()
	if !ok || !d.isOperator(match.PlayerID(reader)) {
		return outbox.View{}, false
	}
	m := rep.message(tx, render.VoiceFor(tx.Chat(show.Chat).Language))
	m.Alert = true
	return outbox.View{Draw: func(context.Context) chat.Message { return m }, Waits: true}, true
}

func (rep Report) said(v render.Voice, quote func(name, text string) render.Arg) chat.Text {
	var reason, words chat.Text
	if rep.Reason != "" {
		reason = v.Say(rep.Reason.key())
	}
	if rep.Words != "" {
		words = v.Say("operator.words", quote("Words", rep.Words))
	}
	return render.Join(" ", reason, words)
}

func (rep Report) message(tx *store.Tx, v render.Voice) chat.Message {
	lines := []chat.Text{v.Say("operator.report", render.Number("Number", int(rep.ID)), v.Moment("When", rep.Made)), rep.said(v, render.Quotation)}
	var rows [][]chat.Button
	for place, p := range rep.people() {
		line, label := render.Key("operator.about"), v.Label("operator.button.ban", render.With("Player", v.Name(p.Player)))
		if place == 0 {
			line, label = "operator.by", v.Label("operator.button.ban_maker")
		}
		lines = append(lines, v.Say(line, render.With("Person", describe(v, p))))
		// Whoever is reported comes before whoever reports.
		rows = slices.Insert(rows, max(0, place-1), []chat.Button{operationButton(label, opBan, inReport(rep.ID, place))})
	}
	if g, ok := tx.Game(rep.Game); ok && !g.Started.IsZero() {
		lines = append(lines, v.OnlookerListing(g.Match), chat.Text{{Kind: chat.Code, Text: chat.Cut(g.Game.String(), maxRecord)}})
	}
	rows = append(rows, []chat.Button{operationButton(v.Label("operator.button.close"), opClose, rep.ID)})
	return chat.Message{Text: render.Clip(render.Join("\n", lines...), chat.MaxText), Buttons: rows, Private: true}
}

// pageOf returns the records of a page, the newest first. The word that names a page starts with a p, unlike a report's number.
func pageOf[T any](r *action.Request, kind *kv.Kind[T], op operation, word string) (page []T, footer chat.Text, turns [][]chat.Button) {
	keys := r.Tx.KV().Keys(kind.Bucket, nil)
	if len(keys) == 0 {
		return nil, nil, nil
	}
	slices.Reverse(keys)
	number, _ := strconv.Atoi(strings.TrimPrefix(word, "p")) // anything else is the first
	keys, footer, turns = boards.Page(r.Voice, keys, perPage, number, func(label string, page int) chat.Button {
		return operationButton(label, op, fmt.Sprint("p", page))
	})
	for _, k := range keys {
		if record, ok := kind.Load(r.Tx, k); ok {
			page = append(page, record)
		}
	}
	return page, footer, turns
}

// listReports sends a page of the open reports, or the one whose number is word.
func listReports(r *action.Request, word string) error {
	v := r.Voice
	if word != "" && !strings.HasPrefix(word, "p") {
		rep, err := numberedReport(r, word)
		if err == nil {
			r.Reply(rep.message(r.Tx.Tx, v))
		}
		return err
	}
	page, footer, turns := pageOf(r, reports, opReports, word)
	var lines chat.Text
	var opens []chat.Button
	for _, rep := range page {
		lines = render.Join("\n", lines, v.Say("operator.report_line", render.Number("Number", int(rep.ID)), render.With("Player", v.Name(rep.By.Player)), render.With("Words", rep.said(v, render.Quoted))))
		opens = append(opens, operationButton(v.Label("operator.button.report", render.Number("Number", int(rep.ID))), opReports, rep.ID))
	}
	title := v.Say(titleFor(page, "operator.reports", "operator.no_reports"))
	r.Replace(chat.Message{
		Text:    render.Join("\n\n", render.Join("\n", title, lines, footer), v.Say("operator.usage")),
		Buttons: slices.Concat(boards.Rows(opens, 4), turns, [][]chat.Button{{operationButton(v.Label("operator.button.bans"), opBans)}}), Private: true,
	})
	return nil
}

func listBans(r *action.Request, word string) error {
	v := r.Voice
	page, footer, turns := pageOf(r, bans, opBans, word)
	lines := []chat.Text{v.Say(titleFor(page, "operator.bans", "operator.no_bans"))}
	var lifts []chat.Button
	for i, b := range page {
		place := render.Number("Number", i+1)
		lines = append(lines, v.Say("operator.ban_line", place, render.With("Person", describe(v, b.Whom)), v.Day("Date", b.Made)))
		lifts = append(lifts, operationButton(v.Label("operator.button.unban", place), opUnban, fmt.Sprint("ban-", b.ID)))
	}
	r.Replace(chat.Message{Text: render.Join("\n", append(lines, footer)...), Buttons: append(boards.Rows(lifts, 2), turns...), Private: true})
	return nil
}

func titleFor[T any](page []T, some, none render.Key) render.Key {
	if len(page) == 0 {
		return none
	}
	return some
}
