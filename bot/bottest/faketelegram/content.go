package faketelegram

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// compose checks a request's text or caption and its buttons, and returns them
// as a message from the bot.
func (s *Server) compose(req request, field string) (Message, *Failure) {
	source := req.Get(field)
	if !utf8.ValidString(source) {
		return Message{}, badRequest("strings must be encoded in UTF-8")
	}
	p := parsed{text: source, open: source}
	switch req.Get("parse_mode") {
	case "":
	case "HTML":
		if at := strings.Index(source, "<tg-time"); at >= 0 && s.opts.NoTimeTags {
			return Message{}, badRequest(`can't parse entities: Unsupported start tag "tg-time" at byte offset ` + strconv.Itoa(at))
		}
		var err error
		if p, err = parseHTML(source); err != nil {
			return Message{}, badRequest("can't parse entities: " + err.Error())
		}
	default:
		return Message{}, badRequest("unsupported parse_mode")
	}
	switch text := strings.TrimSpace(p.text); {
	case field == "text" && text == "":
		return Message{}, badRequest("message text is empty")
	case field == "text" && units(text) > maxText:
		return Message{}, badRequest("message is too long")
	case field == "caption" && units(text) > maxCaption:
		return Message{}, badRequest("message caption is too long")
	}
	buttons, refusal := s.parseKeyboard(req.Get("reply_markup"))
	if refusal != nil {
		return Message{}, refusal
	}
	m := Message{
		From: s.bot, HTML: source, Buttons: buttons,
		Text:  strings.ReplaceAll(strings.TrimSpace(p.text), "\u2060", ""),
		Links: findLinks(p.open),
	}
	s.resolveLinks(&m, slices.Concat(p.targets, m.Links))
	var preview struct {
		Disabled bool `json:"is_disabled"`
	}
	if m.Preview && json.Unmarshal([]byte(req.Get("link_preview_options")), &preview) == nil {
		m.Preview = !preview.Disabled
	}
	return m, nil
}

var (
	tappable = regexp.MustCompile(`(?:^|[^\pL\pN_/@])(/\w+(?:@\w+)?|@\w{3,32}|#\pL[\pL\pN_]*|\$[A-Z]{3,8})`)
	address  = regexp.MustCompile(`(?i)[a-z]+://\S+|[\pL\pN-]+(?:\.[\pL\pN-]+)*\.[a-z]{2,}(?:/\S*)?`)
	// mayLink lets most boards skip the two slower searches.
	mayLink = regexp.MustCompile(`[/@#$]|\.[a-zA-Z]`)
)

// findLinks returns what Telegram would make tappable, erring towards more.
func findLinks(text string) []string {
	if !mayLink.MatchString(text) {
		return nil
	}
	var links []string
	for _, match := range tappable.FindAllStringSubmatch(text, -1) {
		links = append(links, match[1])
	}
	return append(links, address.FindAllString(text, -1)...)
}

// resolveLinks records whom the links notify, and whether one would get a preview.
func (s *Server) resolveLinks(m *Message, links []string) {
	notify := func(u *User) {
		if u != nil && !slices.Contains(m.Notified, u) {
			m.Notified = append(m.Notified, u)
		}
	}
	for _, link := range links {
		if id, ok := strings.CutPrefix(link, "tg://user?id="); ok {
			n, _ := strconv.ParseInt(id, 10, 64) // a bad id is nobody's
			notify(s.users[n])
		} else if handle, ok := strings.CutPrefix(link, "@"); ok {
			for _, u := range s.users {
				if strings.EqualFold(u.Handle, handle) {
					notify(u)
				}
			}
		} else if address.MatchString(link) {
			m.Preview = true
		}
	}
}

// units returns the length of s as Telegram counts it.
func units(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}
