package action

import (
	"mancalabot/bot/chat"
	"mancalabot/bot/core/play"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
)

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
