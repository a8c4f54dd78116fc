package discord

import (
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

// clock tells the age of an interaction by Discord's time. It trusts the local
// clock until an id or a reply's Date header proves that wrong.
type clock struct {
	now func() time.Time

	mu    sync.Mutex
	ahead time.Duration // of Discord's, by the best estimate
}

// age returns the time since the moment in the id.
func (c *clock) age(id string) time.Duration {
	created, err := discordgo.SnowflakeTimestamp(id)
	if err != nil {
		return 0
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	apparent := c.now().Sub(created)
	c.ahead = min(c.ahead, apparent) // nothing arrives before it is made
	return apparent - c.ahead
}

// observe takes the reply to a call that began at sent. Its date is in whole seconds.
func (c *clock) observe(sent time.Time, reply http.Header) {
	date, err := http.ParseTime(reply.Get("Date"))
	if err != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if least, most := sent.Sub(date)-time.Second, c.now().Sub(date); c.ahead < least || c.ahead > most {
		c.ahead = most // ids bring it down from there
	}
}
