Output marbles.gif
Source style.tape

Hide
Type@1ms "clear; recess"
Enter
Wait+Screen /help/
Sleep 300ms
Show
Sleep 1.5s
Down
Sleep 1.5s
Down
Sleep 1.5s
Up 2
Sleep 500ms

# Set the seed out of sight, so that the game is always the same.
Hide
Type@20ms "ok7"
Enter
Wait+Screen /your move/
Show

Sleep 1s
Down
Right 5
Sleep 1s
Enter
Wait+Screen /2 Robin/
Sleep 1.5s
Type@1s "ttt"
Sleep 500ms
Enter
Wait+Screen /4 Robin/
Sleep 1s
Up
Right 3
Sleep 700ms
Enter
Wait+Screen /6 Robin/
Sleep 1s
Enter
Wait+Screen /You win/
Sleep 3s
