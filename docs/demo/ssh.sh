#!/usr/bin/env bash
# Sets the stage for ssh.tape: a server on loopback, and two clients side by side.
set -euo pipefail
tmux() { command tmux -S "$SCRATCH/tmux" -f /dev/null "$@"; }
client() {
	ssh-keygen -q -t ed25519 -N '' -f "$SCRATCH/$1"
	echo "ssh -q -F none -i $SCRATCH/$1 -o IdentitiesOnly=yes -o StrictHostKeyChecking=accept-new \
		-o UserKnownHostsFile=$SCRATCH/known_hosts -o ConnectionAttempts=9 \
		-o SetEnv=TERM=xterm-256color -p 23299 $1@127.0.0.1"
}
tmux new-session -d -s server 'recess serve --listen 127.0.0.1:23299'
tmux new-session -d -s players "$(client host)" \; set status off \; set -s escape-time 0 \; \
	split-window -h -d "$(client guest)" \; bind -n Tab select-pane -t :.+
tmux attach -t players
