package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"mancalabot/engine"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var mangala = must(engine.ParseRuleset("mangala"))

func lastMove(tb testing.TB, record string) engine.Trace {
	tb.Helper()
	g, err := engine.ParseRecord(record)
	if err != nil {
		tb.Fatal(err)
	}
	return g.Traces(g.Len() - 1)[0]
}

type turn struct {
	rules engine.Ruleset
	moves []engine.Trace
}

// turnOf returns the last n moves of a record.
func turnOf(record string, n int) turn {
	g := must(engine.ParseRecord(record))
	return turn{g.Ruleset(), g.Traces(g.Len() - n)}
}

// longTurn is seventeen moves, each of which ends in the store.
const longTurn = "kalah 6,4,2,3,1,1/4,4,4,4,4,4/3:4/s f d f e f a f b f e f c f d f e f"

// randomGames plays a game of each ruleset at random.
func randomGames() (games []turn) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range engine.Rulesets() {
		g := engine.NewGame(rules)
		for g.Position().Phase() != engine.Over && g.Len() < 400 {
			moves := slices.Collect(rules.Moves(g.Position()).All())
			if len(moves) == 0 {
				moves = []engine.Move{engine.LotSouth, engine.LotNorth}
			}
			g = must(g.Play(moves[random.IntN(len(moves))]))
		}
		games = append(games, turn{rules, g.Traces(0)})
	}
	return games
}

// flatten lays frames one over another, as a viewer does.
func flatten(frames ...*image.Paletted) canvas {
	flat := newCanvas(frames[0].Rect)
	copy(flat.Pix, frames[0].Pix)
	for _, frame := range frames[1:] {
		unchanged := uint8(slices.IndexFunc(frame.Palette, func(c color.Color) bool { _, _, _, a := c.RGBA(); return a == 0 }))
		for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
			under := flat.Pix[flat.PixOffset(frame.Rect.Min.X, y):]
			for x, pixel := range frame.Pix[frame.PixOffset(frame.Rect.Min.X, y):][:frame.Rect.Dx()] {
				if pixel != unchanged {
					under[x] = pixel
				}
			}
		}
	}
	flat.Palette = frames[0].Palette
	return flat
}

func decoded(file []byte, err error) canvas {
	return flatten(must(png.Decode(bytes.NewReader(must(file, err)))).(*image.Paletted))
}

// same reports whether a and b have the same pixels, which stand for the same colours.
func same(a, b canvas) bool {
	n := len(a.palette.colours)
	return bytes.Equal(a.Pix, b.Pix) && slices.Equal(a.Palette[:n], b.Palette[:n])
}

func viewOf(game string, near engine.Side) view {
	rules := must(engine.ParseRuleset(game))
	return must(newView(rules, rules.Start(), near))
}

func (v view) drawn(s scene) canvas {
	c := newCanvas(v.wood.Rect)
	v.draw(c, &s)
	return c
}

// contrasting counts the pixels in r whose greys differ plainly between a and b.
func contrasting(a, b canvas, r image.Rectangle) (n int) {
	grey := func(pixel uint8) float64 {
		colour := a.palette.colours[pixel]
		return 0.3*colour.r + 0.59*colour.g + 0.11*colour.b
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		at := a.PixOffset(r.Min.X, y)
		was, is := a.Pix[at:][:r.Dx()], b.Pix[at:][:r.Dx()]
		if bytes.Equal(was, is) {
			continue
		}
		for x, pixel := range was {
			if pixel != is[x] && math.Abs(grey(pixel)-grey(is[x])) > 40 {
				n++
			}
		}
	}
	return n
}

func TestACounterShowsInItsOwnHoleAndCountOnly(t *testing.T) {
	for _, name := range []string{"mangala+six", "mangala", "lamlameta", "kalah"} {
		p := must(engine.ParseRuleset(name)).Start()
		for _, near := range sides {
			v, margin := viewOf(name, near), rowMargin
			if v.endStores {
				margin += endStoreWidth + gap
			}
			before := v.drawn(sceneOf(p))
			for i := 0; i < 2*p.Columns(); i += stride {
				h, s := engine.Hole{Side: sides[i%2], Column: i / 2}, sceneOf(p)
				s.hole(h).count++
				after := v.drawn(s)

				// Where the hole ought to be, worked out apart from the layout.
				column, pitch, middle := h.Column, (width-2*margin)/p.Columns(), before.Rect.Dy()/2
				if near == engine.North {
					column = p.Columns() - 1 - column
				}
				left := margin + column*(width-2*margin)/p.Columns()
				cell := image.Rect(left, 0, left+pitch, middle)
				if h.Side == near {
					cell = cell.Add(image.Pt(0, middle))
				}
				all, inCell := contrasting(before, after, before.Rect), contrasting(before, after, cell)
				inHole := contrasting(before, after, v.bowl(h).bounds())
				if all != inCell || inHole < 100 || inCell-inHole < 50 {
					t.Errorf("%s from %v, %v: %d pixels changed, %d in its column, %d in the hole", name, near, h, all, inCell, inHole)
				}
			}
		}
	}
}

func TestEveryCountLooksDifferent(t *testing.T) {
	v := viewOf("lamlameta", engine.South)
	holes, stores := map[string]bool{}, map[string]bool{}
	for n := range 100 {
		var s scene
		s.holes[engine.South][0].count, s.seats[engine.North].won = n, n
		pix := v.drawn(s).Pix
		stores[string(pix[:len(pix)/2])], holes[string(pix[len(pix)/2:])] = true, true
	}
	if len(holes) != 100 || len(stores) != 100 {
		t.Errorf("100 counts gave %d pictures of a hole and %d of a store", len(holes), len(stores))
	}
}

func TestMarksDifferWithoutColour(t *testing.T) {
	v := viewOf("lamlameta", engine.South)
	drawn := map[string]canvas{}
	for name, mark := range map[string]func(*scene){
		"nothing":    func(*scene) {},
		"closed":     func(s *scene) { s.holes[0][3].closed = true },
		"began":      func(s *scene) { s.holes[0][3].began = true },
		"reached":    func(s *scene) { s.holes[0][3].reached = true },
		"both":       func(s *scene) { s.holes[0][3] = holeState{began: true, reached: true} },
		"pair":       func(s *scene) { s.holes[0][3].count = 2 },
		"two":        func(s *scene) { s.holes[0][3].count, s.opening = 2, true },
		"skipped":    func(s *scene) { s.holes[0][3].skipped = true },
		"taken":      func(s *scene) { s.holes[0][3].taken = 2 },
		"gained":     func(s *scene) { s.seats[0].gained = 2 },
		"south next": func(s *scene) { s.seats[0].toMove = true },
		"north next": func(s *scene) { s.seats[1].toMove = true },
		"south won":  func(s *scene) { s.seats[0].winner = true },
		"north won":  func(s *scene) { s.seats[1].winner = true },
	} {
		var s scene
		mark(&s)
		c := v.drawn(s)
		for other, d := range drawn {
			if n := contrasting(c, d, c.Rect); n < 200 {
				t.Errorf("in grey, %q and %q differ in only %d pixels", name, other, n)
			}
		}
		drawn[name] = c
	}
}

func TestTheLastMoveIsMarked(t *testing.T) {
	s := sceneAfter(lastMove(t, "mangala 0,2,0,2,0,0,5/5,5,5,5,5,5,5/11:15/s b"))
	want := [maxColumns]holeState{1: {began: true}, 2: {taken: 1}, 3: {taken: 3, reached: true}, 6: {count: 5}}
	if got := s.holes[engine.South]; got != want {
		t.Errorf("south's row is %+v, want %+v", got, want)
	}
	if want := [2]seat{{won: 15, gained: 4}, {won: 15, role: role{toMove: true}}}; s.seats != want {
		t.Errorf("the seats are %+v, want %+v", s.seats, want)
	}
}

func TestAMoveThatLedElsewhereIsNotMarked(t *testing.T) {
	tr := lastMove(t, "mangala a")
	if !bytes.Equal(must(Position(mangala, tr.Before, &tr, engine.South)), must(Position(mangala, tr.Before, nil, engine.South))) {
		t.Error("the position before a move shows its marks")
	}
}

func TestStoryboardsKeepToTheEngine(t *testing.T) {
	var traces []engine.Trace
	for _, game := range randomGames() {
		traces = append(traces, game.moves...)
	}
	for _, record := range heavy {
		traces = append(traces, lastMove(t, record))
	}
	counters := func(s scene) int {
		n := s.hand.count + s.flight.count
		for _, side := range sides {
			n += s.seats[side].won
			for _, h := range s.holes[side] {
				n += h.count
			}
		}
		return n
	}
	for _, tr := range traces {
		frames := framesOf(tr)
		if len(frames) > maxFrames+2 {
			t.Fatalf("%v %v: %d frames", tr.Before, tr.Move, len(frames))
		}
		for i, f := range frames {
			if got, want := counters(f.scene), counters(sceneOf(tr.Before)); got != want {
				t.Fatalf("%v %v: frame %d shows %d counters of %d", tr.Before, tr.Move, i, got, want)
			}
		}
		if tr.Before.Phase() == engine.LotDue || tr.After.Phase() == engine.Opening {
			if sceneAfter(tr).holes != sceneOf(tr.After).holes {
				t.Fatalf("%v %v: a new round has old marks", tr.Before, tr.Move)
			}
			continue
		}
		played, after := frames[len(frames)-2].scene, sceneAfter(tr)
		if played.holes != after.holes || played.seats[0].won != after.seats[0].won {
			t.Fatalf("%v %v: the steps lead to %+v, want %v", tr.Before, tr.Move, played, tr.After)
		}
	}
}

func TestAShortMoveShowsEveryCounter(t *testing.T) {
	var hands []int
	for _, f := range framesOf(lastMove(t, "mangala a")) {
		if s := f.scene; s.hand.shown && s.flight.count == 0 {
			hands = append(hands, s.hand.count)
		}
	}
	if want := []int{5, 4, 3, 2, 1, 0}; !slices.Equal(hands, want) {
		t.Errorf("the hand held %v, want %v", hands, want)
	}
}

func TestASkipAndAFacedPairEachGetAShot(t *testing.T) {
	for record, shows := range map[string]func(scene) bool{
		"k": func(s scene) bool { return s.holes[engine.North][11].skipped },
		"i": func(s scene) bool { h := s.holes[engine.North][9]; return h.faced && h.count == 2 },
	} {
		tr := lastMove(t, "lamlameta 0,0,3,0,1,0,0,0,1,0,4,2/2,0,1,3,0,0,2,0,1,2,0,2/12:12/s "+record)
		if !slices.ContainsFunc(framesOf(tr), func(s frame) bool { return shows(s.scene) }) {
			t.Errorf("move %s does not show the pair", record)
		}
	}
}

func TestAnAnimationRunsFromBeforeToAfterWithinItsSize(t *testing.T) {
	turns := []turn{
		turnOf("kalah c f", 2),
		turnOf("mangala a =", 1),
		turnOf("lamlameta 0,0,0,0,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0,0,0,0/23:25/? s", 1),
	}
	for i, name := range slices.Sorted(maps.Keys(heavy)) {
		if i%stride == 0 {
			turns = append(turns, turnOf(heavy[name], 1))
		}
	}
	for _, turn := range turns {
		rules, moves := turn.rules, turn.moves
		tr, last := moves[0], moves[len(moves)-1]
		file := must(Turn(rules, moves, engine.North))
		film := must(gif.DecodeAll(bytes.NewReader(file)))
		if len(file) > 2_000_000 {
			t.Errorf("%v: %d bytes", tr.Before, len(file))
		}
		if film.LoopCount != 0 {
			t.Errorf("%v: does not loop for ever", tr.Before)
		}
		if !same(flatten(film.Image[0]), decoded(Position(rules, tr.Before, nil, engine.North))) {
			t.Errorf("%v: the first frame is not the position before", tr.Before)
		}
		if !same(flatten(film.Image...), decoded(Position(rules, last.After, &last, engine.North))) {
			t.Errorf("%v: the last frame is not the position after", tr.Before)
		}
		if rest := film.Delay[len(film.Delay)-1]; rest < 200 {
			t.Errorf("%v: rests %d hundredths of a second at the end", tr.Before, rest)
		}
	}
}

func TestATurnShowsEachOfItsMovesWithinTheFrames(t *testing.T) {
	moves := must(engine.ParseRecord(longTurn)).Traces(0)
	frames := framesOf(moves...)
	if len(frames) > maxFrames+2 {
		t.Errorf("%d frames", len(frames))
	}
	for n, tr := range moves {
		at := slices.IndexFunc(frames, func(f frame) bool { return f.scene == sceneAfter(tr) })
		if at < 0 {
			t.Fatalf("move %d is not shown in its place", n+1)
		}
		frames = frames[at:]
	}
}

func TestASownStoreLiesBetweenTheRowsEnds(t *testing.T) {
	for _, near := range sides {
		v := viewOf("kalah", near)
		before := v.drawn(scene{})
		for _, side := range sides {
			var s scene
			s.seats[side].won = 20
			end := image.Rect(0, 0, rowMargin+endStoreWidth, before.Rect.Dy())
			if side == near {
				end = end.Add(image.Pt(width-end.Dx(), 0))
			}
			after, store := v.drawn(s), v.half(side).store
			if n := contrasting(before, after, end); n < 2000 || n != contrasting(before, after, before.Rect) || store.centre.y != v.centre.y {
				t.Errorf("from %v, %v's store is at %v and changed %d pixels at its end", near, side, store.centre, n)
			}
		}
	}
}

func TestTheEndlessRelayIsEndless(t *testing.T) {
	stopped := func(s engine.Step) bool { return s.Kind == engine.LapLimit }
	if !slices.ContainsFunc(lastMove(t, heavy["endless"]).Steps, stopped) {
		t.Error("the relay ends by itself, so it no longer tests the limits")
	}
}

func TestBoardsAreSmall(t *testing.T) {
	records := append(slices.Collect(maps.Values(heavy)),
		"mangala+six 5,5,5,5,5,5/5,5,5,5,5,5/0:0/s =",
		"mangala+six 1,3,3,3,3,3/3,3,3,3,3,3/13:13/s a",
		"mangala 1,3,3,3,3,3,3/3,3,3,3,3,3,3/15:15/s a",
		"mangala+six 1,1,1,1,1,1/1,1,1,1,1,1/24:24/s =",
		"kalah 3,3,3,3,3,3/3,3,3,3,3,3/6:6/s d",
		"lamlameta 1,2,2,2,2,2,2,2,2,2,2,3/2,2,2,2,2,2,2,2,2,2,2,2/0:0/s =")
	var turns []turn
	for _, record := range records {
		turns = append(turns, turnOf(record, 1))
	}
	seen := 0
	for _, game := range randomGames() {
		for i := range game.moves {
			if seen++; seen%(20*stride) == 0 {
				turns = append(turns, turn{game.rules, game.moves[i:]})
			}
		}
	}
	largest := 0
	for _, turn := range turns {
		tr := turn.moves[0]
		largest = max(largest, len(must(Position(turn.rules, tr.After, &tr, engine.South))))
	}
	if t.Logf("the largest of %d is %d bytes", len(turns), largest); largest > 100_000 {
		t.Error("that is over 100 kB")
	}
}

func TestDrawingAtOnceGivesTheSamePictures(t *testing.T) {
	tr := lastMove(t, "mangala 0,2,0,2,0,0,5/5,5,5,5,5,5,5/11:15/s b")
	var files [4][]byte
	var all sync.WaitGroup
	for i := range files {
		all.Go(func() {
			files[i] = append(must(Position(mangala, tr.After, &tr, engine.South)), must(Turn(mangala, []engine.Trace{tr}, engine.South))...)
		})
	}
	all.Wait()
	if len(slices.CompactFunc(files[:], bytes.Equal)) != 1 {
		t.Error("the pictures differ")
	}
}

func TestNoPositionIsAnError(t *testing.T) {
	if _, err := Position(mangala, engine.Position{}, nil, engine.South); err == nil {
		t.Error("drew the zero position")
	}
	if _, err := Turn(mangala, []engine.Trace{{}}, engine.South); err == nil {
		t.Error("animated the zero trace")
	}
	if _, err := Turn(mangala, nil, engine.South); err == nil {
		t.Error("animated no moves")
	}
}
