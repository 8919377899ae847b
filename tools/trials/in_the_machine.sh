#!/usr/bin/env bash
# Runs inside the virtual machine of machine.sh. It starts nothing: it watches, and uses the table.
say() { echo "[$(cut -d' ' -f1 /proc/uptime) s] $*"; }
act() { echo "$*" >/run/table/acts; }
service_has() { [ "$(systemctl show wolftable --value --property "$1")" = "$2" ]; }
table_is() { [ "$(cat /run/table/state)" = "$1" ]; }
speaker_plays() { grep -qs RUNNING /proc/asound/card0/pcm0p/sub0/status; }

speaker_is_up() { amixer -c 0 scontents | grep -E 'Playback.*\[-?0\.[0-9]+dB\] \[on\]'; }

give_up() {
  say "FAILED: $*"
  journalctl --no-pager -u wolftable -u table
  systemctl poweroff --force
  exit 1
}

# expect WHAT COMMAND...: waits up to a minute for the command to succeed.
expect() {
  local end=$((SECONDS + 60))
  until "${@:2}"; do
    [ $SECONDS -lt $end ] || give_up "$1"
    sleep 0.5
  done
  say "$1"
}

join_the_lobby() {
  expect "The service is ready." service_has SubState running
  expect "The screen is on." table_is showing
  act press 1
  expect "A player's button lights their lamp." table_is lit
  cat /run/table/screen
}

join_the_lobby
expect "The USB speaker plays." speaker_plays
service_has NRestarts 0 || give_up "It restarted by itself."

say "Freezing the program."
kill -STOP "$(systemctl show wolftable --value --property MainPID)"
act release 1
amixer -c 0 sset "Audio Output Volume Control" -- -20dB mute || give_up "amixer failed."
expect "The watchdog has struck." service_has Result watchdog
expect "The lamps and the screen are blanked." table_is dark
expect "The service has been restarted." service_has NRestarts 1
join_the_lobby
act release 1
expect "The speaker has been turned up." speaker_is_up
journalctl --no-pager -u wolftable

say "Holding the table button."
act press table
sleep 60
give_up "The machine is still on."
