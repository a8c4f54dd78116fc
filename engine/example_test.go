package engine_test

import (
	"fmt"
	"log"

	"mancalabot/engine"
)

func ExampleParseRecord() {
	game, err := engine.ParseRecord("Lamlameta K K A G C")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game, "is won by", game.Position().Result())

	_, err = engine.ParseRecord("mangala a g a")
	fmt.Println(err)
	// Output:
	// lamlameta k k a g c is won by south
	// move 3: cannot play a: that hole is empty; south can play b, c, d, e, f or g
}

func ExampleGame_Play() {
	rules, err := engine.ParseRuleset("mangala+six")
	if err != nil {
		log.Fatal(err)
	}
	game, err := engine.NewGame(rules).Play(2) // column C
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game)
	fmt.Println(game.Position())
	// Output:
	// mangala+six c
	// 5,5,0,6,6,6/5,5,5,5,6,6/0:0/n
}

func ExampleGame_Traces() {
	game, err := engine.ParseRecord("mangala 4,0,0,0,0,2,0/5,5,5,5,5,5,2/16:16/s f")
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range game.Traces(0)[0].Steps {
		if step.Kind == engine.Capture {
			fmt.Printf("%v takes %d from %v's %c\n", step.Side, step.Count, step.Hole.Side, 'A'+step.Hole.Column)
		}
	}
	// Output:
	// south takes 3 from north's G
	// south takes 1 from south's G
}

func ExampleRuleset_Play() {
	rules, err := engine.ParseRuleset("lamlameta")
	if err != nil {
		log.Fatal(err)
	}
	start := rules.Start()
	for move := range rules.Moves(start).All() {
		fmt.Println(move, rules.Play(start, move, nil))
	}
	// Output:
	// k 0,3,3,0,3,3,0,3,3,0,1,4/3,3,0,3,3,0,3,3,0,3,3,1/0:0/n
	// l 3,0,3,3,0,3,3,0,3,3,0,1/3,0,3,3,0,3,3,0,3,3,1,4/0:0/n
}
