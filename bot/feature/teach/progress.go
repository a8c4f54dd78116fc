package teach

import (
	"slices"

	"mancalabot/bot/core/action"
	"mancalabot/engine"
	"mancalabot/store/kv"
)

// progress is the lessons that a person has finished, oldest first.
type progress []finishedLesson

// finishedLesson goes by the lesson's name, so that a course can be reordered.
type finishedLesson struct {
	Game engine.Ruleset `json:"game"`
	Name string         `json:"name"`
}

var learners = &kv.Kind[progress]{Bucket: "learners"}

func progressOf(r *action.Request) progress {
	p, _ := learners.Load(r.Tx, kv.Named(r.Who.ID))
	return p
}

func (p progress) has(l lesson) bool {
	return slices.Contains(p, finishedLesson{l.game.Ruleset(), l.Name})
}

// next returns the number of a game's first lesson that is not finished, or 0 if all are.
func (p progress) next(game engine.Ruleset) int {
	return 1 + slices.IndexFunc(courses()[game.Base()], func(l lesson) bool { return !p.has(l) })
}

// underWay returns the game of the latest lesson, unless its course is finished.
func (p progress) underWay() engine.Ruleset {
	if len(p) == 0 || p.next(p[len(p)-1].Game) == 0 {
		return engine.Ruleset{}
	}
	return p[len(p)-1].Game
}

// finish records that the asker has solved a lesson. The handler must return its error.
func finish(r *action.Request, l lesson) error {
	p := progressOf(r)
	if p.has(l) {
		return nil
	}
	if err := r.NeedWrite(); err != nil {
		return err
	}
	learners.Save(r.Tx, kv.Named(r.Who.ID), append(slices.Clip(p), finishedLesson{l.game.Ruleset(), l.Name}))
	return nil
}
