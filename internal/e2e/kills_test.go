//go:build unix

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/testkit/must"
)

var kills = flag.Int("kills", 3, "how often TestAKilledServerLosesNoMoveThatItShowed kills the server")

// told is a line that tells a player of a move.
type told struct{ player, line string }

// tally counts the times that each line is told.
type tally map[told]int

func (t tally) add(player, text string) (lines int) {
	for _, line := range movePattern.FindAllString(text, -1) {
		t[told{player, line}]++
		lines++
	}
	return lines
}

func TestAKilledServerLosesNoMoveThatItShowed(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	clients := busyCrowd(t, data)
	luck := rand.New(rand.NewPCG(1, 2))
	shown := map[activity]int{}
	owed := tally{}
	ended := map[model.GameID]model.Game{}
	for kill := 1; kill <= *kills && !t.Failed(); kill++ {
		playUntilKilled(t, data, clients, luck.IntN(300))
		for _, b := range clients {
			// What follows that warning was never promised to be on the disk.
			promised, _, warned := strings.Cut(b.transcript.String(), "Playing unsaved")
			if warned {
				t.Logf("before kill %d, %s was told that the disk was behind", kill, b.name)
			}
			shown[b.activity] += owed.add(b.name, promised)
		}
		stored := storedMoves(t, data, ended)
		for move, times := range owed {
			if stored[move] < times {
				t.Errorf("kill %d lost a move that %s was shown: %s", kill, move.player, move.line)
			}
		}
		// Moves that were stored but not yet shown must not hide a loss in the next run.
		owed = stored
	}
	for _, activity := range []activity{inRooms, onTours, inTournament} {
		t.Logf("%d moves were shown in %s", shown[activity], activity)
		if shown[activity] < *kills {
			t.Errorf("too little was played in %s", activity)
		}
	}
	t.Logf("%d games were played to their end", len(ended))
}

// busyCrowd is a class at a tournament, pairs in rooms of all three games, and people on tours.
func busyCrowd(t *testing.T, data string) (clients []*scriptedClient) {
	add := func(name string, activity activity, command string, choose func(string) string) {
		luck := rand.New(rand.NewPCG(3, uint64(len(clients))))
		clients = append(clients, &scriptedClient{name: name, activity: activity, command: command, choose: choose, luck: luck})
	}
	enrolled := enrol(t, data, 8)
	add("teacher", inTournament, "signin "+enrolled.Teacher, keepTournamentGoing(len(enrolled.Pupils)))
	for _, pupil := range enrolled.Pupils {
		add(pupil.Name, inTournament, "signin "+pupil.Code, firstOf())
	}
	for i := range 6 {
		host := fmt.Sprint("host", i)
		add(host, inRooms, "", firstOf("Continue", "Host "+catalog.Games[i%3].Title, "Rooms", "Back"))
		add(fmt.Sprint("visitor", i), inRooms, "", firstOf("Continue", "Room .* with "+host+", 1 free", "Rooms", "Back"))
		add(fmt.Sprint("tourist", i), onTours, "tour", firstOf(""))
	}
	return clients
}

// playUntilKilled lets each activity get under way, and kills the server some moves later.
func playUntilKilled(t *testing.T, data string, clients []*scriptedClient, later int) {
	running := serve(t, data, "--max-input-rate", "1000000", "--max-address-games", "1000000")
	moves := make(chan activity)
	killed := make(chan struct{})
	var playing sync.WaitGroup
	for _, b := range clients {
		client := dial(running.port, b.name, keyNamed(b.name))
		playing.Go(func() {
			defer func() { _ = client.Close() }()
			b.run(client, killed, func() {
				select {
				case moves <- b.activity:
				case <-killed:
				}
			})
		})
	}

	idle := []activity{inRooms, onTours, inTournament}
	patience := time.After(time.Minute)
	for (len(idle) > 0 || later > 0) && !t.Failed() {
		select {
		case moved := <-moves:
			idle = slices.DeleteFunc(idle, func(a activity) bool { return a == moved })
			if len(idle) == 0 {
				later--
			}
		case <-patience:
			t.Errorf("play did not go on in %v", idle)
		}
	}
	must.Do(running.Process.Kill())
	close(killed)
	_ = running.Wait()
	playing.Wait()
}

// storedMoves reads a copy of the data folder, so that the next server has to recover the real one itself.
// Games that have ended are kept in ended, as they can no longer change.
func storedMoves(t *testing.T, data string, ended map[model.GameID]model.Game) tally {
	folder := t.TempDir()
	defer func() { _ = os.RemoveAll(folder) }()
	must.Do(os.CopyFS(folder, os.DirFS(data)))
	s := must.Get(store.Open(folder))
	defer func() { must.Do(s.Close()) }()

	stored := tally{}
	for _, row := range must.Get(s.Results(t.Context())) {
		g, known := ended[row.ID]
		if !known {
			g = must.Get(catalog.Restore(must.Get(s.LoadGame(t.Context(), row.ID))))
		}
		if g.Ended() {
			ended[row.ID] = g
		}
		seat := slices.IndexFunc(g.Seats, func(seat model.Seat) bool { return seat.Name == row.Name })
		cast := g.Cast(game.Seat(seat))
		for _, turn := range g.Turns {
			stored.add(row.Name, strings.Join(turn.After.Story(cast), "\n")+"\n")
		}
	}
	return stored
}
