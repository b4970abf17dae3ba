"""Name a picture after labelled references, then find it in a scene that hides some of it."""

from pathlib import Path

import core

HERE = Path(__file__).parent

(verdict,) = core.classify(HERE / "fish.png", HERE / "references").results
print(f"{verdict.query} is a {verdict.label}, with confidence {verdict.confidence:.2f}")

finding = core.find(HERE / "fish.png", HERE / "clutter.png")
print(f"found: {finding.found}, with {finding.seen_share:.0%} of its outline in sight")
