// Package simulation holds only tests. They play seeded scenarios against the core
// through crashes and failing platforms, and check invariants after every event.
// docs/reliability.md has the commands and the results.
//
// # Scenarios
//
// Everyday use is 100 steps in one to eight groups or inline chats, and their members' private
// chats. People use every command, play every game, tap twice and press old buttons.
//
// A whole tournament is played to its end. The seed picks the format, game, terms and 2 to 12
// players, or now and then up to 64. People join late, leave, are removed, miss deadlines and
// send /forget. Organisers pause, change the clock and correct results.
//
// In a third, a player is reported and banned, is perhaps forgotten, and plays again only once unbanned.
//
// Meanwhile the bot crashes around commits and calls, events are repeated, delayed and reordered,
// calls fail or lose their replies, and people block the bot and upgrade groups. In everyday use
// people also delete boards, platforms go out, and up to 85 days pass at once.
//
// # Invariants
//
// The model knows no rules. It is each game as last read from the store, and each person's
// settings and results. After every event, timer and restart, these must hold:
//
//   - A plainly legal action takes effect, and a restart changes no game.
//   - A game changes only as an event asked, by the computer's move, or by a timer that is due.
//     A refused, repeated, stale or stranger's event changes none, and an ended game never changes.
//     Only a game in which no person moved is ever deleted.
//   - A game starts only by a request, as the next set of one that has a result, or in a
//     tournament's round between two entrants who are free.
//   - People join a tournament only by their own event. Only the organiser or an admin removes,
//     pauses or cancels. While it is paused, its clocks stand still and no round is paired.
//     One that is over changes only on request.
//   - A record grows only by the hole that its player chose or planned, a forced move, the
//     computer's move, a lot or an agreed end of the round. It shrinks only by an agreed undo.
//   - A game never waits for a reply that its player has planned.
//   - Whatever is due fires, and no clock runs while the bot is down or its player is away.
//   - Whoever misses a deadline has had the move's whole time with their board delivered and their
//     platform heard, and has no event waiting. A clock waits only for a board that may yet go out.
//   - A time bank falls only on its player's turn, by no more than they had in that way, less time
//     away and what quiet hours gave. It grows only by increments.
//   - A challenge from a private chat goes only to somebody played before, to a stranger only if
//     both asked, and to no group but one where they played. A phrase or nudge is its player's own,
//     within its limit, and welcome.
//   - Each rated result counts once. No game, setting or rating is left of somebody forgotten.
//   - Once nothing is queued, the player to move has been called. Nobody is called again without
//     news, unless a crash or a lost reply hid the first call.
//   - A chat gets a day's puzzle at most once, unless a crash or a lost reply hid the first post,
//     or it was deleted.
//   - Only its maker lifts a block. It stops its person after a change of username or /forget,
//     and stops nobody else.
//   - A group is shown only its members and those invited to its games. A seeker is paired only
//     once the bot has reached them in private.
//   - Ids, invitation codes, games, own views and settings reach only the chats that may see them.
//
// At the end the faults stop. Every chat must then show every game's true board, with nothing
// queued. The file must pass its check, and one more restart must send nothing. Of a whole
// tournament, these must hold too:
//
//   - It starts at its time and no sooner, after reminders. Only a weekly one is followed by another.
//   - It ends, and nobody who is out ever has a running game.
//   - Every game is once in a pairing and once in the export. A pairing's points follow from its
//     games, or from a correction by somebody else. A game is rated if the tournament is, both
//     players moved and neither was removed.
//   - No pair has met twice, and nobody has had a second bye outside a knockout.
//   - The last table gives medals to the first three places only, by tie-breaks worked out afresh,
//     and says if the tournament ended early. The workbook and the season's table agree with it.
//   - The host chat got at most one table for signing up, the last call, each round, each change,
//     the podium and an upgrade, and no board unless somebody blocked the bot. A message is not
//     counted if a crash or a lost reply hid it from the bot.
//   - No byte of the file names anybody who was forgotten.
//
// # Not covered
//
// A crash here closes the store between transactions. Torn writes, failing disks, the adapters and
// races between goroutines are not simulated. Nor are the finer rules of a match, which package
// match tests, the length of quiet hours' grace, a board's style, language and dates, or guest
// chats on Discord.
//
// # Adding to it
//
// A new command needs a row of actions in actions_test.go. If it changes a game, it also needs an
// expectation in expectations_test.go: when it must work, and what must hold afterwards. A game that
// starts with no request of its own needs one of the origins in origins_test.go. A feature's own
// records are read in records_test.go.
//
// With -v a run prints how often each thing happened. Over 200 seeds or more of everyday use, every
// action, disruption and ending must happen 15 times in each 200, and an action that changes
// something must take effect as often. If one falls short, raise its weight in actions.
package simulation
