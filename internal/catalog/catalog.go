// Package catalog is the list of games, and the choices that go into a new one.
package catalog

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/text"
)

// RulesVersion is stored with every game. Raise it when a change to any rule
// would make an old record replay differently, and keep the old rule for those.
const RulesVersion = 1

// Entry is one game in the list.
type Entry struct {
	Name  game.Name
	Title string
	// Pitch is the game in a sentence or two.
	Pitch string
	// Rules are the paragraphs of its help.
	Rules []string
	// StandIns says that a computer can take over from a player who has gone.
	StandIns bool
	// Secret says that the players pick at the same time, unseen by each other.
	Secret bool

	deal   func(Plan, *game.Dice) game.Setup
	decode func([]byte) (game.Setup, error)
}

// Games lists every game, in the menu's order.
var Games = []Entry{
	{
		Name: marbles.Name, Title: "Subtract a Square", Rules: marblesRules,
		Pitch: "Take 1, 4, 9, 16 ... marbles from one heap. Whoever takes the last marble loses.",
		deal:  Plan.dealMarbles, decode: decode[marbles.Setup],
	},
	{
		Name: castle.Name, Title: "Sandcastles", Rules: castleRules,
		Pitch: "Pick a steady tool or a wild one, pile on the sand, and race to the goal line.",
		deal:  Plan.dealCastle, decode: decode[castle.Kit],
	},
	{
		Name: beach.Name, Title: "Beach", Rules: beachRules, StandIns: true, Secret: true,
		Pitch: "Everyone picks in secret. Fetch water, raise turrets and knock the leader down.",
		deal:  Plan.dealBeach, decode: decode[beach.Setup],
	},
}

// Find returns the game of that name, or the zero Entry.
func Find(name game.Name) Entry {
	for _, entry := range Games {
		if entry.Name == name {
			return entry
		}
	}
	return Entry{}
}

// DecodeSetup reads a setup that was stored as JSON under a version of the rules.
func DecodeSetup(name game.Name, rules int, data []byte) (game.Setup, error) {
	entry := Find(name)
	switch {
	case entry.Name == "":
		return nil, fmt.Errorf("there is no game called %q", text.Excerpt(string(name)))
	case rules > RulesVersion:
		return nil, fmt.Errorf("it uses rules version %d, newer than this Recess knows; upgrade Recess", rules)
	case rules < 1:
		return nil, fmt.Errorf("there is no rules version %d", rules)
	}
	setup, err := entry.decode(data)
	if err != nil {
		return nil, fmt.Errorf("its setup cannot be read: %s", text.Clean(err.Error()))
	}
	return setup, nil
}

func decode[S game.Setup](data []byte) (game.Setup, error) {
	var setup S
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&setup)
	return setup, err
}
