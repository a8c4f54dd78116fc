package main

import (
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"
)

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

// count is a whole number that is not negative.
type count int

func (c *count) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 31)
	if err != nil {
		return fmt.Errorf("give a whole number from 0 to %d, not %q", math.MaxInt32, text)
	}
	*c = count(n)
	return nil
}

// interval is a duration of at least a second, since backups are named to the second.
type interval time.Duration

func (i *interval) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(strings.ToLower(string(text)))
	if err != nil || d < time.Second {
		return fmt.Errorf("give a second or more in h, m or s, as in 24h or 30m, not %q", text)
	}
	*i = interval(d)
	return nil
}

// address is a host and port to listen on. Empty means none.
type address string

func (a *address) UnmarshalText(text []byte) error {
	_, port, err := net.SplitHostPort(string(text))
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil && len(text) > 0 {
		return fmt.Errorf("give a host and a port, as in 127.0.0.1:9090, not %q", text)
	}
	*a = address(text)
	return nil
}

// positiveCount is a count of at least one.
type positiveCount count

func (k *positiveCount) UnmarshalText(text []byte) error {
	if (*count)(k).UnmarshalText(text) != nil || *k == 0 {
		return fmt.Errorf("give a whole number from 1 to %d, not %q", math.MaxInt32, text)
	}
	return nil
}
