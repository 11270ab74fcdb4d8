Output desk.gif
Source style.tape

Hide
Type@1ms "clear; ./desk.sh"
Enter
Wait+Screen /A new class/
Show

# The class, its pupils and their slips.
Type "9B"
Sleep 500ms
Enter
Wait+Screen /Paste or type/
Sleep 1.5s
Ctrl+O
Wait+Screen /register.csv/
Sleep 1s
Enter
Wait+Screen /10 new/
Sleep 1s
Screenshot teach-preview.png
Sleep 1s
Enter
Wait+Screen /save and print/
Sleep 1.5s
Down
Enter
Wait+Screen /10 of 10 here/
Type "lh"
Sleep 1s
Screenshot teach-address.png
Sleep 1s

# A lesson plan, as far as its vote.
Space
Wait+Screen /Working backwards/
Sleep 1s
Enter
Wait+Screen /Step 1 of 8/
Sleep 2.5s
Space
Wait+Screen /Step 2 of 8/
Sleep 2s
Screenshot teach-plan.png
Sleep 1s
Right
Sleep 2s
Right
Sleep 1s
Screenshot teach-mistakes.png
Sleep 1s
Space
Wait+Screen /Step 3 of 8/
Sleep 1s
Right 2
Wait+Screen@30s /10 voted/
Sleep 2s
