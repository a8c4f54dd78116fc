package phrase

import (
	"regexp"
	"strings"
)

var (
	linkedCode = regexp.MustCompile(`(?i)(?:start=join[_-]?|/join\s+)([0-9a-z]{10})\b`)
	// bareCode is ten of the letters that codes are made of.
	bareCode = regexp.MustCompile(`(?i)\b[0-9a-hjkmnp-tv-z]{5}-?[0-9a-hjkmnp-tv-z]{5}\b`)
)

// invitationCode finds a code, alone or in a pasted invitation. A bare one must mix letters and
// digits, or be capitals that are no word.
func invitationCode(text string) (string, bool) {
	if found := linkedCode.FindStringSubmatch(text); found != nil {
		return strings.ToLower(found[1]), true
	}
	for _, written := range bareCode.FindAllString(text, -1) {
		code := strings.ToLower(strings.ReplaceAll(written, "-", ""))
		mixed := strings.ContainsAny(code, "0123456789") && strings.Trim(code, "0123456789") != ""
		vowels := strings.Count(code, "a") + strings.Count(code, "e")
		if mixed || written == strings.ToUpper(written) && code != written && vowels < 3 && !strings.Contains(written, "-") {
			return code, true
		}
	}
	return "", false
}
