package discord

import "fmt"

// inviteLink adds the bot to a server, with only the permissions that it uses.
func inviteLink(app string) string {
	var all permission
	for _, p := range neededPermissions {
		all |= p
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", app, all)
}

// installLink adds the bot to a person's account.
func installLink(app string) string {
	return "https://discord.com/oauth2/authorize?client_id=" + app + "&scope=applications.commands&integration_type=1"
}
