package question

import (
	"embed"
	"regexp"
	"slices"
	"sync"

	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/input/pattern"
)

//go:embed vocabulary
var vocabularyFiles embed.FS

// language is a file in vocabulary. en.toml explains it.
type language struct {
	Asking, Following, With, Comparing, Leave, Summary string
	AskingFirst                                        string `toml:"asking_first"`
	WhichGame                                          string `toml:"which_game"`
	HouseRule                                          string `toml:"house_rule"`
	OtherGames                                         string `toml:"other_games"`
	Adjectives, Alike                                  map[string]string
}

// vocabulary is every language's words together.
type vocabulary struct {
	pattern.Lexicon
	asking, askingFirst, following, houseRule, with, comparing, otherGames []pattern.Form
	whichGame, leave                                                       []pattern.Pattern
	summaries                                                              []*regexp.Regexp
	// adjectives are by the name of the game that they mean.
	adjectives map[string][]pattern.Form
	// synonyms names the list under [alike] that a form is in.
	synonyms map[pattern.Form]string
}

var known = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{adjectives: map[string][]pattern.Form{}, synonyms: map[pattern.Form]string{}}
	if err := pattern.ReadFiles(vocabularyFiles, "vocabulary/*.toml", v.add); err != nil {
		panic(err) // the files are part of the binary, and a test loads them
	}
	return v
})

func (v *vocabulary) add(lang language) error {
	v.asking = append(v.asking, v.Add(lang.Asking)...)
	v.askingFirst = append(v.askingFirst, v.Add(lang.AskingFirst)...)
	v.following = append(v.following, v.Add(lang.Following)...)
	v.houseRule = append(v.houseRule, v.Add(lang.HouseRule)...)
	v.with = append(v.with, v.Add(lang.With)...)
	v.comparing = append(v.comparing, v.Add(lang.Comparing)...)
	whichGame, err := v.ParseList(lang.WhichGame, nil, maxGap)
	if err != nil {
		return err
	}
	leave, err := v.ParseList(lang.Leave, nil, maxGap)
	if err != nil {
		return err
	}
	v.whichGame, v.leave = append(v.whichGame, whichGame...), append(v.leave, leave...)
	summary, err := regexp.Compile("^(?:" + lang.Summary + ")$")
	if err != nil {
		return err
	}
	v.summaries = append(v.summaries, summary)
	for game, list := range lang.Adjectives {
		v.adjectives[game] = append(v.adjectives[game], v.Add(list)...)
	}
	v.otherGames = append(v.otherGames, v.Add(lang.OtherGames)...)
	for _, f := range v.otherGames {
		v.synonyms[f] = "$other"
	}
	for name, list := range lang.Alike {
		for _, f := range v.Add(list) {
			v.synonyms[f] = "@" + name
		}
	}
	return nil
}

// words returns the first words of a text, with their forms.
func (v *vocabulary) words(text string) []pattern.Word {
	texts := spelling.Words(pattern.WithoutApostrophes(text))
	words := make([]pattern.Word, min(len(texts), pattern.MaxWords))
	for i := range words {
		words[i] = pattern.Word{Text: texts[i], Forms: v.Exact(texts[i])}
	}
	return words
}

func hasAny(patterns []pattern.Pattern, words []pattern.Word) bool {
	return slices.ContainsFunc(patterns, func(p pattern.Pattern) bool { return pattern.Find(p, words) != 0 })
}

// stemLength is how many bytes of a word stand for its stem.
const stemLength = 5

// stem returns the name of a folded word's synonyms, or else its first letters.
func (v *vocabulary) stem(word string) string {
	for _, f := range v.Exact(word) {
		if name, ok := v.synonyms[f]; ok {
			return name
		}
	}
	return word[:min(len(word), stemLength)]
}
