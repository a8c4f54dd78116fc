package lobby

import (
	"slices"
	"strings"

	"mancalabot/bot/chat"
	"mancalabot/bot/chat/spelling"
	"mancalabot/bot/core/action"
	"mancalabot/bot/core/command"
	"mancalabot/bot/core/press"
	"mancalabot/bot/input/typed"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// friendsNamed returns the friends whom a request mentions, or who have the longest name among its
// words: their whole name, their first or their handle. rest is without that name.
func friendsNamed(r *action.Request, args typed.Args) (rest typed.Args, named []friend) {
	var longest []string
	text := spaced(spelling.Words(args.Raw))
	for _, f := range latestFriends(r, maxNamed) {
		if r.NamesSomebody() {
			if slices.ContainsFunc(r.Event.Mentions, func(u chat.User) bool { return samePerson(action.Player(u), f.Player) }) {
				r.Concerns(f.game)
				return args, []friend{f}
			}
			continue
		}
		whole := spelling.Words(f.Name)
		for _, name := range [][]string{whole, spelling.Words(f.Handle), whole[:min(1, len(whole))]} {
			if len(name) < max(len(longest), 1) || !strings.Contains(text, spaced(name)) {
				continue
			}
			if len(name) > len(longest) {
				named, longest = nil, name
			}
			named = append(named, f)
			break
		}
	}
	rest, _ = args.Without(strings.Join(longest, " "))
	return rest, named
}

// spaced puts a space on both sides of each word, so that only whole words are found in it.
func spaced(words []string) string { return " " + strings.Join(words, " ") + " " }

// challengeFromOwnChat challenges a friend. Without one the challenge has to travel as a code, since nobody else is here.
func challengeFromOwnChat(r *action.Request, args typed.Args) error {
	if args.HasGame {
		f, err := friendFrom(r, args.Game)
		if err != nil {
			return err
		}
		return challengeOneOf(r, []friend{f}, args)
	}
	if !args.Given() && !r.NamesSomebody() && len(latestFriends(r, 1)) > 0 {
		offerFriends(r)
		return nil
	}
	whole, wholeErr := readProposal(r, args)
	if rest, named := friendsNamed(r, args); len(named) > 0 {
		if wholeErr != nil || r.NamesSomebody() {
			return challengeOneOf(r, named, rest)
		}
		if p, err := readProposal(r, rest); err == nil {
			// The name is a game's too, or a term's.
			return askWhom(r, named, p, whole)
		}
	}
	if why, refused := action.Reason(wholeErr); refused && hasStrayWord(r, args) {
		return action.Question(render.Join(" ", why, r.Voice.Say("friend.unknown")), []chat.Button{press.Button(r.Voice.Label("button.friend"), press.PickFriend, "")})
	}
	return inviteCommand(r, args)
}

// hasStrayWord reports whether the arguments have a word that is no game and no term, and so may be a name.
func hasStrayWord(r *action.Request, args typed.Args) bool {
	rest, _, err := r.ReadTerms(args, match.Terms{})
	_, stray := typed.NamedRuleset(rest.Words)
	return err == nil && len(stray) > 0
}

// challengeOneOf reads a proposal for a friend, and asks which is meant if there are several.
func challengeOneOf(r *action.Request, named []friend, args typed.Args) error {
	p, err := readProposal(r, args)
	switch {
	case err != nil:
		return err
	case len(named) > 1:
		return askWhom(r, named, p, p)
	}
	return challengeFriend(r, named[0], p)
}

// hearChallenge takes plain words that ask to play a friend, if it understands them all: "play Kalah with Dan".
func hearChallenge(r *action.Request, args typed.Args) (bool, error) {
	opener, asks := askingPhrase(args)
	if !asks || !r.InOwnChat() || args.HasGame || strings.Contains(args.Raw, "?") {
		return false, nil
	}
	args, _ = args.Without(slices.Concat(typed.Keywords("input.challenge_fillers"), []string{opener})...)
	if _, isHole := args.Letter(); isHole {
		return false, nil
	}
	rest, named := friendsNamed(r, args)
	if len(named) == 0 {
		return false, nil
	}
	_, wholeErr := readProposal(r, args)
	if _, err := readProposal(r, rest); err != nil || wholeErr == nil && !r.NamesSomebody() {
		return false, nil //nolint:nilerr // the words mean something else
	}
	return true, r.Perform(command.Challenge, args)
}

// askingPhrase returns the longest of the phrases that ask for a game, if the words start or end with one.
func askingPhrase(args typed.Args) (found string, ok bool) {
	text := spaced(args.Words)
	look := func(key render.Key, holds func(text, phrase string) bool) {
		for _, phrase := range typed.Phrases(key) {
			if holds(text, spaced(spelling.Words(phrase))) && len(phrase) > len(found) {
				found = phrase
			}
		}
	}
	look("input.challenge_first", strings.HasPrefix)
	look("input.challenge_last", strings.HasSuffix)
	return found, found != ""
}
