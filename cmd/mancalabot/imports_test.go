package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	topFolders      = []string{"cmd", "bot", "engine", "render", "store"}
	adapterPackages = []string{"bot/telegram", "bot/discord", "bot/console"}
	testTrees       = []string{"bot/bottest", "bot/tests"}

	// coreLayers are the packages of bot/core, lowest first. Each may import only the layers before its own.
	coreLayers = [][]string{
		{"command", "calendar"},
		{"press", "startlink", "throttle"},
		{"outbox", "think"},
		{"play"},
		{"boards", "computer", "jobs"},
		{"action"},
	}

	// libraryOwners are the only trees that may import each library.
	libraryOwners = map[string][]string{
		"go.etcd.io/bbolt":               {"store"},
		"github.com/go-telegram-bot-api": {"bot/telegram", "bot/bottest/faketelegram"},
		"github.com/bwmarrin/discordgo":  {"bot/discord", "bot/bottest/fakediscord"},
		"golang.org/x/term":              {"bot/console"},
		"github.com/xuri/excelize":       {"bot/feature/tournament"},
		"github.com/prometheus":          {"cmd"},
	}
)

// within reports whether pkg is one of trees, or beneath one.
func within(pkg string, trees ...string) bool {
	return slices.ContainsFunc(trees, func(tree string) bool { return strings.HasPrefix(pkg+"/", tree+"/") })
}

// layerOf returns the index of a package's layer in coreLayers, or -1.
func layerOf(pkg string) int {
	return slices.IndexFunc(coreLayers, func(layer []string) bool { return slices.Contains(layer, strings.TrimPrefix(pkg, "bot/core/")) })
}

// mayImport reports whether the package in the folder from may import importPath.
func mayImport(from, importPath string) bool {
	to, ours := strings.CutPrefix(importPath, "mancalabot/")
	if !ours {
		for library, owners := range libraryOwners {
			if within(importPath, library) {
				return within(from, owners...)
			}
		}
		host, _, _ := strings.Cut(importPath, "/")
		return from != "engine" || !strings.Contains(host, ".")
	}
	for _, adapter := range adapterPackages {
		if within(from, adapter) {
			return within(to, adapter, "bot/chat")
		}
	}
	switch {
	case from == "engine":
		return false
	case within(from, "bot/chat"):
		return within(to, "bot/chat")
	case within(from, testTrees...), within(to, testTrees...):
		return within(from, testTrees...)
	case within(from, "engine"):
		return within(to, "engine")
	case within(from, "render"):
		return within(to, "render", "engine", "bot/chat")
	case within(from, "store"):
		return within(to, "store", "engine", "bot/chat")
	case within(from, "bot/input"):
		return within(to, "bot/input", "bot/chat", "render", "engine")
	case within(from, "bot/core") && within(to, "bot"):
		return within(to, "bot/chat", "bot/input") || layerOf(to) >= 0 && layerOf(to) < layerOf(from)
	case within(from, "bot/feature") && within(to, "bot"):
		return within(to, "bot/chat", "bot/input", "bot/core", path.Join(strings.Split(from, "/")[:3]...))
	case within(from, "bot"):
		return !within(to, adapterPackages...)
	}
	return true
}

// violations lists the Go files outside the top folders, and the forbidden
// imports of all but tests.
func violations(t *testing.T, module fs.FS) (found []string) {
	t.Helper()
	err := fs.WalkDir(module, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && name != "." && (d.Name() == "testdata" || strings.HasPrefix(d.Name(), ".")):
			return fs.SkipDir
		case d.IsDir() || path.Ext(name) != ".go":
			return nil
		case !within(name, topFolders...):
			found = append(found, name+" is outside the top folders")
		}
		if strings.HasSuffix(name, "_test.go") {
			return nil
		}
		imports, err := importsOf(module, name)
		for _, importPath := range imports {
			if !mayImport(path.Dir(name), importPath) {
				found = append(found, name+" imports "+importPath)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func importsOf(module fs.FS, name string) (imports []string, err error) {
	src, err := fs.ReadFile(module, name)
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, src, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	for _, spec := range file.Imports {
		importPath, err := strconv.Unquote(spec.Path.Value)
		if err != nil {
			return nil, err
		}
		imports = append(imports, importPath)
	}
	return imports, nil
}

func TestNoImportIsForbidden(t *testing.T) {
	module := os.DirFS("../..")
	if _, err := fs.Stat(module, "go.mod"); err != nil {
		t.Fatalf("not at the module's root: %v", err)
	}
	for _, v := range violations(t, module) {
		t.Error(v)
	}
}

func TestForbiddenImportsAreCaught(t *testing.T) {
	for _, c := range []struct{ file, imports string }{
		{"engine/a.go", "golang.org/x/text"},
		{"engine/a.go", "mancalabot/engine/match"},
		{"engine/match/a.go", "mancalabot/store"},
		{"engine/match/a.go", "mancalabot/bot/chat"},
		{"engine/search/a.go", "mancalabot/render"},
		{"store/a.go", "mancalabot/render"},
		{"render/a.go", "mancalabot/store"},
		{"render/a.go", "mancalabot/bot"},
		{"bot/chat/a.go", "mancalabot/engine"},
		{"bot/console/a.go", "mancalabot/engine"},
		{"bot/telegram/a.go", "mancalabot/bot/discord"},
		{"bot/a.go", "mancalabot/bot/telegram"},
		{"bot/a.go", "mancalabot/bot/bottest/fakediscord"},
		{"bot/feature/lobby/a.go", "mancalabot/bot/feature/game"},
		{"bot/feature/lobby/a.go", "mancalabot/bot"},
		{"bot/core/action/a.go", "mancalabot/bot/feature/teach"},
		{"bot/core/play/a.go", "mancalabot/bot/core/action"},
		{"bot/core/outbox/a.go", "mancalabot/bot/core/boards"},
		{"bot/a.go", "go.etcd.io/bbolt/errors"},
		{"bot/telegram/a.go", "github.com/bwmarrin/discordgo"},
		{"cmd/mancalabot/a.go", "github.com/go-telegram-bot-api/telegram-bot-api/v5"},
		{"internal/a.go", "fmt"},
		{"a_test.go", "fmt"},
	} {
		module := fstest.MapFS{c.file: {Data: fmt.Appendf(nil, "package a\nimport %q", c.imports)}}
		if found := violations(t, module); len(found) != 1 {
			t.Errorf("%s importing %s: found %q, want one violation", c.file, c.imports, found)
		}
	}
}

// What the import graph cannot show: games change only in package play, which knows
// no event; features ask what a place can do, not what kind of place it is; and they
// search only through package computer, where the coach's guard stands.
func TestTheCoreKeepsToItsInterfaces(t *testing.T) {
	for files, forbidden := range map[string]string{
		"core/*":     `\.Tournament\b`,
		"core/play":  `chat\.Event\b`,
		"core/[^p]*": `[tT]x\.(Save|Add)Game\(`,
		"feature/*":  `[tT]x\.(Save|Add)Game\(|Event\.(Guest|Responder|Private)\b|(chat\.Event|press\.Data)\{|search\.(New|Searcher|Prover)\b|core/think"|(Command: |Perform\()"`,
	} {
		folder := os.DirFS("../../bot")
		names, _ := fs.Glob(folder, files+"/*.go")
		if len(names) == 0 {
			t.Errorf("%s has no files", files)
		}
		for _, name := range names {
			src, err := fs.ReadFile(folder, name)
			if found := regexp.MustCompile(forbidden).Find(src); err != nil || found != nil && !strings.HasSuffix(name, "_test.go") {
				t.Errorf("%s: has %q, error %v", name, found, err)
			}
		}
	}
}
