Output tour.gif
Source style.tape

# The first beach is won out of sight.
Hide
Type@1ms "printf '%s\n' 3 4 6 3 5 8 8 3 5 | recess tour --seed 4; clear; recess tour"
Enter
Wait+Screen /help/
Show
Sleep 3s
Right
Sleep 1.5s
Left
Enter
Sleep 1.5s
Right@1.5s 2
Sleep 1s
Enter
Wait+Screen /Milo/
Sleep 3s
Enter
Wait+Screen /round 1 · your move/
Sleep 2s
Type "3"
Sleep 800ms
Enter
Wait+Screen /round 2 · your move/
Sleep 600ms
Type "2"
Sleep 800ms
Enter
Wait+Screen /round 3 · your move/
Sleep 600ms
Type "4"
Sleep 800ms
Enter
Wait+Screen /round 4 · your move/
Sleep 600ms
Sleep 2s
