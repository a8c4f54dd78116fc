package play

import (
	"slices"
	"strings"
)

const (
	// codeLetters is Crockford's base 32, which has no two that look alike.
	codeLetters = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	// codeLength gives 50 bits.
	codeLength = 10
)

var lookAlikes = strings.NewReplacer("O", "0", "I", "1", "L", "1")

// NewCode returns a code for /join that is not in use.
func (tx *Tx) NewCode() string {
	for {
		code := make([]byte, codeLength)
		for i := range code {
			code[i] = codeLetters[tx.Random(len(codeLetters))]
		}
		has := func(h Hooks) bool { return h.HasCode != nil && h.HasCode(tx, string(code)) }
		if _, invites := tx.Invitation(string(code)); !invites && !slices.ContainsFunc(tx.games.Hooks, has) {
			return string(code)
		}
	}
}

// ReadCode returns a typed code as it is stored, and reports whether it has a code's length.
func ReadCode(text string) (string, bool) {
	code := lookAlikes.Replace(strings.ToUpper(text))
	return code, len(code) == codeLength
}
