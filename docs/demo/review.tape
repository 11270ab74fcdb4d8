Output review.gif
Source style.tape

# Two games to look back on: marbles thrown away, and a castle race.
Hide
Type@1ms "printf '%s\n' 1 25 2 49 2 1 1 1 1 1 | recess marbles --heaps 30,66 --level 5 --seed 1"
Enter
Wait
Type@1ms "printf '%s\n' 2 4 1 3 2 4 | recess castle --level 3 --seed 2; clear; recess review 1; recess review 2"
Enter
Wait+Screen /Chance for you/
Show
Sleep 3.5s
Right@1.5s 2
Type "m"
Sleep 2s
Type@700ms "nnnn"
Sleep 1.5s

Hide
Type "q"
Wait+Screen /Sandcastles/
Wait+Screen /Chance for you/
Show
Sleep 3s
Right@1s 3
Type "m"
Sleep 4s
