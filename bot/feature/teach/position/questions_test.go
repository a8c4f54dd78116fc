package position

import (
	"strings"
	"testing"

	"mancalabot/bot/input/detail"
	"mancalabot/engine"
	"mancalabot/engine/match"
	"mancalabot/render"
)

// The questions are model-written. Ann is south, Bob is north, and Eve looks on.
func TestTheFirstSentenceAnswers(t *testing.T) {
	type asked struct {
		language   string
		asker      match.PlayerID
		subject    Subject
		text, want string
	}
	for record, questions := range map[string][]asked{
		"mangala b c d b b a a e d f": {
			{"en", "ann", "here_lands", "does c come back to its starting hole",
				"Your C goes only part of the way round (not back to C) and ends in Bob's A, making 3; it captures 6, and the hole before then has 3 (1 or 3 captures)."},
			{"en", "ann", "here_last", "why did he take only two",
				"Bob's F captured 2 from your B and A: it ended in B, making 1, and the hole before had 1 (1 or 3 captures); Bob's A before that stayed, as a move takes two holes at most."},
			{"en", "ann", "here_last", "how come D won me nothing",
				"Your D captured nothing: it ended in Bob's G, making 8, and only 1 or 3 captures."},
			{"en", "ann", "here_captures", "does F capture",
				"Yes, your F captures 2 from your B and A: it ends in B, making 1, and the hole before then has 1 (1 or 3 captures in either row)."},
			{"tr", "ann", "here_captures", "F taş alır mı",
				"Evet, F hamlen senin tarafındaki B ve A kuyularından 2 taş alır: B kuyusunda biter (kuyuda 1 taş olur); bir önceki kuyuda da 1 taş olur (hangi tarafta olursa olsun 1 ya da 3 olan kuyu alınır)."},
			{"en", "ann", "here_last", "what did he just do",
				"Bob's F captured 2 from your B and A: it ended in B, making 1, and the hole before had 1 (1 or 3 captures)."},
			{"tr", "ann", "here_last", "rakip ne yaptı",
				"Bob adlı oyuncunun F hamlesi senin tarafındaki B ve A kuyularından 2 taş aldı: B kuyusunda bitti (kuyuda 1 taş oldu); bir önceki kuyuda da 1 taş vardı (1 ya da 3 olan kuyu alınır)."},
			{"en", "eve", "here_preview", "what would d do",
				"Ann's D is empty, so it cannot be played."},
			{"en", "bob", "here_preview", "what would d do",
				"It is Ann's turn, but as the board stands your D captures 1 from Ann's D: it ends there, making 1, and 1 or 3 captures."},
			{"en", "ann", "here_preview", "what would his A do",
				"It is your turn, and I tell what your opponent could do next only in games with hints."},
			{"en", "ann", "here_lands", "where does B end",
				"Your B is empty, so it cannot be played."},
			{"en", "ann", "here_any_capture", "can I capture anything",
				"Yes, you can capture with C (takes 6), E (takes 2) or F (takes 2), so C takes most."},
			{"en", "ann", "here_hole", "how many are opposite my C",
				"Bob's C holds 2, and opposite it your C holds 11."},
			{"tr", "ann", "here_hole", "rakibin C'sinde kaç taş var",
				"Bob tarafındaki C kuyusunda 2 taş var; karşısında, senin tarafındaki C kuyusunda 11 taş var."},
			{"en", "ann", "here_row", "how many on his side",
				"Bob's row has 22, and your row has 42, which makes 64 on the board."},
			{"en", "ann", "here_fullest", "which hole has most",
				"The fullest holes in your row are C and E, with 11 each, and the fullest hole in Bob's row is G, with 8."},
			{"en", "ann", "here_empty", "which are empty",
				"Your row has 3 empty holes (A, B and D), and Bob's row has 1 empty hole (F)."},
			{"en", "ann", "here_score", "who is winning",
				"You have won 0 and Bob has won 6, so Bob leads by 6."},
			{"tr", "ann", "here_need", "kazanmama kaç taş kaldı",
				"Kazanmak için 36 taş almalısın, henüz hiç almadın; Bob ise 6 aldı, 30 daha almalı; iki taraf da hâlâ kazanabilir."},
			{"en", "ann", "here_need", "how many more do I need",
				"You need 36 to win, and have 0; Bob has 6 and needs 30 more, so either can still win."},
			{"en", "bob", "here_turn", "whose turn",
				"It is Ann's turn."},
			{"en", "bob", "here_side", "which is mine",
				"You have the red row 🔴 (north), and Ann has the blue row 🔵 (south)."},
			{"en", "ann", "here_threat", "what does he threaten",
				"Bob threatens to capture 6 from Bob's A and B, by playing C."},
			{"en", "ann", "here_threat", "what can he take after F",
				"After F, Bob threatens to capture 3 from Bob's E, by playing F."},
			{"en", "ann", "here_threat", "is my A safe",
				"Bob threatens to capture 4 from your A and Bob's A, by playing B."},
			{"en", "ann", "here_playable", "can I play K",
				"There is no such hole: they run from A to G."},
			{"en", "bob", "here_playable", "why can't I play C",
				"It is Ann's turn, so C cannot be played yet (your C holds 2)."},
			{"en", "ann", "here_twice", "why did he move twice",
				"Nobody has just moved twice; Bob's F captured 2 from your B and A: it ended in B, making 1, and the hole before had 1 (1 or 3 captures)."},
			{"en", "ann", "here_ended", "is it over",
				"The game has not ended: it is your turn, with 64 still on the board."},
			{"en", "ann", "here_ended", "why did it end",
				"The game has not ended, but Bob's F ended in your B, making 1; it captured 2, and the hole before had 1 (1 or 3 captures)."},
		},
		"lamlameta k e d j j f h l k f": {
			{"en", "ann", "here_last", "where did my stones in a and g go",
				"Bob's F captured 4 from your A and G: it ran for 3 laps and ended in Bob's A, which was empty and faced 2 in your A, and facing a pair takes every pair in that row."},
			{"tr", "ann", "here_pairs", "rakibin çiftleri nerede",
				"Bob tarafında 2 ikili var (B ve G); senin tarafında ikili yok."},
		},
		"lamlameta l i a j e k a c c d l b": {
			{"en", "ann", "here_legal", "what are my legal moves",
				"You can play G, H, I or L (4 moves); A to F, J and K are empty."},
			{"tr", "ann", "here_legal", "hangi kuyuları oynayabilirim",
				"G, H, I ya da L oynayabilirsin (4 hamle); A–F arası, J ve K boş."},
			{"en", "ann", "here_pairs", "which are his pairs",
				"Bob's row has 5 pairs (C, F, H, I and K), and your row has no pair."},
			{"en", "ann", "here_playable", "why can't I play A",
				"Your A is empty, so it cannot be played."},
			{"en", "ann", "here_last", "why did my move take nothing",
				"Your L captured nothing: it ran for 3 laps and ended in Bob's D, which was empty, and a capture must end in your own empty hole, facing a pair."},
			{"tr", "ann", "here_preview", "G'yi oynarsam ne olur",
				"G hamlen Bob tarafındaki C–F arası ve H–K arası kuyularından 16 taş alır: 3 tur sürer ve senin tarafındaki C kuyusunda biter (kuyu o sırada boş, karşıda Bob tarafındaki C kuyusunda 2 taş var); ikilinin karşısında biten hamle o taraftaki bütün ikilileri alır."},
			{"en", "ann", "here_laps", "how many laps was that",
				"Bob's B ran for 3 laps and ended in Bob's J, which was empty and faced 2 in your J; it captured 14, and went on so long because a lap that ends in an occupied hole lifts it and sows on."},
			{"en", "ann", "here_skipped", "why were holes skipped",
				"Bob's B skipped your B, E and F, because the opponent's pairs (holes with two) are never sown into."},
			{"en", "ann", "here_round", "which round",
				"This is round 1, move 13, and all 12 holes of each row are open."},
		},
		"kalah c d e b c a d f": {
			{"tr", "ann", "here_playable", "neden A'yı seçemiyorum",
				"Senin tarafındaki A kuyusu boş olduğu için oynanamaz."},
			{"en", "ann", "here_again", "which holes give another move",
				"No hole in your row earns another move now."},
			{"en", "ann", "here_captures", "how many would B win",
				"Your B puts 1 in the store, with no capture: it ends in Bob's F, making 1, and a capture must end in your own empty hole, facing seeds."},
			{"en", "ann", "here_lands", "does B reach my store",
				"Your B puts 1 in the store, with no capture: it ends in Bob's F, making 1."},
		},
		"mangala": {
			{"en", "ann", "here_need", "how many do I need",
				"You need 36 to win, and have 0."},
			{"en", "ann", "here_game", "is this rated",
				"This is Mangala against Bob, with no house rules, no clock and no hints, and it is rated."},
			{"tr", "ann", "here_game", "bu oyun puanlı mı",
				"Bob ile Mangala oynuyorsun; kural seçeneği yok, süre yok ve ipucu kapalı; oyun puanlı."},
			{"en", "ann", "here_twice", "why did he move twice",
				"Nobody has moved yet in this game."},
		},
		"mangala-modern d e c c c b": {
			{"en", "ann", "here_last", "why did he take only 2",
				"Bob's B captured 2 from your C and put 1 more in the store, 3 in all: it ended in C, making 2, and an even number captures; your B before that stayed, as only the last hole is taken."},
			{"en", "ann", "here_lands", "does a go right round",
				"Your A goes only part of the way round (not back to A) and ends in your E, making 3; it captures nothing."},
			{"en", "ann", "here_last", "why were my stones in c taken",
				"Bob's B captured 2 from your C and put 1 more in the store, 3 in all: it ended in C, making 2, and an even number captures."},
			{"tr", "ann", "here_last", "c kuyumdaki taşları niye aldı",
				"Bob adlı oyuncunun B hamlesi senin tarafındaki C kuyusundan 2 taş aldı ve hazineye 1 taş daha bıraktı (toplam 3): C kuyusunda bitti (kuyuda 2 taş oldu); çift olan kuyu alınır."},
			{"en", "ann", "here_twice", "why did I go twice before",
				"Your D ended in the store, and that earns another move."},
			{"en", "ann", "here_skipped", "why did it skip",
				"Bob's B captured 2 from your C and put 1 more in the store, 3 in all: it skipped no hole and ended in C, making 2, and an even number captures."},
			{"en", "ann", "here_laps", "why did it go so far",
				"Bob's B captured 2 from your C and put 1 more in the store, 3 in all: it ended in C, making 2, and an even number captures."},
			{"en", "ann", "here_captures", "what would my score be after a",
				"Your A captures nothing, leaving the score at 2: it ends in your E, making 3, and a capture must make the opponent's hole even, or end in your own empty hole facing stones."},
		},
		"lamlameta k a d l a k g c g k b f k d h i i e b f b b d a h k": {
			{"en", "ann", "here_skipped", "if i go j does it jump over anything",
				"Your J runs for 2 laps, skips Bob's G and ends in Bob's E, which is empty by then; it captures nothing."},
			{"tr", "ann", "here_skipped", "j oynarsam hangi kuyuları atlar",
				"J hamlen 2 tur sürer, Bob tarafındaki G kuyusunu atlar ve Bob tarafındaki E kuyusunda biter (kuyu o sırada boş); taş almaz."},
			{"en", "ann", "here_laps", "how many laps does g run",
				"Your G runs for 1 lap and ends in your L, which is empty by then and faces 5 in Bob's L; it captures nothing."},
			{"en", "ann", "here_preview", "what would j do",
				"Your J captures nothing: it runs for 2 laps, skips Bob's G and ends in Bob's E, which is empty by then."},
		},
		"oware d d b c a e f d b f e e d c f f": {
			{"en", "ann", "here_captures", "d makes two in e, do i take them",
				"Your D captures nothing: it ends in your E, making 2, and only 2 or 3 in the opponent's row captures."},
			{"en", "ann", "here_lands", "d ends in e right?",
				"Your D ends in your E, making 2; it captures nothing."},
			{"en", "ann", "here_lands", "does d reach his side",
				"Your D does not reach the other row: it ends in your E, making 2, and captures nothing."},
			{"en", "ann", "here_hole", "how many seeds in thier b",
				"Bob's B holds 13, and opposite it your B holds 2."},
			{"en", "ann", "here_lands", "where did my f land",
				"Your F captured nothing: it ended in Bob's E, making 1, and only 2 or 3 in the opponent's row captures."},
		},
		"kalah c d": {
			{"en", "bob", "here_twice", "why did she move twice",
				"Ann's C ended in the store, and that earns another move."},
			{"en", "bob", "here_last", "how many did she take",
				"The turn was C and D, and won 2 in all; Ann's D put 1 in the store, with no capture: it ended in your E, making 5, and a capture must end in their own empty hole, facing seeds."},
			{"tr", "bob", "here_twice", "neden iki kere oynadı",
				"Ann adlı oyuncunun C hamlesi hazinede bitti; son taşı hazinesine düşen bir daha oynar."},
			{"en", "ann", "here_skipped", "why was his store skipped",
				"Each player sows into their own store, and always skips the other's."},
		},
		"kalah 0,0,0,0,0,1/1,0,0,0,0,0/24:22/s f": {
			{"en", "ann", "here_ended", "why did the game end",
				"The game ended because your row was empty, with 25 for you and 23 for Bob."},
			{"tr", "ann", "here_ended", "oyun neden bitti",
				"Oyun bitti, çünkü senin tarafında taş kalmadı (sen 25 ve Bob 23)."},
			{"en", "ann", "here_legal", "my moves",
				"The game is over, so nobody is to move."},
		},
		"lamlameta 1,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0,0,0,0/17:30/s a": {
			{"en", "ann", "here_ended", "why did my holes close",
				"The round ended because Bob's row was empty, with 18 for you and 30 for Bob, and those winnings refilled the holes for a new round, too few to fill your J, K and L, which closed."},
			{"tr", "ann", "here_ended", "kuyularım neden kapandı",
				"El bitti, çünkü Bob tarafında taş kalmadı (sen 18 ve Bob 30); kazanılan taşlar yeni el için kuyulara dizildi ve taş yetmediği için senin tarafındaki J, K ve L kapandı."},
		},
		"oware 12,0,0,0,0,1/1,1,0,0,0,0/16:17/s a": {
			{"en", "ann", "here_skipped", "why was A skipped",
				"Your A went right round and skipped your A, because a lap never refills the hole it came from."},
		},
		"mangala 1,1,0,0,0,0,0/0,0,0,0,0,0,0/34:34/s a": {
			{"en", "bob", "here_twice", "why was I skipped",
				"You had to pass because your own row was empty, so your opponent moved again."},
		},
		"mangala f e c d b b b f c a a g b b g b c e f": {
			{"tr", "bob", "here_last", "rakip neden sadece 1 taş aldı",
				"Ann adlı oyuncunun F hamlesi senin tarafındaki E kuyusundan 1 taş aldı: orada bitti (kuyuda 1 taş oldu); 1 ya da 3 olan kuyu alınır; senin tarafındaki F kuyusu içinde 4 taş olduğu için alınmadı."},
			{"en", "bob", "here_last", "why only 1 for ann and not my f too",
				"Ann's F captured 1 from your E: it ended there, making 1, and 1 or 3 captures; your F before that stayed, with 4."},
		},
		"mangala d g a e d c f c g e b d g g b a g b": {
			{"en", "ann", "here_lands", "if i do e does it go all the way round",
				"Your E goes right round (stopping just short of E) and ends in your D, making 6; it captures nothing."},
		},
		"mangala+even d e b g e g f b b e f f": {
			{"en", "ann", "here_last", "why did he take two from my e, isnt it ones and threes",
				"Bob's F captured 2 from your E: it ended there, making 2, and 2 or 4 captures."},
		},
		"mangala+chain c e a a e b c c b b": {
			{"tr", "ann", "here_last", "Bob az önce kaç taş aldı?",
				"Bob adlı oyuncunun B hamlesi Bob tarafındaki A kuyusundan 3 taş aldı: orada bitti (kuyuda 3 taş oldu); hangi tarafta olursa olsun 1 ya da 3 olan kuyu alınır."},
			{"en", "ann", "here_last", "Bob just captured out of their own row?? how is that allowed",
				"Bob's B captured 3 from Bob's A: it ended there, making 3, and 1 or 3 captures in either row."},
		},
		"lamlameta l g": {
			{"tr", "ann", "here_ended", "bob un hamlesi nerde bitti",
				"Oyun bitmedi; Bob adlı oyuncunun G hamlesi 3 tur sürdü ve senin tarafındaki E kuyusunda bitti (kuyu boştu); taş almadı; taş almak için son taş kendi tarafında, karşısında ikili olan boş bir kuyuya düşmeli."},
		},
		"kalah b a c e f": {
			{"tr", "ann", "here_again", "d oynarsam tekrar oynar miyim",
				"D hamlen ek hamle kazandırmaz: hazinede değil, Bob tarafındaki D kuyusunda biter (kuyuda 7 taş olur)."},
			{"en", "ann", "here_lands", "Does any of D's seeds reach my store, and do I go again?",
				"Your D puts 1 in the store, with no capture: it ends in Bob's D (not in the store), making 7, and earns no extra move."},
		},
		"kalah e f f d b a c f e c e d a c b c a c": {
			{"tr", "ann", "here_lands", "benim a daki taslar nereye gitti",
				"Bob adlı oyuncunun C hamlesi 5 taş aldı: Bob tarafındaki A kuyusunda bitti (kuyu boştu, karşıda senin tarafındaki A kuyusunda 4 taş vardı)."},
			{"en", "ann", "here_last", "what happened to the 4 seeds in my a",
				"Bob's C captured 5: it ended in Bob's A, which was empty and faced 4 in your A."},
		},
		"kalah+seeds6 b d b a f b e c": {
			{"en", "ann", "here_again", "why didnt i get another go after e",
				"Your E put 1 in the store, with no capture: it ended in your A (not in the store), making 11, and earned no extra move."},
		},
		"kalah+empty 1,0,0,0,0,1/1,0,1,0,0,0/22:22/s": {
			{"en", "ann", "here_preview", "what would a do",
				"Your A captures 1 from your B: it ends there, which is empty by then like the hole opposite, and by the house rule that seed is won even so."},
		},
		"oware d c a d c b f e a a d b b c b e a d f d d f c b": {
			{"tr", "ann", "here_lands", "e oynarsam tahtayı dolaşır mı",
				"E hamlen başladığı E kuyusunu atlayarak tahtayı dolaşır ve Bob tarafındaki D kuyusunda biter (kuyuda 2 taş olur); 7 taş alır; önceki kuyularda da 2 ve 3 taş olur (2 ya da 3 olan kuyu alınır)."},
			{"en", "ann", "here_lands", "does e drop a seed back in e when it comes round",
				"Your E goes right round (skipping E itself) and ends in Bob's D, making 2; it captures 7, and the holes before then have 2 and 3 (2 or 3 captures)."},
			{"en", "ann", "here_last", "Explain my five-seed capture.",
				"Your C captured 5 from Bob's D and E: it ended in D, making 2, and the hole before had 3 (2 or 3 captures)."},
		},
		"oware 0,0,0,0,0,1/1,1,0,0,0,1/22:22/s f": {
			{"en", "bob", "here_last", "why only 2",
				"Ann's F captured 2 from your F: it ended there, making 2, and 2 or 3 captures; Ann's F before that stayed, as it is in the mover's own row."},
		},
		"mangala 14,0,0,0,0,0,0/1,1,0,0,0,0,0/27:27/s": {
			{"en", "ann", "here_lands", "does a go right round",
				"Your A goes right round (sowing into A again) and ends in your A, making 1; it captures 1, and 1 or 3 captures in either row."},
		},
	} {
		m := parse(t, record)
		for _, q := range questions {
			yesNo := strings.HasPrefix(q.text, "does ") || strings.HasPrefix(q.text, "can ") || strings.HasSuffix(q.text, " mı")
			got, _ := Answer(render.VoiceFor(q.language), m, Asked{q.asker, q.subject, q.text, detail.Read(q.text), yesNo, m.AllowsHints()})
			if !strings.HasPrefix(got.String(), q.want) {
				t.Errorf("%s: %s\n got %s\nwant %s", record, q.text, got, q.want)
			}
		}
	}
}

func TestTheComputerHasItsArticle(t *testing.T) {
	m := parse(t, "mangala b c d b b a a e d f")
	m.Seats[engine.North].Player = match.Player{Computer: match.Easy}
	for subject, want := range map[Subject]string{
		Last:        "The computer's F captured 2 from your B and A",
		"here_row":  "Your row has 42, and the computer's row has 22",
		"here_game": "This is Mangala against the computer at level 1 (easy), with no house rules, no clock and hints allowed, and it is unrated.",
	} {
		if got, _ := Answer(render.VoiceFor("en"), m, Asked{By: "ann", Subject: subject}); !strings.HasPrefix(got.String(), want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestBeforeAnyMoveTheRuleStandsIn(t *testing.T) {
	for subject, want := range map[Subject]render.Fact{Last: "capture", "here_twice": "twice", "here_skipped": "skips", "here_laps": "has_relay"} {
		if _, ok := Answer(render.VoiceFor("en"), parse(t, "kalah"), Asked{By: "ann", Subject: subject}); ok || subject.Rule() != want {
			t.Errorf("%s: answered %t, with the rule %q", subject, ok, subject.Rule())
		}
	}
}
