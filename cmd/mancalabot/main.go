// Mancalabot plays mancala games on Telegram, on Discord and in the terminal.
// This package is its flags and wiring; see docs/command-line.md.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/alecthomas/kong"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

const description = `Mancala games for Telegram, Discord and the terminal.

With no command: serve if TELEGRAM_TOKEN or DISCORD_TOKEN is set, otherwise console.`

type commandLine struct {
	DB database `default:"mancalabot.db" placeholder:"FILE" variable:"MANCALABOT_DB" help:"The database of games (default: ${default})."`

	Auto     autoCmd    `cmd:"" default:"withargs" hidden:""`
	Serve    serveCmd   `cmd:"" help:"Run the bot on each platform whose token is set."`
	Doctor   doctorCmd  `cmd:"" help:"Check the tokens, the platforms' and the operator's settings, and the backup folder."`
	Console  consoleCmd `cmd:"" help:"Play in the terminal, as a group chat."`
	Replay   replayCmd  `cmd:"" help:"Draw game records, one a line."`
	Analyse  analyseCmd `cmd:"" aliases:"analyze" help:"Find the best move after each record."`
	Solve    solveCmd   `cmd:"" help:"Prove the value of a position, and of each of its moves."`
	Perft    perftCmd   `cmd:"" help:"Count the move sequences that follow a record."`
	Database dbCmd      `cmd:"" name:"db" help:"Look after a database that no bot has open."`
	Version  versionCmd `cmd:"" help:"Print the version, and the store format."`
}

// process is a command's environment and standard streams, which tests replace.
type process struct {
	getenv         func(string) string
	stdin          io.Reader
	stdout, stderr io.Writer
}

func main() {
	os.Exit(run(context.Background(), os.Args[1:], process{os.Getenv, os.Stdin, os.Stdout, os.Stderr}))
}

// run is the whole program, and returns its exit status. The end of ctx stops
// serve and console as a signal does.
func run(ctx context.Context, args []string, p process) int {
	var (
		cli    commandLine
		helped bool
	)
	parser := kong.Must(&cli,
		kong.Name("mancalabot"),
		kong.Description(description),
		kong.Writers(p.stdout, p.stderr),
		kong.Exit(func(int) { helped = true }),
		kong.Resolvers(fromEnvironment(p.getenv)),
		kong.ValueFormatter(helpWithVariable),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		fmt.Fprintf(p.stderr, "mancalabot: %v (see mancalabot --help)\n", err)
		return exitUsage
	}
	if err := command.Run(p, cli.DB); err != nil {
		fmt.Fprintf(p.stderr, "mancalabot: %v\n", err)
		return exitFailure
	}
	return 0
}

// fromEnvironment fills a flag that was not given from the variable in its tag.
// Kong's own env tag would read the real environment, which run is not to see.
func fromEnvironment(getenv func(string) string) kong.ResolverFunc {
	return func(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
		if name := flag.Tag.Get("variable"); name != "" {
			if value := strings.TrimSpace(getenv(name)); value != "" {
				return value, nil
			}
		}
		return nil, nil
	}
}

func helpWithVariable(v *kong.Value) string {
	if name := v.Tag.Get("variable"); name != "" {
		return v.Help + " Also $" + name + "."
	}
	return v.Help
}
