package play

import "strings"

const (
	// codeLetters is Crockford's base 32, which has no two that look alike.
	codeLetters = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	// codeLength gives 50 bits.
	codeLength = 10
)

var lookAlikes = strings.NewReplacer("O", "0", "I", "1", "L", "1")

// NewCode returns a code that opens no invitation or tournament yet.
func (tx *Tx) NewCode() string {
	for {
		code := make([]byte, codeLength)
		for i := range code {
			code[i] = codeLetters[tx.Random(len(codeLetters))]
		}
		_, invitation := tx.Invitation(string(code))
		if _, tournament := tx.TournamentWithCode(string(code)); !invitation && !tournament {
			return string(code)
		}
	}
}

// ReadCode returns a typed code as it is stored, and reports whether it has a code's length.
func ReadCode(text string) (string, bool) {
	code := lookAlikes.Replace(strings.ToUpper(text))
	return code, len(code) == codeLength
}
