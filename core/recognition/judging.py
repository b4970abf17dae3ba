"""From a query's distances to labelled references, to its label and how sure that is.

The nearest reference is not always the best guide: some kinds vary more than others, and fine
detail tells leaves apart but not animals. So the references nearest to the query learn to vote for
their own labels, by kernel ridge regression, and then vote for the query's. Learning among
neighbours only is from Zhang, Berg, Maire and Malik (2006), "SVM-KNN"; its cost does not grow with
the collection.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from core.matching.context.method import Description
from core.matching.method import Method
from core.recognition.calibration import standing
from core.recognition.index import Index
from core.types import Bools, Floats, Ints, Singles

NEIGHBOURS = 60
"""The references that learn and vote."""
ENOUGH = 3
"""With fewer neighbours than this of the nearest one's label, the nearest one decides."""
DETAIL_SHARES = (0.0, 0.1, 0.25, 0.45)
"""The shares of a distance that fine detail may take. The one that explains the neighbours' labels
best, by marginal likelihood, is used."""
SHRINKAGE = 0.45
"""How far the covariance of detail within a label, known from few members, is drawn to a sphere."""
REACH, STEEPNESS = 0.65, 1.5
"""A neighbour's influence is exp(−(distance / REACH) ** STEEPNESS)."""
RIDGE = 0.03
"""The regression's penalty. It keeps copies with different labels from upsetting it."""
FAMILIAR = 0.68
"""A query is unknown if it gets less than this share of the vote that members of its label get
from the others. About one known leaf or silhouette in twenty falls short."""
TYPICAL_VOTE = 0.75
"""Members that get more than this are near copies, and set no standard for a new specimen."""
ALIKE = 52
"""A query is unknown too if its match's calibrated likeness is less than this."""
VOTE_SPREAD, DISTANCE_SPREAD, LIKENESS_SPREAD = 0.07, 0.025, 4
"""The change in each that multiplies the odds by e."""
TINY = 1e-6
"""Spares a division by 0 where the references are copies."""


@dataclass(frozen=True)
class Judgement:
    """What the references say of one query."""

    label: str
    confidence: float
    """From 0 to 1. It falls as another label comes close, and as the query looks unknown."""
    unknown: bool
    """Whether the query is probably of none of the references' kinds."""
    nearest: int
    """The number of the closest reference that has the label."""


@dataclass(frozen=True, eq=False)
class Judge:
    """Labelled references. ``between`` gives the square of distances among some of them."""

    index: Index
    labels: Sequence[str]
    between: Callable[[Ints], Floats]

    def __call__(self, query: object, distances: Floats) -> Judgement:
        """Judge a described query. A reference at an infinite distance takes no part."""
        near = np.argsort(distances, kind="stable")[:NEIGHBOURS]
        near = near[np.isfinite(distances[near])]
        names, kinds = np.unique([self.labels[k] for k in near], return_inverse=True)
        members = kinds[:, None] == np.arange(len(names))
        if isinstance(query, Description) and members[:, kinds[0]].sum() >= ENOUGH:
            votes, usual = self._votes(query, near, distances[near], members)
            best = int(votes.argmax())
            support = votes / VOTE_SPREAD
            familiar = (votes[best] / usual[best] - FAMILIAR) / VOTE_SPREAD
        else:
            best, familiar = kinds[0], np.inf
            support = -distances[near[members.argmax(axis=0)]] / DISTANCE_SPREAD
        nearest = int(near[members[:, best].argmax()])
        known = min(familiar, _alike(self.index.method, 1 - distances[nearest]))
        share = 1 / np.exp(support - support[best]).sum()
        confidence = share * (1 + np.tanh(known / 2)) / 2
        return Judgement(str(names[best]), float(confidence), bool(known < 0), nearest)

    def _votes(
        self, query: Description, near: Ints, distances: Floats, members: Bools
    ) -> tuple[Floats, Floats]:
        """The query's vote for each label, and the mean vote that the label's members get."""
        described = self.index.take(near).descriptions
        apart = np.vstack([self.between(near), distances])
        detail = _telling_differences(np.array([d.detail for d in (*described, query)]), members)
        detail *= apart[:-1].mean() / (detail[:-1].mean() + TINY)
        mixed = apart + np.array(DETAIL_SHARES)[:, None, None] * (detail - apart)
        likeness = np.exp(-(np.abs(mixed / REACH) ** STEEPNESS))
        kernels = likeness[:, :-1] + RIDGE * np.eye(len(near))
        inverses = np.linalg.inv(kernels)
        pulls = inverses @ members
        misfit = len(near) * np.log(np.abs((pulls * members).sum(axis=(1, 2))))
        best = (misfit + np.linalg.slogdet(kernels)[1]).argmin()
        # What each neighbour would be given if it were left out, without solving again.
        left_out = members - pulls[best] / inverses[best].diagonal()[:, None]
        usual = (left_out * members).sum(axis=0) / members.sum(axis=0)
        return likeness[best, -1] @ pulls[best], usual.clip(VOTE_SPREAD, TYPICAL_VOTE)


def _telling_differences(details: Singles, members: Bools) -> Floats:
    """Distances in detail from the neighbours and then the query, to the neighbours.

    They are Mahalanobis distances: what varies among the members of one label counts for little.
    """
    known, size = details[:-1].astype(float), details.shape[1]
    scatter = known - members @ (members.T @ known / members.sum(axis=0)[:, None])
    covariance = scatter.T @ scatter
    covariance *= (1 - SHRINKAGE) * size / (covariance.trace() + TINY)
    whitened = np.linalg.solve(np.linalg.cholesky(covariance + SHRINKAGE * np.eye(size)), details.T)
    found: Floats = np.linalg.norm(whitened[:, :, None] - whitened[:, None, :-1], axis=0)
    return found


def _alike(method: Method, similarity: float) -> float:
    """The log of the odds that a match this good is of one kind, on the calibrated scale.

    Costs that were not calibrated are taken to give the scale of their method's defaults.
    """
    found = standing(method, similarity) or standing(type(method)(), similarity)
    return (found.likeness - ALIKE) / LIKENESS_SPREAD if found else np.inf
