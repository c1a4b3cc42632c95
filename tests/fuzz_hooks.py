"""For scripts/fuzz-api: aims most of Schemathesis's requests at the demo's real events, players and games."""

import functools
import json
import os
import random
import urllib.request

import schemathesis

EVENTS: list[str] = ["operation-teacup", "five-kettles-cup", "biscuit-tin-league"]
SEASON: str = "tea-and-dice-trophy"
dice = random.Random(1)


def read(path: str) -> dict:
    request = urllib.request.Request(os.environ["FUZZ_API"] + path, headers={"Authorization": os.environ["FUZZ_AUTHORIZATION"]})
    return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request))


@functools.cache
def ids(slug: str) -> dict[str, list[int]]:
    players = read(f"/events/{slug}/players")["players"]
    first_round = read(f"/events/{slug}/rounds/1")
    return {
        "players": [player["id"] for player in players],
        "lists": [army["id"] for player in players for army in player["armies"]],
        "games": [game["id"] for game in first_round["games"]],
        "matches": [match["id"] for match in first_round.get("matches", [])],
        "teams": [match["a"] for match in first_round.get("matches", [])],
    }


@schemathesis.hook
def before_call(context, case, kwargs) -> None:
    parameters, parts = case.path_parameters, case.operation.path.split("/")
    known = {slug: ids(slug) for slug in EVENTS}
    if not parameters or dice.random() < 0.15:
        return
    slug = dice.choice(EVENTS)
    real = {"slug": SEASON if parts[1] == "seasons" else slug, "event": slug, "number": dice.randint(1, 4)}
    if parts[1] == "rulesets":
        real["id"] = dice.choice(["spearhead", "modern-spearhead", "command-horizon", "modern-quick-play", "blood-bowl", "generic"])
    elif "{id}" in parts:
        real["id"] = dice.choice(known[slug].get(parts[parts.index("{id}") - 1]) or range(1, 9))
    parameters.update({name: value for name, value in real.items() if name in parameters})
