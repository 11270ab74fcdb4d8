Output beach.gif
Source style.tape

Hide
Type@1ms "clear; recess beach --level 3 --seed 6"
Enter
Wait+Screen /help/
Show
Sleep 1.5s
Type "1"
Sleep 900ms
Enter
Wait+Screen /round 2 · your move/
Sleep 700ms
Type "2"
Sleep 900ms
Enter
Wait+Screen /round 3 · your move/
Sleep 700ms
Type "5"
Sleep 900ms
Enter
Wait+Screen /round 4 · your move/
Sleep 700ms
Type "3"
Sleep 900ms
Enter
Wait+Screen /round 5 · your move/
Sleep 700ms
Type "1"
Sleep 900ms
Enter
Wait+Screen /round 6 · your move/
Sleep 700ms
Type "8"
Sleep 900ms
Enter
Wait+Screen /round 7 · your move/
Sleep 700ms
Type "5"
Sleep 900ms
Enter
Wait+Screen /round 8 · your move/
Sleep 700ms
Type "3"
Sleep 900ms
Enter
Wait+Screen /round 9 · your move/
Sleep 700ms
Type "7"
Sleep 900ms
Enter
Wait+Screen /round 10 · your move/
Sleep 700ms
Type "5"
Sleep 900ms
Enter
Wait+Screen /game over/
Sleep 700ms
Sleep 3s
