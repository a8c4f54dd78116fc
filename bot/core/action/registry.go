package action

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/boards"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/outbox"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
	"mancalabot/store"
)

// Registry is the features, joined. Its commands are in the order of help and the menus.
type Registry struct {
	// Feature has all but the hooks, which stay in features.
	Feature
	features []Feature
	byName   map[command.Name]Command
}

// Join merges features. It panics if two declare the same name, which is a fault of the build.
func Join(features ...Feature) *Registry {
	all := &Registry{features: features}
	all.Buttons = map[press.Verb]Button{press.Do: {Run: callButton, ReadOnly: true}}
	all.Jobs = map[store.JobName]jobs.Func{promptExpiry: func(tx *play.Tx, s store.Subject) error { dropPrompt(tx.Tx, s); return nil }}
	all.Records = []store.Records{promptRecords}
	for _, f := range features {
		for _, c := range f.Commands {
			merge(&all.byName, map[command.Name]Command{c.Name: c})
		}
		all.Commands = append(all.Commands, f.Commands...)
		all.Records = append(all.Records, f.Records...)
		merge(&all.Buttons, f.Buttons)
		merge(&all.Links, f.Links)
		merge(&all.Events, f.Events)
		merge(&all.Jobs, f.Jobs)
		merge(&all.Planned, f.Planned)
		merge(&all.Subjects, f.Subjects)
		all.Starter, all.Daily = cmp.Or(f.Starter, all.Starter), cmp.Or(f.Daily, all.Daily)
		if f.Unrecognised != nil {
			all.Unrecognised = f.Unrecognised
		}
		if f.Admit != nil {
			all.Admit = f.Admit
		}
		if f.Unlisted != nil {
			all.Unlisted = f.Unlisted
		}
		if f.Crowded != nil {
			all.Crowded = f.Crowded
		}
		if f.Cards != nil {
			all.Cards = f.Cards
		}
	}
	slices.SortStableFunc(all.Commands, func(a, b Command) int {
		return cmp.Or(slices.Index(Sections, a.Section)-slices.Index(Sections, b.Section), a.Order-b.Order)
	})
	return all
}

func merge[K comparable, V any](into *map[K]V, from map[K]V) {
	if *into == nil {
		*into = map[K]V{}
	}
	for k, v := range from {
		if _, taken := (*into)[k]; taken {
			panic(fmt.Sprintf("two features declare %v", k))
		}
		(*into)[k] = v
	}
}

// Readers returns the outbox's reader for each kind of subject, games included.
func (reg *Registry) Readers(renderer *boards.Renderer, games *play.Games) map[store.SubjectKind]outbox.Reader {
	all := map[store.SubjectKind]outbox.Reader{store.GameKind: renderer.GameReader(games)}
	for kind, read := range reg.Subjects {
		all[kind] = func(tx *store.Tx, show store.Show) (outbox.View, bool) { return read(renderer, tx, show) }
	}
	return all
}

// Offers reports whether there is such a command, and it is not turned off.
func (reg *Registry) Offers(name command.Name) bool {
	c, ok := reg.byName[name]
	return ok && !c.Off
}

// Command returns the command that a word names.
func (reg *Registry) Command(word string) (Command, bool) {
	c, ok := reg.byName[command.Name(word)]
	return c, ok
}

// Synonyms are what people try for a command, in any language: "/new" for /play.
var Synonyms = sync.OnceValue(func() typed.Aliases { return typed.ReadAliases("help.synonyms") })

// Nearest knows a command by a synonym, by its start, or with a slip.
func (reg *Registry) Nearest(word string) (Command, bool) {
	var names []string
	for _, c := range reg.Commands {
		names = append(names, string(c.Name))
	}
	name, _ := typed.Nearest(Synonyms().Resolve(word), names)
	return reg.Command(name)
}

// Slash is a command's name as a message cites it.
func Slash(name command.Name) chat.Text {
	return chat.Text{{Kind: chat.Slash, Text: "/" + string(name)}}
}

// Hooks returns the features' hooks on games, in the order of the features.
func (reg *Registry) Hooks() (all []play.Hooks) {
	for _, f := range reg.features {
		all = append(all, f.Hooks)
	}
	return all
}

// OnJoin runs each feature's hook, until one answers.
func (reg *Registry) OnJoin(r *Request, code string) (answered bool, err error) {
	for _, f := range reg.features {
		if f.OnJoin != nil && !answered {
			answered, err = f.OnJoin(r, code)
		}
	}
	return answered, err
}

// OnCancel runs each feature's hook, until one answers.
func (reg *Registry) OnCancel(r *Request, args typed.Args) (answered bool, err error) {
	for _, f := range reg.features {
		if f.OnCancel != nil && !answered {
			answered, err = f.OnCancel(r, args)
		}
	}
	return answered, err
}

// answerWords runs each feature's OnWords until one answers, and otherwise Unrecognised.
func (reg *Registry) answerWords(r *Request, line typed.Line) error {
	if reg.Unlisted != nil && line.Command != "" {
		if answered, err := reg.Unlisted(r, line); answered {
			return err
		}
	}
	for _, f := range reg.features {
		if f.OnWords != nil && line.Command == "" {
			if answered, err := f.OnWords(r, line.Args); answered {
				return err
			}
		}
	}
	return reg.Unrecognised(r, line)
}

// OnAway returns the features' warnings, a line each.
func (reg *Registry) OnAway(r *Request) (warnings chat.Text) {
	for _, f := range reg.features {
		if f.OnAway != nil {
			warnings = render.Join("\n", warnings, f.OnAway(r))
		}
	}
	return warnings
}

// OnUnreachable runs each feature's hook.
func (reg *Registry) OnUnreachable(tx *play.Tx, who match.Player) {
	for _, f := range reg.features {
		if f.OnUnreachable != nil {
			f.OnUnreachable(tx, who)
		}
	}
}

// OnBan runs each feature's hook.
func (reg *Registry) OnBan(tx *play.Tx, who match.Player) {
	for _, f := range reg.features {
		if f.OnBan != nil {
			f.OnBan(tx, who)
		}
	}
}

// admit runs a handler, unless its sender is kept out.
func (reg *Registry) admit(r *Request, h handler) error {
	if reg.Admit != nil && (r.Event.Kind == chat.MessageEvent || r.Pressed()) {
		if admitted, err := reg.Admit(r, h.always); !admitted {
			return err
		}
	}
	return h.run(r)
}
