package faketelegram

// Settings are the bot's switches in BotFather, as getMe reports them.
type Settings struct{ NoInline, NoGroups bool }

// Configure changes what getMe reports.
func (s *Server) Configure(settings Settings) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settings = settings
}

func (s *Server) getMe(request) (any, *Failure) {
	me := s.bot.wire()
	me["can_join_groups"] = !s.settings.NoGroups
	me["can_read_all_group_messages"] = s.opts.NoPrivacy
	me["supports_inline_queries"] = !s.settings.NoInline
	return me, nil
}

// webhookURL holds the token, as many do.
func (s *Server) webhookURL() string {
	if !s.webhook {
		return ""
	}
	return "https://hooks.example/" + Token
}
