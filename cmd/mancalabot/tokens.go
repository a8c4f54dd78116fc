package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

const tokenAdvice = `To play on Telegram, send /newbot to @BotFather and set TELEGRAM_TOKEN.
To play on Discord, make a bot at discord.com/developers and set DISCORD_TOKEN.`

var errNoToken = errors.New("no token: set TELEGRAM_TOKEN (from @BotFather) or DISCORD_TOKEN (from discord.com/developers), or the same with _FILE")

// tokens are empty for the platforms that are not to run.
type tokens struct{ telegram, discord string }

// readTokens returns errNoToken if neither is set.
func readTokens(getenv func(string) string) (tokens, error) {
	telegram, err := readToken(getenv, "TELEGRAM_TOKEN")
	if err != nil {
		return tokens{}, err
	}
	discord, err := readToken(getenv, "DISCORD_TOKEN")
	if err == nil && telegram == "" && discord == "" {
		err = errNoToken
	}
	return tokens{telegram, discord}, err
}

// readToken reads the variable name, or the file in name_FILE. No error quotes
// either, since a token is easily put in the wrong one.
func readToken(getenv func(string) string, name string) (string, error) {
	token, path := strings.TrimSpace(getenv(name)), strings.TrimSpace(getenv(name+"_FILE"))
	if path != "" {
		if token != "" {
			return "", fmt.Errorf("%[1]s and %[1]s_FILE are both set: unset one", name)
		}
		name = "the file in " + name + "_FILE"
		data, err := os.ReadFile(path)
		if err != nil {
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathErr.Err
			}
			return "", fmt.Errorf("cannot read %s: %w", name, err)
		}
		if token = strings.TrimSpace(strings.TrimPrefix(string(data), "\uFEFF")); token == "" {
			return "", fmt.Errorf("%s is empty: put the token in it", name)
		}
	}
	return token, nil
}
