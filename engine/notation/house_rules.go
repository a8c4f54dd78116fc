package notation

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	// spokenGame is a game's name, perhaps after its seeds: "6-seed kalah".
	spokenGame = regexp.MustCompile(`(?i)^(?:(\w+)[ -]seeds? )?(kalah|oware)\b`)
	// spokenRule is a house rule after the name. A bare number is not one: in Kalah it is a move.
	spokenRule = regexp.MustCompile(`(?i)^(?: ?\( ?6 ?, ?(\d+) ?\)| (\w+)[ -]seeds?\b|(?: ?\+ ?| )(seeds\d+|empty|cycle)\b(?: capture\b)?)`)

	numberNames = map[string]string{"three": "3", "four": "4", "five": "5", "six": "6"}
)

// joinHouseRules rewrites the start of a tidy record in notation: "Kalah(6,5) empty" becomes "kalah+seeds5+empty".
func joinHouseRules(text string) string {
	game := spokenGame.FindStringSubmatch(head(text))
	if game == nil {
		return text
	}
	name, rest := game[2]+seedsRule(game[1]), text[len(game[0]):]
	for len(text)-len(rest) < maxHead {
		rule := spokenRule.FindStringSubmatch(head(rest))
		if rule == nil {
			break
		}
		if name += seedsRule(rule[1] + rule[2]); rule[3] != "" {
			name += "+" + rule[3]
		}
		rest = rest[len(rule[0]):]
	}
	return name + rest
}

// seedsRule returns what a number of seeds adds to a ruleset: nothing for none, or for the usual four.
func seedsRule(count string) string {
	if count = cmp.Or(numberNames[strings.ToLower(count)], count); count == "" || count == "4" {
		return ""
	}
	return "+seeds" + count
}
