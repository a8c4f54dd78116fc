package simulation

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"mancalabot/bot/chat"
	"mancalabot/engine"
	"mancalabot/engine/contest"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// checkOutcome stops the faults, and requires all that a finished tournament owes.
func (c *club) checkOutcome() {
	c.endFaults()
	final := c.stored().Contest
	c.counts["players"] += len(final.Players)
	c.counts["rounds"] += len(final.Rounds)
	c.checkResults(final)
	c.checkPairings(final)
	c.checkPodium(final)
	c.checkPosts(final)
	c.checkNextWeek()
	c.View(c.checkPeople) // before anybody more is forgotten
	if c.chance(0.2) {
		c.forget(pick(c.simulator, c.members))
		c.cause = &cause{all: true}
		c.observe()
	}
	if c.err == nil {
		c.checkExport(final)
		c.checkSeason(final)
	}
}

func (g *game) bothMoved() bool {
	var moved [2]bool
	for _, move := range g.Match.Game.Traces(0) {
		moved[move.Before.Turn()] = true
	}
	return moved[0] && moved[1]
}

func (c *club) nameOf(who contest.Number) string {
	return render.VoiceFor("en").Name(c.stored().Entrants[who].Player).String()
}

func (p *person) shownAs() string {
	return render.VoiceFor("en").Name(match.Player{Name: p.Name, Forgotten: p.goneForGood}).String()
}

func pairingsOf(t contest.Tournament) iter.Seq2[correction, contest.Pairing] {
	return func(yield func(correction, contest.Pairing) bool) {
		for round, pairings := range t.Rounds {
			for i, p := range pairings {
				if !yield(correction{round, i}, p) {
					return
				}
			}
		}
	}
}

// checkResults requires that each game is in one pairing, whose points follow from its games or its correction.
func (c *club) checkResults(final contest.Tournament) {
	counted := map[match.ID]int{}
	for at, p := range pairingsOf(final) {
		lead := 0
		for _, played := range p.Games {
			g := c.game(played.ID)
			if counted[g.ID]++; played.Result != g.Result || c.nameOf(played.South) != g.players[engine.South].shownAs() || c.nameOf(p.North(played)) != g.players[engine.North].shownAs() {
				c.fail(errCount, "game %d is entered as %+v", g.ID, played)
			}
			won := map[engine.Result]int{engine.SouthWins: 1, engine.NorthWins: -1}[g.Result]
			if played.South != p.Players[0] {
				won = -won
			}
			if lead += won; g.Forfeited() {
				lead = won
			}
		}
		fair := p.Halves == [2]int{1 + cmp.Compare(lead, 0), 1 - cmp.Compare(lead, 0)}
		if c.format == contest.Knockout && lead == 0 {
			fair = p.Halves == [2]int{2, 0} || p.Halves == [2]int{0, 2}
		}
		if halves, ok := c.corrected[at]; ok || p.Corrected {
			fair = p.Halves == halves
		}
		excused := func(who contest.Number) bool { return who == contest.Nobody || final.Players[who].Withdrawn }
		if !p.Done || len(p.Games) > 0 && !fair || len(p.Games) == 0 && !slices.ContainsFunc(p.Players[:], excused) {
			c.fail(errCount, "a pairing is %+v", p)
		}
	}
	for _, g := range c.games {
		if counted[g.ID] != 1 {
			c.fail(errCount, "game %d is counted %d times", g.ID, counted[g.ID])
		}
		if g.Result == engine.Unfinished || g.Rated() != (!c.stored().Terms.Unrated && g.bothMoved() && g.Ending != match.Removed) {
			c.fail(errCount, "game %d is %s, and rated: %v", g.ID, describe(g.Match), g.Rated())
		}
	}
}

// checkPairings requires that nobody is in a round twice, meets anybody twice or, outside a knockout, has a second bye.
func (c *club) checkPairings(final contest.Tournament) {
	met := map[[2]contest.Number]bool{}
	for round, pairings := range final.Rounds {
		busy := map[contest.Number]bool{}
		for _, p := range pairings {
			a, b := min(p.Players[0], p.Players[1]), max(p.Players[0], p.Players[1])
			if a == contest.Nobody && c.format == contest.Knockout {
				continue
			}
			if met[[2]contest.Number{a, b}] || busy[a] || busy[b] {
				c.fail(errPairing, "round %d repeats %v", round+1, p.Players)
			}
			met[[2]contest.Number{a, b}], busy[a], busy[b] = true, true, true
		}
	}
	if n := len(final.Rounds); c.format == contest.Knockout && n >= 2 {
		fought := !slices.ContainsFunc(final.Rounds[n-2], func(p contest.Pairing) bool { return p.IsBye() || p.Halves == [2]int{} })
		if c.count("matches for third place", fought); fought != (len(final.Current()) == 2) {
			c.fail(errPairing, "the last two rounds are %+v", final.Rounds[n-2:])
		}
	}
	// Only a Swiss can run out of pairings.
	if len(final.Rounds) < final.Planned {
		if c.counts["ended early"]++; c.format != contest.Swiss {
			c.fail(errPairing, "it ended after %d of %d rounds", len(final.Rounds), final.Planned)
		}
	}
}

// merits returns each player's points, Buchholz and Sonneborn-Berger, in any unit. A knockout has only the first.
func (c *club) merits(final contest.Tournament) [][]int {
	swiss, players := final.Format == contest.Swiss, len(final.Players)
	played := func(p contest.Pairing) bool {
		return !slices.Contains(p.Players[:], contest.Nobody) &&
			(!swiss || slices.ContainsFunc(p.Games, func(g contest.Game) bool { return c.game(g.ID).bothMoved() }))
	}
	// asOpponent starts as a draw in every round, and is put right at each round that the player turned up for.
	points, asOpponent := make([]int, players), slices.Repeat([]int{len(final.Rounds)}, players)
	for round, pairings := range final.Rounds {
		for _, p := range pairings {
			for i, who := range p.Players {
				if who == contest.Nobody {
					continue
				}
				if points[who] += p.Halves[i]; played(p) || p.Halves[i] == 2 {
					asOpponent[who] = points[who] + len(final.Rounds) - round - 1
				}
			}
		}
	}
	if !swiss {
		asOpponent = points
	}
	all := make([][]int, players)
	for who, own := range points {
		// In a Swiss every round starts as one against the player's own score.
		if all[who] = []int{own, 0, 0}; swiss {
			all[who] = []int{own, own * len(final.Rounds), own * own}
		}
	}
	if last := final.Current(); final.Format == contest.Knockout && len(last) == 2 {
		// The match for third place parts only its own two players.
		for i, who := range last[1].Players {
			all[who] = []int{points[who] - last[1].Halves[i], last[1].Halves[i], 0}
		}
	}
	for _, p := range slices.Concat(final.Rounds...) {
		for i, who := range p.Players {
			if !played(p) || final.Format == contest.Knockout {
				continue
			}
			opponent := asOpponent[p.Players[1-i]]
			if swiss {
				opponent -= points[who]
			}
			all[who][1] += opponent
			all[who][2] += opponent * p.Halves[i]
		}
	}
	return all
}

// aheadAndBehind counts the players whose merits are better than own, and those whose are worse.
func aheadAndBehind(all [][]int, own []int) (ahead, behind int) {
	for _, other := range all {
		ahead, behind = ahead+max(0, slices.Compare(other, own)), behind+max(0, slices.Compare(own, other))
	}
	return ahead, behind
}

// checkPodium requires that the host chat's last table gives medals to the first three places and no others.
func (c *club) checkPodium(final contest.Tournament) {
	var table string
	for _, m := range c.showing(c.host) {
		if isTable(m.Message) {
			table = m.Text.String()
		}
	}
	medals, all := []string{"🥇", "🥈", "🥉"}, c.merits(final)
	shown := slices.DeleteFunc(strings.Split(table, "\n"), func(line string) bool {
		return !slices.ContainsFunc(medals, func(medal string) bool { return strings.HasPrefix(line, medal) })
	})
	for who, own := range all {
		ahead, _ := aheadAndBehind(all, own)
		if ahead >= len(medals) || len(c.games) == 0 {
			continue
		}
		want := medals[ahead] + " " + c.nameOf(contest.Number(who)) + " "
		if c.format != contest.Knockout {
			want += render.Points(own[0]) + " "
		}
		i := slices.IndexFunc(shown, func(line string) bool { return strings.HasPrefix(line+" ", want) })
		if i < 0 {
			c.fail(errShown, "%q is not in %q", want, table)
			return
		}
		shown = slices.Delete(shown, i, i+1)
	}
	if early := len(final.Rounds) < final.Planned; len(shown) > 0 || !strings.Contains(table, "It is over") || early != strings.Contains(table, "could not be paired") {
		c.fail(errShown, "the last table is %q", table)
	}
}

func isTable(m chat.Message) bool {
	return !m.Private && strings.HasPrefix(m.Text.String(), "🏆 Tournament 1 ") && slices.ContainsFunc(buttonsOf(m), func(b button) bool { return b.verb == "tour" })
}

// checkPosts allows the host chat a table for signing up, each round, the podium, an upgrade and each of the organiser's
// changes, and no board unless somebody has blocked the bot.
func (c *club) checkPosts(final contest.Tournament) {
	tables, boards := 0, 0
	for _, m := range c.host.posts {
		switch {
		case m.ReplyTo != "" || m.Private || strings.HasPrefix(m.Text.String(), "🏆 Tournament 2 "):
		case isTable(m):
			tables++
		default:
			boards++
		}
	}
	others := len(c.host.ids) - 1 + len(c.stored().Acts) + c.counts["change the clock"]
	if !c.startsAt.IsZero() {
		others += 2 // the last call, and the news that it could not start
	}
	if tables > len(final.Rounds)+2+others || boards > 0 && c.counts["block"] == 0 {
		c.fail(errCrowded, "%d tables and %d boards in %d rounds", tables, boards, len(final.Rounds))
	}
}

func (c *club) checkExport(final contest.Tournament) {
	if len(c.games) == 0 {
		return
	}
	c.await(c.say(c.host, c.host.people[0], "/tournament export", noChange))
	screen := c.showing(c.host)
	c.checkWorkbook(final, cmp.Or(screen[len(screen)-2].File, &chat.File{}))
	file := cmp.Or(screen[len(screen)-1].File, &chat.File{})
	got, err := csv.NewReader(bytes.NewReader(file.Data)).ReadAll()
	c.must(err)
	want := [][]string{{"\uFEFFround", "south", "north", "result", "record"}}
	words := map[engine.Result]string{engine.SouthWins: "south", engine.NorthWins: "north", engine.Draw: "draw"}
	for round, pairings := range final.Rounds {
		for _, p := range pairings {
			for _, played := range p.Games {
				g := c.game(played.ID)
				want = append(want, []string{fmt.Sprint(round + 1), g.players[engine.South].shownAs(), g.players[engine.North].shownAs(), words[g.Result], g.Match.Game.String()})
			}
		}
	}
	if !slices.EqualFunc(got, want, slices.Equal) {
		c.fail(errExport, "got %q, want %q", got, want)
	}
}

// checkWorkbook requires that the standings in a workbook give everybody the place that their merits do.
func (c *club) checkWorkbook(final contest.Tournament, file *chat.File) {
	book, err := excelize.OpenReader(bytes.NewReader(file.Data))
	c.must(err)
	standings, err := book.GetRows("Standings")
	c.must(err)
	games, err := book.GetRows("Games")
	c.must(err)
	const header = 3
	var got, want []string
	for _, row := range standings[header:] {
		got = append(got, row[0]+" "+row[1])
	}
	all := c.merits(final)
	for who, own := range all {
		ahead, _ := aheadAndBehind(all, own)
		want = append(want, fmt.Sprint(ahead+1, " ", c.nameOf(contest.Number(who))))
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) || len(games)-header != len(c.games) {
		c.fail(errExport, "the workbook has %d games and the places %q, want %q", len(games)-header, got, want)
	}
}

// checkSeason requires that the season's first page gives each of its players the points of their place.
func (c *club) checkSeason(final contest.Tournament) {
	if len(c.games) == 0 || len(final.Players) > 15 {
		return
	}
	c.await(c.say(c.host, c.host.people[0], "/tournament season", noChange))
	screen, all := c.showing(c.host), c.merits(final)
	table := screen[len(screen)-1].Text.String()
	for who, own := range all {
		_, points := aheadAndBehind(all, own)
		if !final.Players[who].Withdrawn {
			points++
		}
		if want := fmt.Sprintf(". %s %d · played 1", c.nameOf(contest.Number(who)), points); strings.Contains(table, want) == c.stored().Entrants[who].Player.Forgotten {
			c.fail(errShown, "%q, for the table %q", want, table)
		}
	}
}

// checkNextWeek requires that only a weekly tournament is followed by another, at the same local time on the same weekday.
func (c *club) checkNextWeek() {
	if c.count("next weeks", c.weekly); c.weekly != (len(c.tournaments) == 2) {
		c.fail(errCount, "there are %d tournaments, and the first was weekly: %v", len(c.tournaments), c.weekly)
	} else if first, next := c.stored().Schedule, c.tournaments[len(c.tournaments)-1].Schedule; c.weekly &&
		(next.Minute != first.Minute || next.Day.Weekday() != first.Day.Weekday() || !next.Day.After(first.Day)) {
		c.fail(errClock, "%+v is followed by %+v", first, next)
	}
}
