Output ssh.gif
Source style.tape
Set Width 1290
Set Height 434

# Tab passes the keyboard between the two clients. A room takes no seed, so the host chooses the heaps.
Hide
Type@1ms "clear; ./ssh.sh"
Enter
Wait+Screen /(?s)Together.*Together/
Show
Sleep 1s
Up 2
Enter
Sleep 300ms
Enter
Tab
Up 2
Enter
Sleep 300ms
Enter
Tab
Sleep 700ms
Type "n"
Down 2
Type "13,30"
Enter
Wait+Screen /1 free/
Sleep 2s
Tab
Enter
Wait+Screen /your move/
Sleep 1s
Tab
Down
Right 4
Enter
Sleep 1s
Tab
Right 2
Enter
Sleep 1s
Tab
Right
Enter
Sleep 1s
Tab
Enter
Sleep 1s
Tab
Enter
Wait+Screen /You win/
Sleep 3s
