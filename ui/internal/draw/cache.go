package draw

import "sync"

// cache keeps what Lip Gloss and Bubbles have rendered, for all of a server's
// players. One render costs as much as the rest of a frame, and most have been
// made before. It is emptied when it is full.
type cache[K comparable, V any] struct {
	most int

	mu   sync.RWMutex
	kept map[K]V
}

func (c *cache[K, V]) get(key K) (V, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	value, known := c.kept[key]
	return value, known
}

func (c *cache[K, V]) put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.kept == nil || len(c.kept) >= c.most {
		c.kept = map[K]V{}
	}
	c.kept[key] = value
}
