#!/usr/bin/env bash
# Sets the stage for desk.tape: a register to choose, a class of scripts in plain mode, and recess teach on loopback.
set -euo pipefail
port=23298
export HOME=$SCRATCH/teacher
sign_in() {
	ssh -q -F none -T -o PubkeyAuthentication=no -o StrictHostKeyChecking=accept-new \
		-o UserKnownHostsFile="$SCRATCH/known_hosts" -o ConnectionAttempts=9 -p $port 127.0.0.1 signin "$1"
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
	sign_in "$1" <"$SCRATCH/$1" | answer >"$SCRATCH/$1"
}

# The pupils come in once their slips have been saved.
class() {
	until [ -s "$HOME/Documents/9B slips.html" ]; do sleep 1; done
	for code in $(grep -oP '<code>\K[\w-]+(?=</code>)' "$HOME/Documents/9B slips.html"); do
		pupil "$code" &
	done
}

mkdir -p "$HOME/Documents"
{
	echo "Student ID,Name,Mark"
	echo ",Points Possible,10"
	id=501
	for name in Finch Juno Kai Milo Nell Otto Pip Robin Tess Wren; do echo "0$((id++)),$name,$((id % 7 + 3))"; done
} >"$HOME/Documents/register.csv"
class 2>/dev/null &
ln -sf /bin/true "$SCRATCH/xdg-open" # so that no browser opens the slips
recess teach --listen 127.0.0.1:$port --web 127.0.0.1:8080
