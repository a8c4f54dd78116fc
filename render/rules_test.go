package render

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"mancalabot/bot/chat"
	"mancalabot/engine"
)

// showsTopic reports whether a move is an example of a topic.
func showsTopic(rs engine.Ruleset, topic Topic, tr engine.Trace) bool {
	n := func(kind engine.StepKind) int { return len(narrator{Trace: tr}.steps(kind)) }
	switch topic {
	case "sowing":
		return n(engine.Lift) == 1 && n(engine.Drop) > 1 && n(engine.Drop) == len(tr.Steps)-1
	case "relay":
		return n(engine.Lift) > 1
	case "opening":
		return tr.Before.Phase() == engine.Opening
	case "pairs":
		return n(engine.Skip) > 0
	case "stores":
		return n(engine.Again) == 1
	case "feeding":
		return n(engine.Fed) == 1
	case "capture":
		if rs.HasStores() {
			return n(engine.Capture) > 0
		}
		return n(engine.Capture) == 2 && !slices.Contains(rs.HouseRules(), "chain") || n(engine.Capture) > 2
	case "passing":
		if slices.Contains(rs.HouseRules(), "free") {
			return tr.Before.Phase() == engine.Playing && tr.Steps[0].Count == 2
		}
		return n(engine.Pass) == 1
	case "ending":
		return tr.After.Phase() == engine.Over || n(engine.RoundEnd) > 0
	case "stalemate":
		return n(engine.Agreed) == 1 && n(engine.Gather) > 0
	case "rounds":
		return n(engine.Refill) > 0 && strings.Contains(tr.After.String(), "x")
	case "winning":
		return tr.After.Result() == engine.SouthWins
	}
	return false
}

func TestExamplesShowTheirTopicUnderAllHouseRules(t *testing.T) {
	for _, rs := range engine.Rulesets() {
		for _, topic := range Related(rs, Overview) {
			c, _ := chapterOn(rs, topic)
			g := c.example(rs)
			var ok bool
			switch {
			case topic == "setup", topic == boardTopic:
				ok = g.Position() == rs.Start()
			case topic == "origin", topic == "closed", topic == VariantsTopic, c.Practical:
				ok = g.IsZero()
			default:
				ok = g.Len() > 0 && g.Ruleset() == rs && showsTopic(rs, topic, g.Traces(g.Len() - 1)[0])
			}
			if !ok {
				t.Errorf("%s: %q is no example of %s", rs, g, topic)
			}
		}
	}
}

func TestRulebooksNameOnlyTopicsThatCanBeAsked(t *testing.T) {
	for game, book := range rulebooks() {
		for asked, told := range book.Instead {
			if rs := parseGame(game).Ruleset(); !slices.Contains(Topics(), asked) || !HasTopic(rs, told) {
				t.Errorf("%s cannot tell of %q instead of %q", game, told, asked)
			}
		}
		for _, c := range book.Chapters {
			for _, topic := range c.Related {
				if !slices.Contains(Topics(), topic) {
					t.Errorf("%s: no rulebook has %q", game, topic)
				}
			}
		}
	}
}

func TestEveryAnswerFits(t *testing.T) {
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		for _, topic := range Topics() {
			for _, style := range Styles() {
				checkFits(t, v.Rules(rs, topic, style), chat.MaxText)
			}
		}
	})
}

func wrappedLines(text string, width int) (n int) {
	for line := range strings.Lines(text) {
		used := width
		for word := range strings.FieldsSeq(line) {
			size := utf8.RuneCountInString(word)
			if used += 1 + size; used > width {
				n, used = n+1, size
			}
		}
	}
	return n
}

func TestOverviewFitsAPhoneScreen(t *testing.T) {
	everywhere(t, func(t *testing.T, v Voice, rs engine.Ruleset) {
		text := v.Rules(rs, Overview, Text).String()
		if n := wrappedLines(text, 38); n > 18 {
			t.Errorf("%d lines:\n%s", n, text)
		}
	})
}

func TestGoldenAnswers(t *testing.T) {
	var b strings.Builder
	for _, name := range []string{"mangala+six+chain+even", "lamlameta", "mangala-modern", "kalah", "oware"} {
		for _, topic := range Topics() {
			fmt.Fprintf(&b, "# %s %s\n%s\n\n", name, topic, markdown(VoiceFor("en").Rules(parseGame(name).Ruleset(), topic, Text)))
		}
	}
	checkGolden(t, filepath.Join("testdata", "answers.txt"), strings.TrimSuffix(b.String(), "\n"))
}

func TestRulesPageMatchesTheCatalogue(t *testing.T) {
	const begin, end = "<!-- generated -->\n", "<!-- end generated -->\n"
	path := filepath.Join("..", "docs", "rules.md")
	head, rest, _ := strings.Cut(readText(path), begin)
	_, tail, ok := strings.Cut(rest, end)
	if !ok {
		t.Fatalf("%s has lost the comments around its generated part", path)
	}
	v := VoiceFor("en")
	var b strings.Builder
	shared := writeSharedRules(&b, v)
	for _, rs := range engine.Games() {
		writeRules(&b, v, rs, shared)
	}
	writeReadings(&b, v)
	checkGolden(t, path, head+begin+b.String()+"\n"+end+tail)
}

// leftToTheBot are the facts that the page leaves out, since they follow from its other sentences.
var leftToTheBot = []Fact{"into_theirs", "capture_book", "pass_choice", "has_pairs", "pair_own", "has_stores", "closed", "opening_pattern", "lone"}

// pageSentence puts a reading of ours in italics.
func pageSentence(v Voice, s statement) string {
	text := markdown(v.AsSentence(v.sayOf(s.rules, s.sentence)))
	if s.source.isOurs() {
		return "*" + text + "*"
	}
	return text
}

// writeSharedRules tells once what would be repeated under each game, and returns its sentences.
func writeSharedRules(b *strings.Builder, v Voice) map[Key]bool {
	rs := parseGame("mangala").Ruleset()
	sowing, stalemate, resets := Fact("sowing").in(rs), Fact("stalemate").in(rs), Fact("stalemate_resets").in(rs)
	fmt.Fprintf(b, "\n## Every game\n\n%s Exceptions are under each game.\n\n", pageSentence(v, sowing))
	fmt.Fprintf(b, "%s %s In Lamlameta a stalemate ends only the round, and each round counts afresh.\n", pageSentence(v, stalemate), pageSentence(v, resets))
	return map[Key]bool{sowing.sentence: true}
}

// writeRules gives a game's rules by topic, each sentence once, and then its house rules. Of its origin it gives only the book.
func writeRules(b *strings.Builder, v Voice, rs engine.Ruleset, shared map[Key]bool) {
	fmt.Fprintf(b, "\n## %s\n", v.Title(rs))
	book, told := rulebooks()[rs.Name()], maps.Clone(shared)
	if book.HasBook {
		fmt.Fprintf(b, "\n%s\n", pageSentence(v, Fact("book").in(rs)))
	}
	for _, c := range book.Chapters {
		if c.Practical || c.Name == "origin" || c.Name == "stalemate" {
			continue
		}
		var sentences []string
		for _, f := range c.Facts {
			if s := f.in(rs); !told[s.sentence] && !slices.Contains(leftToTheBot, f) {
				told[s.sentence] = true
				sentences = append(sentences, pageSentence(v, s))
			}
		}
		if len(sentences) > 0 {
			fmt.Fprintf(b, "\n**%s.** %s\n", v.TopicName(c.Name), strings.ReplaceAll(strings.Join(sentences, " "), "* *", " "))
		}
	}
	if len(rs.Options()) > 0 {
		b.WriteString("\nHouse rules:\n\n")
	}
	for _, rule := range rs.Options() {
		fmt.Fprintf(b, "- `%s`: %s\n", rule, markdown(v.houseRuleChange(rs, rule)))
	}
}

// writeReadings gives the reason for each of our readings once, under the first game and topic that have it.
func writeReadings(b *strings.Builder, v Voice) {
	b.WriteString("\n## Our readings\n")
	told := map[source]bool{}
	var game engine.Ruleset
	for _, rs := range engine.Rulesets() {
		for _, topic := range Related(rs, Overview) {
			var reasons []string
			for _, f := range Facts() {
				if f.Topic(rs) != topic || f.Games([]engine.Ruleset{rs}, Open)[0] != rs {
					continue
				}
				s := f.in(rs)
				if !s.source.isOurs() || told[s.source] {
					continue
				}
				told[s.source] = true
				reasons = append(reasons, markdown(v.AsSentence(v.reason(s))))
				if other := s.otherReading(); other != "" {
					reasons = append(reasons, fmt.Sprintf("(`%s` differs.)", other))
				}
			}
			if len(reasons) == 0 {
				continue
			}
			if game != rs.Base() {
				game = rs.Base()
				fmt.Fprintf(b, "\n### In %s\n", v.Title(game))
			}
			fmt.Fprintf(b, "\n**%s.** %s\n", v.TopicName(topic), strings.Join(reasons, " "))
		}
	}
}
