package class

import "github.com/recess/recess/internal/model"

// takeRegister records that the pupils who have a window open are present for the task that the class is at.
func (s *School) takeRegister(id model.ClassID) {
	var task model.Task
	var present []Account
	s.in(id, func(room *classroom) {
		task = taskInHand(&room.class)
		for _, p := range room.pupils {
			if len(p.windows) > 0 && p.windows[0].IsPupil() && room.class.InThisLesson(task) {
				present = append(present, p.account)
			}
		}
	})
	for _, account := range present {
		notePresent(account, task)
	}
}

// notePresent saves the pupil only if that adds something.
func notePresent(account Account, task model.Task) {
	known := account.Profile().Learning.Work[task.Number]
	if !known.Present || task.Voting && !known.AtVote {
		work := model.LessonWork{Present: true, AtVote: task.Voting}
		account.AddLearning(model.Learning{Work: map[model.TaskNumber]model.LessonWork{task.Number: work}})
	}
}
