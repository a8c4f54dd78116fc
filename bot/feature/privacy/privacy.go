// Package privacy says what is kept about a person, gives it to them, and forgets it on request.
package privacy

import (
	"context"
	"encoding/json"
	"time"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/core/startlink"
	"mancalabot/bot/input/typed"
	"mancalabot/render"
)

const (
	verbData press.Verb = "data"
	// verbAskForget asks the question that verbForget answers.
	verbAskForget press.Verb = "forget?"
	verbForget    press.Verb = "forget"
)

// gamesRoom keeps a person's file, once it is indented, within every platform's limit. docs/privacy.md states it.
const gamesRoom = 4 << 20

// Feature declares the package's commands, buttons and link. backupsKept is how
// long the bot's backups are kept, or zero if it takes none.
func Feature(operator chat.Operator, backupsKept time.Duration) action.Feature {
	backups := backupRetention(backupsKept)
	explain := func(r *action.Request, args typed.Args) error { return privacyCommand(r, args, operator) }
	return action.Feature{
		Commands: []action.Command{
			{Name: "privacy", Section: action.More, Order: 4, Private: true, Run: explain, ReadOnly: true, Anonymous: true, Always: true,
				Keywords: []render.Key{"input.data", "input.own"}, Options: []action.Option{{Name: "data", Kind: chat.Switch}}},
			{Name: command.Forget, Section: action.More, Order: 4, Private: true, Run: backups.forgetCommand, Always: true,
				Keywords: []render.Key{"input.confirm", "input.own"}, Options: []action.Option{action.ConfirmOption}},
		},
		Buttons: map[press.Verb]action.Button{
			verbData:      {Run: func(r *action.Request, _ press.Data) error { return sendData(r) }, ReadOnly: true, Always: true},
			verbAskForget: {Run: func(r *action.Request, _ press.Data) error { return askToForget(r) }, ReadOnly: true, Always: true},
			verbForget:    {Run: backups.forgetButton, Always: true},
		},
		Links: map[startlink.Kind]action.LinkFunc{startlink.Data: func(r *action.Request, _ startlink.Link) error { return sendData(r) }},
	}
}

func privacyCommand(r *action.Request, args typed.Args, operator chat.Operator) error {
	if _, data := args.TakeAny("input.data"); data {
		return sendData(r)
	}
	v := r.Voice
	r.ReplyEphemeral(render.Join("\n\n", v.Say("privacy.kept"), v.Say("privacy.seen"), render.Join("\n", v.Say("privacy.reach"), v.Operator(operator))),
		[]chat.Button{press.Button(v.Label("privacy.button.data"), verbData, ""), press.Button(v.Label("privacy.button.forget"), verbAskForget, "")})
	return nil
}

// sendData gives the asker a file of all that is kept about them. They may have thousands of games, so it is made after the transaction.
func sendData(r *action.Request) error {
	if !r.FromPerson() {
		return r.Refuse("refuse.anonymous")
	}
	r.ReplyPrivate(chat.Message{Text: r.Voice.Say("apology.busy")}, startlink.Link{Kind: startlink.Data})
	r.FinishWith(func(ctx context.Context, m chat.Message) chat.Message {
		_ = r.View(func(tx *play.Tx) error { // after an error the apology stands
			data, err := tx.PersonalData(ctx, r.Who, tx.Now, gamesRoom)
			if err != nil {
				return err
			}
			file, err := json.MarshalIndent(data, "", " ")
			if err != nil {
				return err
			}
			m.Text = r.Voice.Say("privacy.file", render.With("ID", chat.Text{{Kind: chat.Code, Text: string(r.Who.ID)}}))
			if data.GamesLeftOut > 0 {
				m.Text = render.Join(" ", m.Text, r.Voice.Say("privacy.left_out", render.Number("Games", data.GamesLeftOut)))
			}
			m.File = &chat.File{Name: "my-data.json", Data: append(file, '\n')}
			return nil
		})
		return m
	})
	return nil
}
