"""Reads a file, if Assent allows it. Uses the standard library only.

    ASSENT_AGENT_KEY=… python3 examples/agent.py FILE
"""

import json
import os
import sys
import urllib.request

URL = os.environ.get("ASSENT_URL", "http://127.0.0.1:8417")
LONGEST_WAIT_SECONDS = 310


def check(**request):
    """Returns whether to go ahead, and why. Any failure is a denial."""
    try:
        call = urllib.request.Request(
            f"{URL}/api/permissions/check",
            data=json.dumps({"cwd": os.getcwd(), **request}).encode(),
            headers={
                "Authorization": f"Bearer {os.environ['ASSENT_AGENT_KEY']}",
                "Content-Type": "application/json",
            },
        )
        # No proxy gets to see the key.
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(call, timeout=LONGEST_WAIT_SECONDS) as reply:
            decision = json.load(reply)
        return decision["result"] == "Allowed", decision["explanation"]
    except Exception as error:
        return False, f"Assent gave no decision: {error!r}"


path = sys.argv[1] if len(sys.argv) > 1 else "README.md"
allowed, why = check(permissionType="FileAccess", resource=path, access="read")
if not allowed:
    sys.exit(f"Denied: {why}")
with open(path, "rb") as file:
    sys.stdout.buffer.write(file.read())
