package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Ruleset is a game and its house rules. It is a small comparable value. The zero
// Ruleset is no game: it is written as empty text and cannot be played.
type Ruleset struct {
	rules rules
	house houseRules
}

// Games returns each game without house rules.
func Games() []Ruleset {
	all := make([]Ruleset, len(games))
	for i, game := range games {
		all[i] = Ruleset{rules: game}
	}
	return all
}

// Rulesets returns each game with every combination of its house rules that is allowed.
func Rulesets() []Ruleset {
	var all []Ruleset
	for _, game := range games {
		for house := range 1 << len(game.profile().options) {
			if game.profile().allows(houseRules(house)) {
				all = append(all, Ruleset{game, houseRules(house)})
			}
		}
	}
	return all
}

// ParseRuleset reads a game's name and its house rules, joined by +, as in
// "lamlameta+round". Case and the order of the house rules do not matter.
func ParseRuleset(text string) (Ruleset, error) {
	name, house, hasHouse := strings.Cut(normalise(text), "+")
	r, err := gameNamed(name)
	if err != nil || !hasHouse {
		return r, err
	}
	for rule := range strings.SplitSeq(house, "+") {
		if r, err = r.With(rule); err != nil {
			return Ruleset{}, err
		}
	}
	return r, nil
}

func gameNamed(name string) (Ruleset, error) {
	var names []string
	for _, r := range Games() {
		if r.Name() == name {
			return r, nil
		}
		names = append(names, r.Name())
	}
	if name == "" {
		return Ruleset{}, fmt.Errorf("no game is named; start with %s", oneOf(names))
	}
	return Ruleset{}, fmt.Errorf("there is no game %s; choose %s", quote(name), oneOf(names))
}

// With returns r with one more house rule on. It refuses a rule that contradicts one
// that is on, such as a second number of seeds.
func (r Ruleset) With(houseRule string) (Ruleset, error) {
	options := r.Options()
	if len(options) == 0 {
		return r, fmt.Errorf("this game has no house rules; leave out %s", quote(houseRule))
	}
	i := slices.Index(options, normalise(houseRule))
	if i < 0 {
		return r, fmt.Errorf("%s has no house rule %s; choose %s", r.Name(), quote(houseRule), oneOf(options))
	}
	if game := r.profile(); !game.allows(r.house | 1<<i) {
		return r, fmt.Errorf("%s cannot have both %s and %s; keep one", r.Name(), game.named(r.house & game.exclusive)[0], options[i])
	}
	r.house |= 1 << i
	return r, nil
}

// IsZero reports whether r is no game.
func (r Ruleset) IsZero() bool { return r.rules == nil }

func (r Ruleset) profile() profile {
	if r.IsZero() {
		return profile{}
	}
	return r.rules.profile()
}

// Name returns the game's name in notation, such as "mangala".
func (r Ruleset) Name() string { return r.profile().name }

// Base returns the same game without house rules.
func (r Ruleset) Base() Ruleset { return Ruleset{rules: r.rules} }

// Options returns the house rules that the game has.
func (r Ruleset) Options() []string { return slices.Clone(r.profile().options) }

// HouseRules returns the house rules that are on.
func (r Ruleset) HouseRules() []string { return r.profile().named(r.house) }

// Offered returns what a menu offers of every game.
func Offered() (all []Ruleset) {
	for _, game := range Games() {
		all = append(all, game.Offered()...)
	}
	return all
}

// Offered returns the forms of this game that a menu offers, shortest first.
func (r Ruleset) Offered() []Ruleset {
	var offered []Ruleset
	for _, house := range r.profile().offered {
		offered = append(offered, Ruleset{r.rules, house})
	}
	return offered
}

// String returns the ruleset in notation, such as "lamlameta+round+free".
func (r Ruleset) String() string {
	return strings.Join(append([]string{r.Name()}, r.HouseRules()...), "+")
}

// MarshalText returns the ruleset in notation.
func (r Ruleset) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText is [ParseRuleset], except that empty text is the zero Ruleset.
func (r *Ruleset) UnmarshalText(text []byte) error { return unmarshal(r, text, ParseRuleset) }
