# Starts a command that Assent has allowed, inside the sandbox unless it was allowed outside. It uses the shell's own
# commands wherever it can, since each program that it starts adds to every command's time.
#
#   confine --ticket TICKET COMMAND    a command that a hook has rewritten
#   confine --program TICKET COMMAND   the same, with its output left alone
#   confine SCRIPT                     as Claude Code's shell prefix
#
# Assent puts these above this text: _folder, _mkfifo and _tee. The underscores keep clear of the caller's variables.

_launcher= _answer=
drop_launcher() { [[ $_launcher ]] && kill -KILL "$_launcher" && wait "$_launcher"; _launcher=; } 2>/dev/null

refuse() {
  drop_launcher
  printf 'Assent did not run this command: %s\n' "$1" >&2
  exit 126
}

if [[ $1 == --ticket || $1 == --program ]]; then
  [[ $# == 3 ]] || refuse 'only a command that Assent has allowed can be started this way.'
  _mode=${1#--} _ticket=$2 _script=$3 _shell=$BASH
else
  _mode=prefix _ticket= _script=$1
  # Hooks, MCP servers and the status line come here too. Only what has none of a tool call's marks is one of those.
  [[ $CLAUDE_PROJECT_DIR && $AI_AGENT != *_agent && $_script != *'pwd -P >|'* ]] && exec /bin/sh -c "$_script"
  case $SHELL in */bash | */zsh) _shell=$SHELL ;; *) _shell=$BASH ;; esac
  # Nothing has been allowed as confined in a session that has no record.
  [[ $CLAUDE_CODE_SESSION_ID ]] && _records=("$_folder/sessions/$CLAUDE_CODE_SESSION_ID") || _records=("$_folder"/sessions/*)
  [[ -d $_folder/sessions && ! -e $_folder/sessions/unnamed && ! -e ${_records[0]} ]] && exec "$_shell" -c "$_script"
fi

is_gate_running() {
  [[ -p $_folder/requests ]] && read -r _pid <"$_folder/pid" && kill -0 "$_pid"
} 2>/dev/null

# A gate that has started again has removed this call's pipe.
is_heard() { [[ -p $_call.pipe ]] && is_gate_running; }
tell() { printf '%s\n' "${_call##*/} $*" 1<>"$_folder/requests"; }

# An answer is one character. A read that times out can lose it, so Assent sends it twice and only a new one counts.
await_answer() {
  _tries=120 _last=$_answer
  while [[ $_answer == "$_last" ]]; do
    read -r -n 1 -t 1 -u 9 _answer && continue
    _answer=$_last
    ((--_tries)) && is_heard || return
  done
}
ask() { is_heard && tell "$@" && await_answer; }

# Takes one of the pipes that Assent keeps ready, or makes one. The list of the variables' names marks it as taken.
take_pipe() {
  set -o noclobber
  for _pipe in "$_folder"/calls/*.pipe; do
    _call=${_pipe%.pipe}
    [[ -p $_pipe ]] && compgen -e >"$_call.names" && [[ -p $_pipe ]] && return
  done
  _call=$_folder/calls/$$-$RANDOM$RANDOM
  compgen -e >"$_call.names" && "$_mkfifo" "$_call.args" "$_call.pipe"
} 2>/dev/null

_not_running='Assent is not running. Ask the person to start Assent, then try again.'
is_gate_running || refuse "$_not_running"
take_pipe || refuse "Assent's data folder cannot be written from here. Ask the person to run \"assent doctor\"."
set +o noclobber
exec 9<>"$_call.pipe" 8<>"$_call.args" 6<"$_call.args"
read -r -d '' _names <"$_call.names"
_request=("$$" "$_mode" "$_ticket" "$_script" "$_shell" "$PWD")
for _name in $_names; do _request+=("$_name=${!_name}"); done
printf '%s\0' "${_request[@]}" >"$_call.request"
tell start

# Assent looks for refusals in the output. It reads a file for itself, through descriptor 7, which is never redirected.
# Anything else is copied for it.
# A copier waits for an empty line, so that loading tee does not hold up the sandbox.
copy_output() {
  trap '' INT QUIT TERM HUP && exec 2>&- 3>&- 4>&- 6<&- 7>&- 8>&- 9>&- && read -r && exec "$_tee" -a "$_call.output"
}
_copiers=() _copied=()
exec 3>&1 4>&2 7>&2
if [[ $_mode != program && ! (-f /dev/fd/7 && -e /proc/self) ]]; then
  exec 4> >(copy_output >&2) && _copiers+=("$!") _copied+=(4)
  [[ -t 3 ]] || { exec 3> >(copy_output) && _copiers+=("$!") _copied+=(3); }
fi

# The sandbox's first process would hold the client's pipes for as long as a background server runs, so the command
# gets them as descriptors 3 and 4. Any above $1 that the client left open could lead out of the sandbox.
launch() {
  trap - INT QUIT
  ((${#_ignored[@]})) && trap '' "${_ignored[@]}"
  for _fd in /dev/fd/*; do ((${_fd##*/} > $1)) && eval "exec ${_fd##*/}>&-"; done
  take_descriptors && exec "${_confined[@]}" "${@:2}"
}

_confined=() _ignored=() _is_guess_right=
await_answer || refuse "$_not_running"
# Assent may first send a guess. That bubblewrap reads its arguments from descriptor 6, until 8 is closed.
if [[ -e $_call.guess ]]; then
  (. "$_call.guess" && launch 6 "$_shell" -c "exec >&3 2>&4 3>&- 4>&-; $_script") \
    <&0 >"$_call.errors" 2>&1 5>"$_call.info" &
  _launcher=$!
fi

# Bash reads these functions now, while Assent is still planning.
report_signals() { for _signal in INT QUIT TERM HUP; do trap "tell $1 $_signal" "$_signal"; done; }
# A signal that reaches this process too was sent to the whole group, so the command has had it already.
witness() {
  report_signals witness
  exec >&- 2>&- 3>&- 4>&- 7>&- 9>&-
  until read -r || (($? < 128)); do :; done
}
await_launcher() {
  # Bash takes half a millisecond to make its table of ended jobs. This job has it do so while the sandbox starts.
  : &
  wait "$!"
  while wait "$_launcher"; _status=$?; ((_status > 128)) && kill -0 "$_launcher"; do :; done
  _launcher=
} 2>/dev/null
await_copiers() {
  for ((_tries = 0; _tries < 200 && ${#_copiers[@]}; _tries++)); do
    kill -0 "${_copiers[@]}" || break
    read -r -t 0.0002 -u 9 _
  done
} 2>/dev/null
run() {
  # The reply ends this script, confirms the guess, or leaves the sandbox's command line in _confined.
  . "$_call.reply"
  [[ $_is_guess_right || ${_confined[0]} ]] || refuse 'its reply could not be read. Ask the person to run "assent doctor".'
  [[ $_is_guess_right ]] || drop_launcher
  report_signals signal
  # The copiers get their empty line first, or they would drop the command's first one.
  for _fd in "${_copied[@]}"; do echo >&"$_fd"; done
  # This completes the waiting bubblewrap's arguments.
  printf '_unused\0' >&8
  exec 6<&- 8>&-
  exec 8> >(witness)
  while :; do
    if [[ ! $_launcher ]]; then
      (launch 5) <&0 >"$_call.errors" 2>&1 5>"$_call.info" &
      _launcher=$!
    fi
    await_launcher
    # The sandbox itself has complained, so Assent may have it tried again.
    [[ $_status != 0 && -s $_call.errors ]] && ask again || break
    . "$_call.reply"
  done
  exec 3>&- 4>&- 8>&-
  await_copiers
  if ask end "$_status"; then
    [[ -e $_call.notes ]] && . "$_call.notes"
  elif ((_status > 128)); then
    echo 'Assent: Assent has quit, which ends confined commands. Run it again once Assent is back.' >&2
  fi
  exit "$_status"
}

[[ ! $_launcher ]] || await_answer || refuse "$_not_running"
run
