package typed

import "regexp"

// A Turkish time may have an ending: "9'da".
var timeOfDay = regexp.MustCompile(`(?i)(?:^|\s)` + clockTime + `(?:['’]\pL+)?(?:$|[.,]\s|([\s+(\pL]))`)

// TimeOfDay takes a time such as "9", "09:00" or "7:30pm" out of text, as minutes after
// midnight. If there is none, rest is text.
func TimeOfDay(text string) (minute int, rest string, ok bool) {
	found := timeOfDay.FindStringSubmatch(text)
	if found == nil {
		return 0, text, false
	}
	if minute, ok = minutes(found[1], found[2], found[3]); !ok {
		return 0, text, false
	}
	at := timeOfDay.FindStringIndex(text)
	return minute, text[:at[0]] + " " + found[4] + text[at[1]:], true
}
