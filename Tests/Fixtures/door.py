import json
import sys

ROWS = {
    ("closed", "push"): "open",
    ("open", "pull"): "closed",
    ("closed", "lock"): "locked",
    ("locked", "unlock"): "closed",
}
EVENTS = [{"name": name} for name in ["push", "pull", "lock", "unlock"]]
state = None

for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        door = {"name": "Door", "kind": "machine", "events": EVENTS}
        reply = {"protocol": 1, "subjects": [door]}
    elif request["op"] == "start":
        state = "closed"
        reply = {"state": state}
    elif request["op"] == "send":
        target = ROWS.get((state, request["event"]))
        state = target or state
        reply = {"accepted": target is not None, "state": state}
    else:
        reply = {"error": "unknown request"}
    print(json.dumps(reply), flush=True)
