package class

import (
	"context"
	"errors"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
)

// Vote is the class's marks for each heap.
type Vote struct {
	// Heaps are in order from 1.
	Heaps    []HeapVotes
	Revealed bool
	// Complete counts the pupils who have marked every heap.
	Complete int
}

// HeapVotes are those on one heap. IsCold is false until the answers are revealed.
type HeapVotes struct {
	Hot, Cold int
	IsCold    bool
}

func (c *classroom) vote() *Vote {
	task := taskInHand(&c.class)
	if task.Kind != lessonKind {
		return nil
	}
	lesson, _ := learn.Find(task.Lesson) // a lesson that is not found has no vote
	if lesson.VoteTo == 0 {
		return nil
	}
	vote := &Vote{Heaps: make([]HeapVotes, lesson.VoteTo), Revealed: !task.Voting}
	for i := range vote.Heaps {
		vote.Heaps[i].IsCold = vote.Revealed && learn.IsCold(i+1)
	}
	for _, member := range c.class.Pupils() {
		votes := c.pupil(member.Identity).safeWork(task.Number).Lesson.Votes
		if len(votes) >= lesson.VoteTo {
			vote.Complete++
		}
		for i := range min(len(votes), lesson.VoteTo) {
			if votes[i] == learn.ColdVote {
				vote.Heaps[i].Cold++
			} else {
				vote.Heaps[i].Hot++
			}
		}
	}
	return vote
}

// Reveal ends the vote, and lets the pupils see its answers.
func (d *Desk) Reveal(ctx context.Context) error {
	return d.act(ctx, func(class *model.Class) (string, error) {
		task := taskInHand(class)
		if !task.Voting {
			return "", errors.New("no vote is open; set the lesson hot-and-cold to begin one")
		}
		class.Tasks[task.Number-1].Voting = false
		return "revealing the answers", nil
	})
}
