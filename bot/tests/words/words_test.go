// Package words checks that each word given to a command is either used or named in a refusal.
package words

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mancalabot/bot"
	"mancalabot/bot/chat"
	"mancalabot/bot/core/action"
	"mancalabot/bot/input/typed"
)

var (
	everyWord = flag.Bool("every-word", false, "try every combination of up to three of each command's words, in every scene")
	wordsSeed = flag.Uint64("words-seed", 1, "the seed of the combinations that are tried otherwise")
)

const (
	nonsense = "foo"
	// sampled is how many combinations of each command's words a short run draws.
	sampled = 6
)

// A word is one or more words of a vocabulary that go together: "3 sets".
type word struct {
	text string
	// rivals are the other words of its kind.
	rivals           []string
	wrong, isDefault bool
}

func (v vocabulary) words(s scene) (all []word) {
	defaults := v.defaults
	if s.room != group {
		defaults = slices.Concat(defaults, v.privateDefaults)
	}
	for _, k := range append(slices.Clone(v.kinds), oneOf("", "#1", "#2"), oneOf("", "@bora", "@cem")) {
		for i, text := range k.words {
			all = append(all, word{text: text, rivals: slices.Delete(slices.Clone(k.words), i, i+1), isDefault: slices.Contains(defaults, text)})
		}
	}
	for _, text := range append(slices.Clone(v.wrong), nonsense) {
		all = append(all, word{text: text, wrong: true})
	}
	return all
}

func TestEveryCommandHasItsWords(t *testing.T) {
	for _, c := range bot.Declared().Commands {
		var kinds []string
		found := false
		for name, v := range vocabularies {
			if commandOf(name) == string(c.Name) {
				found = true
				for _, k := range v.kinds {
					kinds = append(kinds, strings.Fields(k.name)...)
				}
			}
		}
		if !found {
			t.Errorf("/%s has no entry in vocabularies", c.Name)
		}
		for _, o := range c.Options {
			if (o.Kind == chat.Words || o.Kind == chat.Switch) && !slices.Contains(kinds, o.Name) {
				t.Errorf("/%s has no words for its option %s", c.Name, o.Name)
			}
		}
	}
}

// commandOf returns the command of an entry in vocabularies. One with several entries has a comma after its name.
func commandOf(entry string) string {
	name, _, _ := strings.Cut(entry, ",")
	return name
}

func TestEveryWordIsUsedOrNamed(t *testing.T) {
	var commands, followed, faults int
	for i, entry := range slices.Sorted(maps.Keys(vocabularies)) {
		v, random := vocabularies[entry], rand.New(rand.NewPCG(*wordsSeed, uint64(i)))
		if v.passedOn {
			continue
		}
		t.Run(entry, func(t *testing.T) {
			tried := scenes
			if !*everyWord {
				tried = scenes[random.IntN(len(scenes)):][:1]
			}
			var accepted []string
			for _, s := range tried {
				tr := newTrial(t, v, s)
				for _, words := range choose(v.words(s), random) {
					for _, fault := range tr.faults(commandOf(entry), words) {
						faults++
						t.Errorf("%s: %s", s.name, fault)
					}
				}
				commands += len(tr.known)
				for text, out := range tr.known {
					if !out.refused {
						accepted = append(accepted, text)
					}
				}
			}
			followed += len(accepted)
			// A command that refused everything would have no faults.
			for _, k := range v.kinds {
				for _, w := range k.words {
					if *everyWord && !slices.ContainsFunc(accepted, func(text string) bool { return strings.Contains(text, " "+w) }) {
						t.Errorf("no command with %q is followed", w)
					}
				}
			}
		})
	}
	t.Logf("%d commands, of which %d were followed; %d faults", commands, followed, faults)
}

// choose returns the sets of up to three words or, for a short run, the single words, the pairs of rivals and a sample.
func choose(words []word, random *rand.Rand) (chosen [][]word) {
	var others [][]word
	for i, a := range words {
		chosen = append(chosen, []word{a})
		for j, b := range words[:i] {
			if slices.Contains(a.rivals, b.text) {
				chosen = append(chosen, []word{b, a})
			} else {
				others = append(others, []word{b, a})
			}
			for _, c := range words[:j] {
				others = append(others, []word{c, b, a})
			}
		}
	}
	if !*everyWord {
		random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
		others = others[:min(len(others), sampled)]
	}
	return append(chosen, others...)
}

func orders(words []word) (all [][]word) {
	if len(words) < 2 {
		return [][]word{words}
	}
	for i, first := range words {
		for _, rest := range orders(slices.Delete(slices.Clone(words), i, i+1)) {
			all = append(all, append([]word{first}, rest...))
		}
	}
	return all
}

// faults tries words in every order. It returns a line for each order that is followed and misread.
func (tr *trial) faults(command string, words []word) (found []string) {
	var first string
	for _, order := range orders(words) {
		text := line(command, order)
		out := tr.try(text)
		if out.refused {
			continue
		}
		why := tr.misread(command, order, out)
		if why == "" && !slices.ContainsFunc(order, out.names) {
			if first == "" {
				first = text
			} else if out != tr.try(first) {
				why = "it differs from " + first
			}
		}
		if why != "" {
			found = append(found, fmt.Sprintf("%s: %s", text, why))
		}
	}
	return found
}

// misread says which word of a command that was followed is neither used nor named, if any.
func (tr *trial) misread(command string, words []word, out outcome) string {
	for i, w := range words {
		changes := func(to ...word) bool {
			return tr.try(line(command, slices.Replace(slices.Clone(words), i, i+1, to...))) != out
		}
		switch {
		case out.names(w) || w.isDefault:
		case w.wrong:
			return w.text + " is not refused or named"
		case slices.ContainsFunc(words, func(o word) bool { return slices.Contains(w.rivals, o.text) && !out.names(o) }):
			return w.text + " and its rival are both accepted"
		// A word that can be left out restates a default, if a rival in its place has another outcome.
		case !changes() && !slices.ContainsFunc(w.rivals, func(rival string) bool { return changes(word{text: rival}) }):
			return w.text + " changes nothing"
		}
	}
	return ""
}

func line(command string, words []word) string {
	text := "/" + command
	for _, w := range words {
		text += " " + w.text
	}
	return text
}

var quotation = regexp.MustCompile(`“[^”]*”`)

// names reports whether the reply quotes a word.
func (out outcome) names(w word) bool {
	return slices.ContainsFunc(quotation.FindAllString(out.said, -1), func(quoted string) bool { return strings.Contains(quoted, w.text) })
}

func TestAWordThatIsPassedOverIsCaught(t *testing.T) {
	reply := func(words func([]string) string) func(*action.Request, typed.Args) error {
		return func(r *action.Request, args typed.Args) error {
			r.Tell(chat.Text{{Text: "Done: " + words(args.Words)}})
			return nil
		}
	}
	tr := newTrial(t, vocabulary{}, scenes[0],
		action.Command{Name: "deaf", ReadsAnyWords: true, Run: reply(func([]string) string { return "" })},
		action.Command{Name: "echo", ReadsAnyWords: true, Run: reply(func(words []string) string { return strings.Join(words, " ") })})
	easy, hard := word{text: "easy", rivals: []string{"hard"}}, word{text: "hard", rivals: []string{"easy"}}
	for _, c := range []struct {
		command string
		words   []word
		want    string
	}{
		{"deaf", []word{hard}, "hard changes nothing"},
		{"echo", []word{easy, hard}, "both accepted"},
		{"echo", []word{{text: nonsense, wrong: true}}, "not refused or named"},
		{"echo", []word{hard, {text: "kalah"}}, "differs from /echo hard kalah"},
	} {
		if got := tr.faults(c.command, c.words); len(got) == 0 || !strings.Contains(got[0], c.want) {
			t.Errorf("%s: got %q, want %q", line(c.command, c.words), got, c.want)
		}
	}
}
