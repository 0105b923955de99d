#!/bin/sh
# Reads a file, if Assent allows it. Uses curl.
#   ASSENT_AGENT_KEY=… sh examples/agent.sh FILE
set -eu
file=${1:-README.md}

# A control character is left as it is, which makes the body invalid and so denies.
json() { printf '%s"' "$1" | sed 's/[\\"]/\\&/g; 1s/^/"/; $s/\\"$/"/'; }

# The key goes through standard input, since other users can see a command's arguments.
reply=$(
  printf 'Authorization: Bearer %s\n' "$ASSENT_AGENT_KEY" |
    curl -q --silent --show-error --noproxy '*' --max-time 310 --header @- --header 'Content-Type: application/json' \
      --data-raw "{\"permissionType\":\"FileAccess\",\"access\":\"read\",\"resource\":$(json "$file"),\"cwd\":$(json "$PWD")}" \
      "${ASSENT_URL:-http://127.0.0.1:8417}/api/permissions/check"
) || reply='Assent gave no decision.'

# Only the first field: the reply goes on to list effects, each with a result of its own.
case $reply in
'{"result":"Allowed",'*) cat <"$file" ;;
*)
  printf 'Denied: %s\n' "$reply" >&2
  exit 1
  ;;
esac
