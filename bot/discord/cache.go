package discord

import lru "github.com/hashicorp/golang-lru/v2"

// cacheSize bounds each of the adapter's caches.
const cacheSize = 10_000

func newCache[K comparable, V any]() *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](cacheSize) // fails only for a size below one
	return cache
}
