package words

// A kind is words of which a command can follow only one, such as its levels.
type kind struct {
	// name is that of the command's option, if it has one for these words.
	name  string
	words []string
}

func oneOf(name string, words ...string) kind { return kind{name, words} }

// vocabulary is what can be typed after one command. Every command is also given
// game numbers, mentions and a word of nonsense.
type vocabulary struct {
	// games is the state of Aylin's games with Bora and with Cem.
	games stage
	// before is what Aylin has said beforehand.
	before []string
	kinds  []kind
	// wrong are words that have no reading, or two, and so must never be followed in silence.
	wrong []string
	// defaults are words that may say only what the command does anyway, and have no opposite.
	// privateDefaults are so in a private chat alone.
	defaults, privateDefaults []string
	// passedOn is set if its words are a text for somebody else to read, so that any will do.
	passedOn bool
}

var (
	games      = oneOf("game", "kalah", "oware")
	ownGames   = oneOf("game", "kalah", "lamlameta")
	seeds      = oneOf("seeds", "6 seeds", "3 seeds")
	houseRule  = oneOf("house rule", "cycle")
	times      = oneOf("time", "3d", "2d+1d", "1d 12h")
	sets       = oneOf("sets", "3 sets", "best of 5")
	shuffle    = oneOf("shuffle", "shuffle")
	hints      = oneOf("hints", "hints")
	confirm    = oneOf("confirm", "confirm")
	holes      = oneOf("hole", "b", "d")
	wrongTerms = []string{"2d+1", "1m+1s", "90s", "level 9"}

	proposal = []kind{games, seeds, houseRule, oneOf("time", "no clock", "3d", "2d+1d", "1d 12h"), sets, shuffle, hints, oneOf("unrated", "unrated"), oneOf("order", "first", "second", "random")}
)

// vocabularies has an entry for each command, with a kind for each of its options. A kind is empty if another entry has its words.
var vocabularies = map[string]vocabulary{
	"play": {defaults: []string{"hints"}, wrong: wrongTerms, kinds: []kind{
		games, seeds, houseRule, sets, shuffle, oneOf("level", "easy", "level 4", "orta"), oneOf("second", "first", "second"), hints,
	}},
	"challenge":              {wrong: wrongTerms, kinds: proposal},
	"challenge, of a friend": {games: resigned, kinds: []kind{games, times, oneOf("friend", "bora", "cem")}},
	"invite":                 {wrong: wrongTerms, kinds: proposal},
	"seek":                   {defaults: []string{"confirm"}, wrong: append([]string{"no clock", "3 sets", "hints"}, wrongTerms...), kinds: []kind{games, seeds, times, confirm, oneOf("open", "open")}},
	"tournament": {defaults: []string{"new"}, wrong: []string{"2d+1", "no clock", "first", "friday", "weekly"}, kinds: []kind{
		oneOf("action", "new"), games, oneOf("format", "swiss", "round robin"), oneOf("time", "3d", "2d"),
		oneOf("rounds", "1 round", "4 rounds"), sets, shuffle, oneOf("code"), oneOf("unrated", "unrated"), oneOf("when"), oneOf("weekly"),
	}},
	"tournament, at a time": {defaults: []string{"once"}, before: []string{"/tournament new 20:00 Asia/Tokyo"}, wrong: []string{"at 7", "4/5"}, kinds: []kind{
		oneOf("when", "18:00", "6:30pm"), oneOf("day", "friday", "saturday"), oneOf("zone", "Europe/Paris"), oneOf("weekly", "weekly", "once"),
	}},
	"tournament, once set up": {games: entered, defaults: []string{"yes"}, kinds: []kind{
		oneOf("action", "table", "leave", "start", "cancel", "remove", "set"), oneOf("time", "3d", "2d"), oneOf("sets", "3 sets"), oneOf("confirm", "yes"),
	}},
	"tournament, to join": {before: []string{"/tournament new"}, kinds: []kind{oneOf("action", "join", "table")}},
	"tournament, under way": {games: entered, before: []string{"/tournament start yes", "/tournament remove @bora"}, kinds: []kind{
		oneOf("action", "export", "place", "leave"), oneOf("confirm", "yes"),
	}},
	"join":    {games: invitedByCode, kinds: []kind{oneOf("code", firstCode, secondCode)}},
	"accept":  {games: challenged},
	"decline": {games: challenged},
	"cancel":  {privateDefaults: []string{"seek"}, games: challenging, before: []string{"/seek kalah confirm"}, kinds: []kind{oneOf("game", "seek")}},
	"rematch": {games: resigned, wrong: wrongTerms, defaults: []string{"no clock"}, kinds: proposal},
	"block":   {games: resigned, kinds: []kind{oneOf("person", "last")}},
	"unblock": {games: resigned, before: []string{"/block #1"}, kinds: []kind{oneOf("person", "bora")}},

	"games":           {privateDefaults: []string{"mine", "all"}, games: running, kinds: []kind{oneOf("all", "mine", "all"), oneOf("page", "2", "3"), oneOf("next", "next")}, wrong: []string{"done 2"}},
	"games, finished": {games: resigned, privateDefaults: []string{"all"}, defaults: []string{"mine"}, kinds: []kind{oneOf("done", "done"), oneOf("all", "mine", "all")}},
	"move":            {games: running, kinds: []kind{holes}},
	"board":           {games: running, kinds: []kind{oneOf("mine private picture text emoji words", "mine", "private", "picture")}},
	"board, moved":    {games: running, before: []string{"/board private #1"}, kinds: []kind{oneOf("group", "group", "mine")}, wrong: []string{"private group"}},

	"say":      {games: running, kinds: []kind{oneOf("saying", "gg", "nice move", "nudge")}},
	"undo":     {games: running},
	"draw":     {games: running, kinds: []kind{oneOf("deal", "round")}},
	"resign":   {games: running, kinds: []kind{confirm}},
	"endround": {games: running},
	"claim":    {games: overdue},
	"abort":    {games: begun},
	"watch":    {games: running},

	"learn": {games: running, kinds: []kind{ownGames, oneOf("lesson", "2", "3"), oneOf("house rule", "empty")}},
	// Two games are no rivals here: they are compared.
	"rules": {games: running, kinds: []kind{oneOf("game", "lamlameta"), oneOf("question", "capture", "setup")}},
	"help":  {kinds: []kind{oneOf("command", "undo", "play")}},
	"why":   {games: running, kinds: []kind{holes}, wrong: []string{"kalah"}},
	"start": {games: running, kinds: []kind{oneOf("link", "settings", "why-1-b")}},

	"hint":                {games: running},
	"review":              {games: resigned},
	"puzzle":              {kinds: []kind{games, holes, oneOf("next", "next")}, wrong: []string{"cycle"}},
	"study":               {games: running, before: []string{"/study oware c"}, kinds: []kind{oneOf("record", "kalah c", "mangala"), oneOf("post", "post"), oneOf("move")}, wrong: []string{"kalah 6"}},
	"study, of a move":    {games: resigned, kinds: []kind{oneOf("move", "move 0", "move 1")}, wrong: []string{"move"}},
	"export":              {games: running, kinds: []kind{oneOf("ogn", "ogn")}},
	"stats":               {games: rated, kinds: []kind{oneOf("game", "mangala", "lamlameta"), oneOf("house rule", "chain"), oneOf("everybody")}},
	"stats, of everybody": {games: rated, privateDefaults: []string{"everybody"}, kinds: []kind{oneOf("everybody", "everybody")}},

	"settings": {kinds: []kind{
		oneOf("style", "emoji", "resim", "text"), oneOf("language", "english", "türkçe"), oneOf("my", "mute", "alerts"), oneOf("switch", "on", "off"),
		oneOf("daily"),
	}},
	"settings, of times": {before: []string{"/settings away 1d", "/settings quiet 1-2 UTC", "/settings daily 5 UTC"}, wrong: []string{"2d+1d", "22-8 localtime"}, kinds: []kind{
		oneOf("my", "away", "quiet", "daily"), oneOf("switch", "on", "off"), oneOf("value", "5d", "3d", "22-8 Asia/Tokyo", "09:00"),
	}},
	"privacy": {defaults: []string{"my"}, kinds: []kind{oneOf("data", "data")}},
	"report":  {passedOn: true, kinds: []kind{oneOf("words")}},
	"forget":  {games: running, kinds: []kind{confirm}},
}
