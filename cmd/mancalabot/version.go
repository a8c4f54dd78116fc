package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"mancalabot/bot"
)

// version names a release, if it was built with -ldflags "-X main.version=v1.2.3".
var version string

// buildVersion returns version, or else what the go command stamped from the repository.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

type versionCmd struct{}

func (versionCmd) Run(p process) error {
	_, err := fmt.Fprintf(p.stdout, "mancalabot %s, store format %d, %s %s/%s\n",
		buildVersion(), bot.Schema().Format(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
