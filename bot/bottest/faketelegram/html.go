package faketelegram

import (
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
)

// parsed is text after its markup has been read.
type parsed struct {
	text string
	// open is the part of text in which Telegram looks for links: not code, and
	// not what is a link already.
	open string
	// targets are the addresses of the <a> tags.
	targets []string
}

var (
	tagShape    = regexp.MustCompile(`^<(/?)([a-z-]+)(?: ([a-z-]+)(?:="([^"<>]*)")?)?( format="[^"<>]*")?>`)
	timeTag     = regexp.MustCompile(`^<tg-time unix="[1-9][0-9]*"(?: format="(?:r|w?[dD]?[tT]?)")?>$`)
	entityShape = regexp.MustCompile(`^&(?:lt|gt|amp|quot|#[0-9]+|#x[0-9a-fA-F]+);`)
	knownTags   = strings.Fields("a b strong i em u ins s strike del span tg-spoiler tg-emoji tg-time code pre blockquote")
)

// parseHTML holds to the documented rules, which ask that every <, > and & that
// is not markup be escaped.
func parseHTML(source string) (parsed, error) {
	var (
		p          parsed
		text, open strings.Builder
		stack      []string
	)
	inCode := func() bool { return slices.Contains(stack, "code") || slices.Contains(stack, "pre") }
	write := func(s string) {
		text.WriteString(s)
		if inCode() || slices.Contains(stack, "a") {
			s = " "
		}
		open.WriteString(s)
	}
	for rest := source; rest != ""; {
		if i := strings.IndexAny(rest, "<>&"); i != 0 {
			if i < 0 {
				i = len(rest)
			}
			write(rest[:i])
			rest = rest[i:]
			continue
		}
		if entity := entityShape.FindString(rest); entity != "" {
			write(html.UnescapeString(entity))
			rest = rest[len(entity):]
			continue
		}
		tag := tagShape.FindStringSubmatch(rest)
		if tag == nil {
			return p, fmt.Errorf("unescaped %q at byte offset %d", rest[0], len(source)-len(rest))
		}
		rest = rest[len(tag[0]):]
		switch name := tag[2]; {
		case !slices.Contains(knownTags, name):
			return p, fmt.Errorf("unsupported tag %q", name)
		case tag[1] == "/":
			if len(stack) == 0 || stack[len(stack)-1] != name {
				return p, fmt.Errorf("unmatched end tag %q", name)
			}
			stack = stack[:len(stack)-1]
		case (name == "tg-time" || tag[5] != "") && !timeTag.MatchString(tag[0]):
			return p, fmt.Errorf("invalid date and time in tag %q", name)
		case inCode() && (name != "code" || stack[len(stack)-1] != "pre"):
			return p, fmt.Errorf("tag %q inside code", name)
		default:
			if name == "a" && tag[3] == "href" {
				p.targets = append(p.targets, html.UnescapeString(tag[4]))
			}
			stack = append(stack, name)
		}
	}
	if len(stack) > 0 {
		return p, errors.New("can't find end tag corresponding to start tag " + stack[0])
	}
	p.text, p.open = text.String(), open.String()
	return p, nil
}
