Output castle.gif
Source style.tape

Hide
Type@1ms "clear; recess castle --level 3 --seed 5"
Enter
Wait+Screen /help/
Show
Sleep 1s
Type "2"
Sleep 500ms
Enter
Wait+Screen /round 2 · your move/
Sleep 700ms
Type "4"
Sleep 500ms
Enter
Wait+Screen /round 3 · your move/
Sleep 700ms
Type "1"
Sleep 500ms
Enter
Wait+Screen /round 4 · your move/
Sleep 700ms
Type "c"
Sleep 2s
Type "3"
Sleep 700ms
Enter
Wait+Screen /round 5 · your move/
Sleep 700ms
Type "2"
Sleep 700ms
Enter
Wait+Screen /round 6 · your move/
Sleep 700ms
Type "4"
Sleep 700ms
Enter
Wait+Screen /game over/
Sleep 700ms
Sleep 3s
