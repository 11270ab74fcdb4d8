package castle

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/recess/recess/internal/text"
)

const wrongKind = `wrong kind of value; write [[tool]], name = "text" and min = 3`

// kitKeys are the keys that a kit file may have, and whether each holds others.
var kitKeys = map[string]bool{"name": false, "goal": false, "tool": true, "tool.name": false, "tool.min": false, "tool.max": false}

// keyChecker walks a kit file's keys. It stops at the first wrong one, where the
// decoder's own check would describe them all, each at the cost of reading the file again.
type keyChecker struct {
	parser unstable.Parser
	// lowered is the file with each key so far in lower case.
	lowered []byte
}

// checkKeys returns the file with its keys in lower case, so that TOML itself
// catches a Min beside a min. It leaves a fault of syntax for the decoder to report.
func checkKeys(source string) (string, error) {
	c := keyChecker{lowered: []byte(source)}
	c.parser.Reset([]byte(source))
	table := ""
	for c.parser.NextExpression() {
		var err error
		node := c.parser.Expression()
		switch node.Kind {
		case unstable.Table, unstable.ArrayTable:
			table, err = c.key("", node, true)
		case unstable.KeyValue:
			err = c.keyValue(table, node)
		}
		if err != nil {
			return "", err
		}
	}
	return string(c.lowered), nil
}

func (c *keyChecker) keyValue(table string, node *unstable.Node) error {
	value := node.Value()
	path, err := c.key(table, node, value.Kind == unstable.InlineTable || value.Kind == unstable.Array)
	if err != nil {
		return err
	}
	return c.inside(path, value)
}

// inside checks the keys in an inline table, or in an array of them.
func (c *keyChecker) inside(path string, value *unstable.Node) error {
	for children := value.Children(); children.Next(); {
		check := c.inside
		if children.Node().Kind == unstable.KeyValue {
			check = c.keyValue
		}
		if err := check(path, children.Node()); err != nil {
			return err
		}
	}
	return nil
}

// key checks one key, which may be dotted, and returns its whole path.
func (c *keyChecker) key(path string, node *unstable.Node, holdsOthers bool) (string, error) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		name := strings.ToLower(string(part.Data))
		path = strings.TrimPrefix(path+"."+name, ".")
		mayHoldOthers, known := kitKeys[path]
		switch {
		case !known:
			return "", fmt.Errorf("line %d: unknown key %q; a kit has name, goal and [[tool]], and a tool has name, min and max",
				c.line(part), text.Excerpt(name))
		case holdsOthers && !mayHoldOthers:
			return "", fmt.Errorf("line %d (%s): %s", c.line(part), name, wrongKind)
		}
		copy(c.lowered[part.Raw.Offset:], bytes.ToLower(c.parser.Raw(part.Raw)))
	}
	return path, nil
}

func (c *keyChecker) line(node *unstable.Node) int { return c.parser.Shape(node.Raw).Start.Line }
