Output beach.gif
Source style.tape

Hide
Type@1ms "clear; recess beach --level 3 --seed 8"
Enter
Wait+Screen /help/
Show
Sleep 1.5s
Type "3"
Sleep 800ms
Enter
Wait+Screen /round 2 · your move/
Sleep 600ms
Type "6"
Sleep 800ms
Enter
Wait+Screen /round 3 · your move/
Sleep 600ms
Type "8"
Sleep 800ms
Enter
Wait+Screen /round 4 · your move/
Sleep 600ms
Type "5"
Sleep 800ms
Enter
Wait+Screen /round 5 · your move/
Sleep 600ms
Type "3"
Sleep 800ms
Enter
Wait+Screen /round 6 · your move/
Sleep 600ms
Type "8"
Sleep 800ms
Enter
Wait+Screen /round 7 · your move/
Sleep 600ms
Type "5"
Sleep 800ms
Enter
Wait+Screen /round 8 · your move/
Sleep 600ms
Type "2"
Sleep 800ms
Enter
Wait+Screen /round 9 · your move/
Sleep 600ms
Type "1"
Sleep 800ms
Enter
Wait+Screen /game over/
Sleep 600ms
Sleep 3s
