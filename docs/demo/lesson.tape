Output lesson.gif
Source style.tape

Hide
Type@1ms "clear; recess learn hot-and-cold"
Enter
Wait+Screen /hot or cold/
Show
Sleep 3s
Right
Enter
Sleep 1.5s
Enter
Sleep 1s
Enter
Sleep 1.5s
Enter

# Three is cold, so calling it hot is played out.
Sleep 1s
Enter
Wait+Screen /prove it/
Sleep 2s
Enter
Sleep 1.5s
Enter
Wait+Screen /Sage wins/
Sleep 4s
