package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strconv"
	"strings"
)

const tokenAdvice = `To play on Telegram, send /newbot to @BotFather and set TELEGRAM_TOKEN.
To play on Discord, make a bot at discord.com/developers and set DISCORD_TOKEN.`

// database is the path of the store's file.
type database string

// Validate is called by kong.
func (db database) Validate() error {
	if db == "" {
		return errors.New("name a file")
	}
	return nil
}

// apiURL is a server's scheme and host. Empty means the platform's own.
type apiURL string

// UnmarshalText does not quote a bad URL, since Telegram's hold the token.
func (a *apiURL) UnmarshalText(text []byte) error {
	bad := errors.New("give only http:// or https://, a host and perhaps a port, as in http://127.0.0.1:8081")
	u, err := url.Parse(string(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return bad
	}
	if u.User != nil || strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "" {
		return bad
	}
	if port := u.Port(); port != "" {
		if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
			return bad
		}
	}
	*a = apiURL(u.Scheme + "://" + u.Host)
	return nil
}

// tokens are empty for the platforms that are not to run.
type tokens struct{ telegram, discord string }

func readTokens(getenv func(string) string) (tokens, error) {
	telegram, err := readToken(getenv, "TELEGRAM_TOKEN")
	if err != nil {
		return tokens{}, err
	}
	discord, err := readToken(getenv, "DISCORD_TOKEN")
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
		if token = strings.TrimSpace(strings.TrimPrefix(string(data), byteOrderMark)); token == "" {
			return "", fmt.Errorf("%s is empty: put the token in it", name)
		}
	}
	return token, nil
}
