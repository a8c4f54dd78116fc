//go:build unix

package endtoend

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"mancalabot/bot/bottest"
)

const (
	module = "../../.."
	// waitTimeout is how long a wait lasts before it fails the test.
	waitTimeout = 30 * time.Second
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "endtoend")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "mancalabot")
	m.Run()
}

var build = sync.OnceValue(func() error {
	// The test cache cannot see what the compiler reads, but it notes each folder
	// that a test lists, and so forgets a pass when the binary's sources change.
	for _, tree := range []string{"cmd", "bot", "engine", "render", "store"} {
		if err := filepath.WalkDir(filepath.Join(module, tree), func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return err
		}
	}
	compiler := exec.CommandContext(context.Background(), "go", "build", "-buildvcs=false", "-o", binary, module+"/cmd/mancalabot")
	if out, err := compiler.CombinedOutput(); err != nil {
		return fmt.Errorf("building the binary: %w\n%s", err, out)
	}
	return nil
})

// process is one run of the binary.
type process struct {
	t      testing.TB
	cmd    *exec.Cmd
	exited chan struct{}
	// wrote has a value if there is output since it was last read.
	wrote chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

// launch runs the binary with env as its whole environment. It is killed when
// the test ends.
func launch(t testing.TB, env []string, args ...string) *process {
	t.Helper()
	check(t, build())
	return run(t, env, append([]string{binary}, args...)...)
}

// run is launch for any program.
func run(t testing.TB, env []string, args ...string) *process {
	t.Helper()
	p := &process{t: t, cmd: exec.CommandContext(t.Context(), args[0], args[1:]...), exited: make(chan struct{}), wrote: make(chan struct{}, 1)}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append([]string{}, env...), p, p
	check(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // status reports the outcome
		close(p.exited)
	}()
	t.Cleanup(func() { <-p.exited })
	return p
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	notify(p.wrote)
	return p.output.Write(data)
}

// log is all that the process has written so far.
func (p *process) log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// status waits for the process to end, and is -1 if a signal ended it.
func (p *process) status() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(waitTimeout):
		p.t.Fatalf("the process is still running:\n%s", p.log())
	}
	return p.cmd.ProcessState.ExitCode()
}

// kill is kill -9, and returns when the process is gone.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it fails only if the process is gone already
	<-p.exited
}

// stop asks the process to end, and expects it to do so cleanly.
func (p *process) stop() {
	p.t.Helper()
	check(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
	if status := p.status(); status != 0 {
		p.t.Fatalf("exit status %d after SIGTERM:\n%s", status, p.log())
	}
}

// wantRefusal expects the process to fail with a single line that has all the phrases.
func (p *process) wantRefusal(phrases ...string) {
	p.t.Helper()
	if status := p.status(); status != 1 || strings.Count(p.log(), "\n")-strings.Count(p.log(), `database is new`)-strings.Count(p.log(), `"opened the database"`) != 1 {
		p.t.Errorf("want exit status 1 and one line, got %d and:\n%s", status, p.log())
	}
	p.wantLogged(phrases...)
}

func (p *process) awaitLogged(phrase string) {
	p.t.Helper()
	for timeout := time.After(waitTimeout); !strings.Contains(p.log(), phrase); {
		select {
		case <-p.wrote:
		case <-timeout:
			p.t.Fatalf("gave up waiting for %q in the log:\n%s", phrase, p.log())
		}
	}
}

func (p *process) wantLogged(phrases ...string) {
	p.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(p.log(), phrase) {
			p.t.Errorf("the log lacks %q:\n%s", phrase, p.log())
		}
	}
}

func (p *process) wantUnlogged(phrases ...string) {
	p.t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(p.log(), phrase) {
			p.t.Errorf("the log has %q:\n%s", phrase, p.log())
		}
	}
}

var healthAddress = regexp.MustCompile(`address=(127\S+)`)

// health returns what /healthz says of each part.
func (p *process) health() (parts map[string]string) {
	p.t.Helper()
	p.awaitLogged("address=127")
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, "http://"+healthAddress.FindStringSubmatch(p.log())[1]+"/healthz", nil)
	check(p.t, err)
	response, err := http.DefaultClient.Do(request)
	check(p.t, err)
	defer response.Body.Close()
	check(p.t, json.NewDecoder(response.Body).Decode(&parts))
	return parts
}

// notify wakes whoever waits on c, now or next.
func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

var check = bottest.Must
