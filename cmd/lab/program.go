package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"mancalabot/engine"
)

// program is another build of mancalabot, asked for its moves through analyse. It has a
// process for each game that is under way, and these end when the lab closes their input.
type program struct {
	path    string
	perMove time.Duration

	mu   sync.Mutex
	idle []*process
}

type process struct {
	records io.Writer
	answers *json.Decoder
}

func (p *program) pick(g engine.Game) engine.Move {
	running := p.take()
	defer p.release(running)
	must(fmt.Fprintln(running.records, g))
	var answer struct{ Best string }
	if err := running.answers.Decode(&answer); err != nil || len(answer.Best) != 1 {
		panic(fmt.Sprintf("%s gave no move for %v: %v", p.path, g, err))
	}
	return engine.Move(answer.Best[0] - 'a')
}

func (p *program) take() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		running := p.idle[last]
		p.idle = p.idle[:last]
		return running
	}
	command := exec.Command(p.path, "analyse", "--json", "--time", p.perMove.String())
	command.Stderr = os.Stderr
	started := &process{must(command.StdinPipe()), json.NewDecoder(must(command.StdoutPipe()))}
	if err := command.Start(); err != nil {
		panic(err)
	}
	return started
}

func (p *program) release(running *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, running)
}
