# Passes a tool call to Assent and prints its reply. The clients run the tool when a hook fails, unless it exits
# with 2 and says why, so every other way out of here does that.
# Assent puts these above this text: client, curl, url, socket (empty for a remote gate), ca, headers, seconds,
# margin, wrapper and block_reply; is_reply, which tests that a text has the shape of one of this client's replies;
# uses_wrapper; and has_no_denies.
# With "--wait SECONDS" the client's entry says that it can wait that long for a person.

block() {
  text="Assent blocked this call: $1${2- $removal}"
  printf '%s\n' "$text" >&2
  # The texts below are valid inside a JSON string.
  [ -z "$block_reply" ] || printf "$block_reply\n" "$text"
  exit 2
}

# A report must not hold up the client. One about the conversation is sent after this script has returned.
case $1 in
  assent-call-ended | assent-progress-send) seconds=3 ;;
  assent-progress)
    input=$(cat)
    printf '%s' "$input" | /bin/sh "$0" assent-progress-send &
    exit 0
    ;;
esac

removal="For the person only: to work without Assent, run 'assent disconnect --all' in your own terminal. An agent must not remove or avoid the hook."
query= longest=$seconds
if [ "${1-}" = --wait ]; then
  case ${2-} in '' | 0* | *[!0-9]*) ;; *) query="wait=$2" longest=$(($2 + margin)) ;; esac
fi

repair="Ask the person to repair the connection under Agents in Assent, or with 'assent doctor --repair'."

if [ -n "${ASSENT_RUN_HEADERS+set}" ]; then
  headers=$ASSENT_RUN_HEADERS
  repair="Ask the person to start the agent again with 'assent run'."
fi
[ -f "$headers" ] && [ -r "$headers" ] || block "its key cannot be read. $repair"
[ -x "$curl" ] || block "its hook needs curl. Ask the person to install curl and run 'assent doctor --repair'."

if [ -n "$socket" ]; then
  set -- --unix-socket "$socket"
  # The socket needs no TLS, and setting up its libraries is a tenth of curl's start.
  export OPENSSL_CONF=/dev/null GNUTLS_NO_IMPLICIT_INIT=1
elif [ -n "$ca" ]; then
  set -- --cacert "$ca"
else
  set --
fi

# A command counts as confined only where this very call will go through the sandbox's wrapper.
# From inside a container the wrapper could not enter the sandbox's network.
is_beside_gate() {
  [ -e /proc/self/ns ] || return 0
  read -r pid <"${wrapper%/*}/pid" && [ /proc/self/ns/user -ef "/proc/$pid/ns/user" ] && [ /proc/self/ns/pid -ef "/proc/$pid/ns/pid" ]
} 2>/dev/null
session=
if [ -x "$wrapper" ] && [ -s "$wrapper" ] && uses_wrapper && is_beside_gate; then
  case $session in *[!A-Za-z0-9_-]*) ;; *) query="${query:+$query&}wrapper=$session" ;; esac
fi

# Only a call that is to be judged has a wait.
[ "$longest" = "$seconds" ] || ! has_no_denies || query="$query&denies=none"

# -q comes first, or ~/.curlrc is read. The key stays in its file, out of the arguments and the environment.
# Assent sends spaces while it waits for the person, so a silent gate is given up on even in a long wait.
reply=$(exec "$curl" -q --silent --no-buffer --noproxy '*' --max-time "$longest" --speed-limit 1 --speed-time "$seconds" "$@" \
  --header "@$headers" --header 'Content-Type: application/json' --header 'Expect:' \
  --data-binary @- --write-out '%{http_code}' "$url/api/hooks/$client${query:+?$query}" 2>/dev/null)

case $? in
  0) ;;
  6 | 7) block "Assent is not running. Ask the person to start Assent, then try again." ;;
  60 | 77) block "the certificate of Assent is not trusted here. Ask the person to run 'assent doctor'." ;;
  28) block "Assent did not answer in time. Ask the person to restart Assent, then try again." ;;
  *) block "the connection to Assent broke. Ask the person to check that Assent is running, then try again." ;;
esac

# "read" drops the leading spaces in one pass, where a pattern would take seconds after a wait of hours.
case $reply in ' '*)
  IFS=' ' read -r reply <<END
$reply
END
  ;;
esac

case $reply in
  *200) is_reply "${reply%200}" && printf '%s\n' "${reply%200}" && exit 0 ;;
esac
case $reply in
  *401) block "Assent does not accept this agent's key. $repair" ;;
  '{"error":{'*)
    reply=${reply#*'"message":"'}
    reply=${reply%%'","id":"'*}
    # zsh cannot parse this pattern inside double quotes.
    reply=${reply%'"}}'*}
    block "Assent could not judge it ($reply). Correct the call, or ask the person to run 'assent doctor'." ''
    ;;
esac
block "its reply could not be understood. Ask the person to restart Assent and run 'assent doctor'."
