Output desk.gif
Source style.tape

Hide
Type@1ms "clear; ./desk.sh"
Enter
Wait+Screen /10 of 10 here/
Show
Sleep 1.5s

# A task, and a look at one pupil's game.
Type "s"
Sleep 500ms
Type "jhjj30"
Sleep 700ms
Enter
Wait+Screen /Task 1 is set/
Sleep 4s
Down 2
Enter
Sleep 2.5s
Escape
Sleep 1s

# The class votes on Hot and cold.
Hide
Type@20ms "shjl"
Wait+Screen /Hot and cold/
Show
Sleep 1s
Enter
Wait+Screen@30s /10 voted/
Sleep 1s
Space
Sleep 700ms
Type "y"
Sleep 2.5s

# A round of a tournament.
Type "njj23"
Sleep 700ms
Enter
Wait+Screen /Round 1 has begun/
Wait+Screen@40s /0 pairs playing/
Sleep 2s
