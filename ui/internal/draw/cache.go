package draw

import "sync"

// Cache keeps what Lip Gloss and Bubbles have rendered, for all of a server's
// players. One render costs as much as the rest of a frame, and most have been
// made before. The cache is emptied when it has the most that it may.
type Cache[K comparable, V any] struct {
	Most int
	mu   sync.RWMutex
	kept map[K]V
}

// Get returns the value that is kept under a key, and renders it first if there is none.
func (c *Cache[K, V]) Get(key K, render func() V) V {
	c.mu.RLock()
	value, known := c.kept[key]
	c.mu.RUnlock()
	if known {
		return value
	}
	value = render()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.kept == nil || len(c.kept) >= c.Most {
		c.kept = map[K]V{}
	}
	c.kept[key] = value
	return value
}
