package render

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// Fact is something that can be asked of any game, and that one sentence answers.
type Fact string

// variant names the rulesets that share one answer. rulebook/facts.toml explains the names.
type variant string

// source is where a fact comes from: one of the constants, or the name of a reading of ours.
type source string

const (
	noSource    source = ""
	fromBook    source = "book"
	fromSummary source = "summary"
	// fromUsage is for the common rules of a game that has no one book.
	fromUsage     source = "usual"
	fromHouseRule source = "house"
)

func (s source) isOurs() bool {
	return !slices.Contains([]source{noSource, fromBook, fromSummary, fromUsage, fromHouseRule}, s)
}

// factEntry is a row of the table of facts.
type factEntry struct {
	// Topic is the page that tells more, if any does.
	Topic Topic
	// Yes and No list the variants in which the answer is so. In any other it is neither.
	Yes, No []variant
	// From gives the sources that are not the usual ones: the book of a game that has one, or the house rule that a variant names.
	From map[variant]source
	// About marks a fact that is no rule, and so has no source unless From gives one.
	About bool
	// Needs is the fact that answers in this one's place wherever its own answer is no.
	Needs Fact
	// Only is the one game that the fact is about.
	Only engine.Ruleset
	// Says is the fact whose sentences this one shares.
	Says Fact
}

type factTable struct {
	Facts   map[Fact]factEntry
	Traits  []string
	Other   map[source]string
	Lacking map[Topic]Fact
}

var facts = sync.OnceValue(func() factTable { return readRulebook[factTable]("facts") })

// Facts returns every fact, sorted.
func Facts() []Fact { return slices.Sorted(maps.Keys(facts().Facts)) }

// Exists reports whether f is in the table.
func (f Fact) Exists() bool {
	_, ok := facts().Facts[f]
	return ok
}

// Topic returns the page that tells more of f in a ruleset, which may be zero. It is "" if there is none.
func (f Fact) Topic(rs engine.Ruleset) Topic {
	topic := facts().Facts[f].Topic
	return cmp.Or(toldInstead(rs, topic), topic)
}

// Games returns the games that a question on f is about: those known, unless f belongs to one game.
// With none known, they are all that have the rule, or all there are if the question is which do.
func (f Fact) Games(known []engine.Ruleset, form Form) []engine.Ruleset {
	e := facts().Facts[f]
	switch {
	case !e.Only.IsZero() && (len(known) != 1 || known[0].Base() != e.Only):
		return []engine.Ruleset{e.Only}
	case len(known) > 0:
		return known
	}
	rule := e.Needs
	for _, other := range facts().Facts {
		if other.Needs == f && form.reply(yes) == neither {
			rule = f
		}
	}
	return slices.DeleteFunc(engine.Games(), func(rs engine.Ruleset) bool { return rule != "" && rule.in(rs).truth == no })
}

// truth is a fact's answer to a question that takes yes or no.
type truth int8

const (
	no truth = iota - 1
	neither
	yes
)

// statement is a fact as it stands in one ruleset.
type statement struct {
	rules    engine.Ruleset
	sentence Key
	truth    truth
	source   source
	// houseRule is the one that makes it so, if the source is [fromHouseRule].
	houseRule string
}

// variants returns those that apply to rs, the most particular first. Its house rules' come first, in their order.
func variants(rs engine.Ruleset) (all []variant) {
	for _, rule := range rs.HouseRules() {
		all = append(all, variant(rs.Name()+"_"+rule))
	}
	all = append(all, variant(rs.Name()))
	if rs.SowsStores() {
		all = append(all, "stores")
	}
	return append(all, "all")
}

// variantKey returns the most particular key under section.name that the catalogue has for rs.
func variantKey(rs engine.Ruleset, section, name string) Key {
	var keys []Key
	for _, v := range variants(rs) {
		keys = append(keys, keyOf(section, name, string(v)))
	}
	return firstKnown(keys...)
}

func (f Fact) in(rs engine.Ruleset) statement {
	e := facts().Facts[f]
	if e.Needs != "" {
		if lack := e.Needs.in(rs); lack.truth == no {
			lack.truth = neither
			return lack
		}
	}
	s := statement{rules: rs, sentence: variantKey(rs, "fact", string(cmp.Or(e.Says, f)))}
	all := variants(rs)
	i := slices.IndexFunc(all, func(v variant) bool {
		return s.sentence == keyOf("fact", string(f), string(v)) || slices.Contains(e.Yes, v) || slices.Contains(e.No, v)
	})
	switch {
	case slices.Contains(e.Yes, all[i]):
		s.truth = yes
	case slices.Contains(e.No, all[i]):
		s.truth = no
	}
	switch s.source = e.From[all[i]]; {
	case s.source != noSource, e.About:
	case i < len(rs.HouseRules()):
		s.source, s.houseRule = fromHouseRule, rs.HouseRules()[i]
	case rulebooks()[rs.Name()].HasBook:
		s.source = fromBook
	default:
		s.source = fromUsage
	}
	return s
}

// statement is [Fact.in], and also credits a house rule that changes only the numbers in a sentence.
func (v Voice) statement(f Fact, rs engine.Ruleset) statement {
	s := f.in(rs)
	if s.source != fromBook && s.source != fromUsage {
		return s
	}
	for _, rule := range rs.HouseRules() {
		if v.sayOf(must(rs.Base().With(rule)), s.sentence).String() != v.sayOf(rs.Base(), s.sentence).String() {
			s.source, s.houseRule = fromHouseRule, rule
		}
	}
	return s
}

// otherReading returns the house rule that reads the book another way on this point, unless there is none or it is on.
func (s statement) otherReading() string {
	if rule := facts().Other[s.source]; !slices.Contains(s.rules.HouseRules(), rule) {
		return rule
	}
	return ""
}

// sayOf words a fact, a reason or a trait with the words and numbers of a ruleset.
func (v Voice) sayOf(rs engine.Ruleset, key Key) chat.Text { return v.sayLike(rs, rs, key) }

// Stones fills the placeholders Stone and Stones with a game's words for its counters.
func (v Voice) Stones(rs engine.Ruleset) (one, several Arg) {
	return With("Stone", v.Say(variantKey(rs, "word", "stone"))), With("Stones", v.Say(variantKey(rs, "word", "stones")))
}

// sayLike is [Voice.sayOf] with another game's word for the stones.
func (v Voice) sayLike(rs, like engine.Ruleset, key Key) chat.Text {
	stone, stones := v.Stones(like)
	start := rs.Start()
	return v.Say(key, With("Game", v.Say(keyOf("game", rs.Name(), "name"))),
		stone, stones, With("Counts", v.Say(variantKey(rs, "word", "counts"))),
		Number("Holes", start.Columns()), Number("AllHoles", 2*start.Columns()), Number("Each", start.Count(engine.Hole{})),
		Number("Total", rs.Counters()), Number("Half", rs.Counters()/2), Number("ToWin", rs.Counters()/2+1), Number("Quiet", engine.QuietLimit))
}
