#!/usr/bin/env bash
# Sets the stage for desk.tape: a server on loopback, a class of scripts in plain mode, and the teacher's window.
set -euo pipefail
port=23298
tmux() { command tmux -S "$SCRATCH/tmux" -f /dev/null "$@"; }
sign_in() {
	ssh -q -F none "$1" -o PubkeyAuthentication=no -o SetEnv=COLORTERM=truecolor -o StrictHostKeyChecking=accept-new \
		-o UserKnownHostsFile="$SCRATCH/known_hosts" -o ConnectionAttempts=9 -p $port 127.0.0.1 signin "$2"
}

# vote is right three times in four.
vote() {
	local marks=(hot cold) cold=0
	[[ " 1 3 6 8 11 13 16 18 21 23 " != *" $1 "* ]] || cold=1
	echo "${marks[RANDOM % 4 ? cold : 1 - cold]}"
}

# answer reads up to each question mark, and waits at any question that it does not know.
answer() {
	while read -r -d '?' said; do
		case $said in
		*"Is that hot or cold") heap=${said##* at } && sleep "0.$((RANDOM % 4))" && vote "${heap%%.*}" ;;
		*"Which heap") echo 1 ;;
		*"How many marbles") sleep "0.$((3 + RANDOM % 7))" && echo $(((1 + RANDOM % 3) ** 2)) ;;
		esac
	done
}

pupil() {
	mkfifo "$SCRATCH/$1"
	sign_in -T "$1" <"$SCRATCH/$1" | answer >"$SCRATCH/$1"
}

printf '%s\n' Finch Juno Kai Milo Nell Otto Pip Robin Tess Wren >"$SCRATCH/roster.txt"
mapfile -t codes < <(recess class add 9B "$SCRATCH/roster.txt" | awk '/Your code/ { print $3 }')
tmux new-session -d -s school "RECESS_DATA='$RECESS_DATA' recess serve --listen 127.0.0.1:$port --class-only"
for code in "${codes[@]:1}"; do
	pupil "$code" 2>/dev/null &
done
sign_in -t "${codes[0]}"
