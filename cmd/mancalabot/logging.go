package main

import (
	"fmt"
	"io"
	"log/slog"
	"strings"
)

type logging struct {
	Level  logLevel  `default:"info" placeholder:"LEVEL" variable:"MANCALABOT_LOG_LEVEL" help:"One of debug, info, warn and error (default: ${default})."`
	Format logFormat `default:"text" placeholder:"FORMAT" variable:"MANCALABOT_LOG_FORMAT" help:"Either text or json (default: ${default})."`
}

func (l logging) logger(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: slog.Level(l.Level)}
	if l.Format == jsonLog {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

type logLevel slog.Level

func (l *logLevel) UnmarshalText(text []byte) error {
	if strings.EqualFold(string(text), "warning") {
		text = []byte("warn")
	}
	if (*slog.Level)(l).UnmarshalText(text) != nil {
		return fmt.Errorf("give debug, info, warn or error, not %q", text)
	}
	return nil
}

type logFormat string

const (
	textLog logFormat = "text"
	jsonLog logFormat = "json"
)

func (f *logFormat) UnmarshalText(text []byte) error {
	if *f = logFormat(strings.ToLower(string(text))); *f != textLog && *f != jsonLog {
		return fmt.Errorf("give text or json, not %q", text)
	}
	return nil
}
