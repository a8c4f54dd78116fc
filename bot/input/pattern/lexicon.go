package pattern

import (
	"cmp"
	"slices"
	"strings"

	"mancalabot/bot/chat/spelling"
)

// MinSlip is the length from which a form may have any slip. Shorter ones are a slip away from too many other words.
const MinSlip = 5

// Form is a folded word, a stem with its star, or a kind with its dollar sign.
type Form string

// Letters returns f without its star, and reports whether it had one.
func (f Form) Letters() (letters string, stem bool) { return strings.CutSuffix(string(f), "*") }

// Lexicon is the forms that a reader knows. The zero Lexicon is empty.
type Lexicon struct {
	// byInitial files the forms by their first byte, the longest first.
	byInitial [256][]Form
}

// Add is [ParseForms], and adds the forms to l.
func (l *Lexicon) Add(text string) []Form {
	forms := ParseForms(text)
	for _, f := range forms {
		if i, known := slices.BinarySearchFunc(l.byInitial[f[0]], f, longestFirst); !known {
			l.byInitial[f[0]] = slices.Insert(l.byInitial[f[0]], i, f)
		}
	}
	return forms
}

func longestFirst(a, b Form) int {
	x, _ := a.Letters()
	y, _ := b.Letters()
	return cmp.Or(len(y)-len(x), cmp.Compare(a, b))
}

// Exact returns the forms that a folded word has as it is spelt, the longest first. The word must not be empty.
func (l *Lexicon) Exact(word string) (forms []Form) {
	for _, f := range l.byInitial[word[0]] {
		if letters, stem := f.Letters(); word == letters || stem && strings.HasPrefix(word, letters) {
			forms = append(forms, f)
		}
	}
	return forms
}

// Near is [Lexicon.Exact] for a word with one slip. The first letter must be right, since people seldom miss it.
func (l *Lexicon) Near(word string) (forms []Form) {
	if len(word) < MinSlip-1 {
		return nil
	}
	for _, f := range l.byInitial[word[0]] {
		if f.near(word) {
			forms = append(forms, f)
		}
	}
	return forms
}

func (f Form) near(word string) bool {
	switch letters, stem := f.Letters(); {
	case len(letters) < MinSlip:
		// Only a swap keeps the same letters.
		return spelling.Near(word, letters) && slices.Equal(sortedBytes(word), sortedBytes(letters))
	case stem && len(letters) > MinSlip:
		return spelling.StartsNear(word, letters)
	default:
		return spelling.Near(word, letters)
	}
}

func sortedBytes(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
