package action

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/bot/core/jobs"
	"mancalabot/bot/core/play"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/store"
)

// Registry is the features, joined. Its commands are in the order of help and the menus.
type Registry struct {
	Feature
	// AllHooks are in the order of the features.
	AllHooks []play.Hooks
}

// Join merges features. It panics if two declare the same name, which is a fault of the build.
func Join(features ...Feature) *Registry {
	all := &Registry{}
	all.Buttons = map[press.Verb]Button{press.Do: {Run: callButton, ReadOnly: true}}
	all.Jobs = map[store.JobName]jobs.Func{store.PromptExpiry: func(tx *play.Tx, s store.Subject) error { tx.DropPrompt(s); return nil }}
	var names map[string]Command
	for _, f := range features {
		for _, c := range f.Commands {
			merge(&names, map[string]Command{c.Name: c})
		}
		all.Commands = append(all.Commands, f.Commands...)
		all.Records = append(all.Records, f.Records...)
		merge(&all.Buttons, f.Buttons)
		merge(&all.Links, f.Links)
		merge(&all.Events, f.Events)
		merge(&all.Jobs, f.Jobs)
		merge(&all.Planned, f.Planned)
		merge(&all.Subjects, f.Subjects)
		merge(&all.Pictured, f.Pictured)
		all.AllHooks = append(all.AllHooks, f.Hooks)
		if f.Unrecognised != nil {
			all.Unrecognised = f.Unrecognised
		}
		if f.Crowded != nil {
			all.Crowded = f.Crowded
		}
		if f.Cards != nil {
			all.Cards = f.Cards
		}
	}
	slices.SortStableFunc(all.Commands, func(a, b Command) int {
		return cmp.Or(slices.Index(sections, a.Section)-slices.Index(sections, b.Section), a.Order-b.Order)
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

// Command returns the command of a name.
func (reg *Registry) Command(name string) (Command, bool) {
	if i := slices.IndexFunc(reg.Commands, func(c Command) bool { return c.Name == name }); i >= 0 {
		return reg.Commands[i], true
	}
	return Command{}, false
}

// Synonyms are what people try for a command, in any language: "/new" for /play.
var Synonyms = sync.OnceValue(func() typed.Aliases { return typed.ReadAliases("help.synonyms") })

// Nearest knows a command by a synonym, by its start, or with a slip.
func (reg *Registry) Nearest(word string) (Command, bool) {
	var names []string
	for _, c := range reg.Commands {
		names = append(names, c.Name)
	}
	name, _ := typed.Nearest(Synonyms().Resolve(word), names)
	return reg.Command(name)
}

// Slash is a command's name as a message cites it.
func Slash(name string) chat.Text { return chat.Text{{Kind: chat.Slash, Text: "/" + name}} }
