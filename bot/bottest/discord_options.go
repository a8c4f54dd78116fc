package bottest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mancalabot/bot/bottest/fakediscord"
)

// Discord's numbers for the types of option.
const textOption, numberOption, switchOption, userOption = 3, 4, 5, 6

// optionWords has the words that a person would type into one option, and no other.
var optionWords = map[string]*regexp.Regexp{
	"game":   regexp.MustCompile(`(?i)^(man[cg]ala(-modern)?|modern|lamlameta|kalah|oware|round|chess|\d-seed|empty|altı|taş)(\+.+)?$`),
	"time":   regexp.MustCompile(`^\d+[mhd](\+\d+[smhd]?)?$`),
	"when":   regexp.MustCompile(`^(\d\d:\d\d|\pL+day|Europe/\pL+)$`),
	"friend": regexp.MustCompile(`^\p{Lu}\p{Ll}+$`),
}

// options fills in those that the bot has registered for a command.
func (d *Discord) options(command string, words []string) fakediscord.Options {
	var offered []fakediscord.Command
	for _, c := range d.Server.Commands() {
		if c.Name == command {
			offered = c.Options
		}
	}
	options := fakediscord.Options{}
	for i := 0; i < len(words); i++ {
		word := words[i]
		if choice, ok := numberedChoice(offered, words[i:]); ok {
			options[word], i = choice, i+1
			continue
		}
		if i+1 < len(words) && word == "move" && command == "study" {
			options[word], i = words[i+1], i+1
			continue
		}
		if name, value := d.picked(offered, words[i:]); name != "" {
			options[name] = value
			continue
		}
		name := typedInto(offered, word)
		before, _ := options[name].(string)
		options[name] = strings.TrimSpace(before + " " + word)
	}
	return options
}

// numberedChoice returns the choice that two words such as "level 3" stand for, in the option that the first names.
func numberedChoice(offered []fakediscord.Command, rest []string) (any, bool) {
	for _, o := range offered {
		for _, choice := range o.Choices {
			if len(rest) > 1 && o.Name == rest[0] && strings.HasPrefix(choice.Name, rest[0]+" "+rest[1]) {
				return choice.Value, true
			}
		}
	}
	return nil, false
}

// picked returns the option, if any, in which the first of the remaining words is picked rather than typed.
func (d *Discord) picked(offered []fakediscord.Command, rest []string) (name string, value any) {
	word, isSetting := rest[0], slices.Contains(rest, "on") || slices.Contains(rest, "off")
	for _, o := range offered {
		switch number, err := strconv.Atoi(strings.TrimPrefix(word, "#")); {
		case o.Type == userOption && word[0] == '@':
			return o.Name, d.User(word[1:])
		case o.Type == numberOption && err == nil:
			return o.Name, number
		case o.Type == switchOption && word == o.Name:
			return o.Name, true
		}
		for _, choice := range o.Choices {
			if !isSetting && (word == choice.Value || strings.EqualFold(word, choice.Name)) {
				return o.Name, choice.Value
			}
		}
	}
	return "", nil
}

// typedInto returns the option that is meant for a word, or else the last that takes any.
func typedInto(offered []fakediscord.Command, word string) (name string) {
	for _, o := range offered {
		own := optionWords[o.Name]
		if own != nil && own.MatchString(word) {
			return o.Name
		}
		if o.Type == textOption && len(o.Choices) == 0 && (own == nil || name == "") {
			name = o.Name
		}
	}
	return name
}
