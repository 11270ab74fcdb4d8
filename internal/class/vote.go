package class

import (
	"github.com/recess/recess/internal/learn"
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
	if task.Lesson == "" {
		return nil
	}
	lesson, _ := learn.Find(task.Lesson)
	if lesson.VoteTo == 0 {
		return nil
	}
	vote := &Vote{Heaps: make([]HeapVotes, lesson.VoteTo), Revealed: !task.Voting}
	for i := range vote.Heaps {
		vote.Heaps[i].IsCold = vote.Revealed && learn.IsCold(i+1)
	}
	for _, member := range c.class.Pupils() {
		votes := c.pupil(member.Identity).work[task.Number].Votes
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
