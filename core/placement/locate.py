"""Guesses at where an outline lies in a scene, and the choice among those that overlap.

Short pieces of its curvature string are matched against the scene's, and each match starts a fit.
An object may lie face down: its string is then read backwards. A stretch of the scene counts for
one placement only.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from core.placement.contour import Contour
from core.placement.evidence import Placement
from core.placement.fit import Seeds
from core.placement.tables import scan
from core.types import Bools

SYMBOLS = 15
"""In a piece. The fit takes a match further, and more surely than curvature would."""

STRAIGHT = 6.0
"""Mean degrees a symbol. A straighter piece matches any side, anywhere along it."""

COST_A_DEGREE = 0.35
"""A match may cost as much as a straight piece bends, and this share of its own angles."""

BAND = 200
"""A piece keeps its best match among every so many symbols of the scene."""


def matched(contour: Contour, scene: Contour, stride: int, *, mirror: bool) -> Seeds:
    """The matches in a scene of one bent piece for every ``stride`` samples, cheapest first."""
    pieces = contour.around(np.arange(len(contour.points)), SYMBOLS // 2)
    bend = np.abs(contour.angles[pieces]).mean(axis=1)
    bent = np.flatnonzero((bend >= STRAIGHT) & (contour.size > SYMBOLS))
    bent = bent[:: max(2, round(stride * len(bent) / len(bend)))]
    pieces, bend, count = pieces[bent], bend[bent], len(bent)
    if mirror:
        pieces, bend = np.concatenate([pieces, pieces[:, ::-1]]), np.tile(bend, 2)
    allowed = np.full((SYMBOLS, len(pieces)), -1.0)
    allowed[-1] = SYMBOLS * (STRAIGHT + COST_A_DEGREE * bend)
    # A ring is written out with a piece's length more, which does the work of doubling it.
    rings = np.flatnonzero(scene.first == np.arange(len(scene.first)))
    across = np.concatenate([scene.run(k, scene.size[k] + SYMBOLS) for k in rings.tolist()])
    cells = scan(contour.angles[pieces.T], scene.angles[across], allowed, width=BAND)
    order = np.argsort(cells.cost / allowed[-1, cells.table], kind="stable")
    piece, last = cells.table[order], across[cells.column[order] - 1]
    targets = scene.ahead(last[:, None], np.arange(1 - SYMBOLS, 1, 2))
    return Seeds(pieces[piece, ::2], scene.points[targets], piece >= count)


def share_out(
    placements: Iterable[Placement], scenes: Sequence[Contour]
) -> tuple[dict[Placement, float], list[Bools]]:
    """Let placements claim the scenes' outlines in turn, if they still pay their way.

    Gives those that stand, each with its score on what was left to it, and the claimed samples.
    """
    claimed = [np.zeros(len(scene.points), np.bool_) for scene in scenes]
    standing = {}
    for placement in placements:
        taken, partners = claimed[placement.scene], placement.partners[placement.seen]
        lost = placement.credit[placement.seen][taken[partners]].sum()
        if placement.score > lost and 2 * lost < placement.agreement:
            standing[placement] = placement.score - lost
            taken[scenes[placement.scene].around(partners, 1)] = True
    return standing, claimed
