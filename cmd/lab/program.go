package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"time"

	"mancalabot/engine"
	"mancalabot/engine/search"
)

// program is another build of mancalabot, asked for its moves through analyse. It has a
// process for each of the lab's threads, and these end when the lab closes their input.
type program struct {
	path      string
	perMove   time.Duration
	processes sync.Map // a thread's *search.Searcher to its *process
}

type process struct {
	records io.Writer
	answers *json.Decoder
}

func (p *program) pick(thread *search.Searcher, g engine.Game, _ *rand.Rand) engine.Move {
	running := p.processOf(thread)
	must(fmt.Fprintln(running.records, g))
	var answer struct{ Best string }
	if err := running.answers.Decode(&answer); err != nil || len(answer.Best) != 1 {
		panic(fmt.Sprintf("%s gave no move for %v: %v", p.path, g, err))
	}
	return engine.Move(answer.Best[0] - 'a')
}

func (p *program) processOf(thread *search.Searcher) *process {
	if running, ok := p.processes.Load(thread); ok {
		return running.(*process)
	}
	command := exec.Command(p.path, "analyse", "--json", "--time", p.perMove.String())
	command.Stderr = os.Stderr
	started := &process{must(command.StdinPipe()), json.NewDecoder(must(command.StdoutPipe()))}
	if err := command.Start(); err != nil {
		panic(err)
	}
	p.processes.Store(thread, started)
	return started
}
