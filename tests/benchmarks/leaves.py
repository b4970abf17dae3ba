"""How well ``classify`` names leaves, and knows a species that it was not shown.

python -m tests.benchmarks.leaves FOLDER

The constants were chosen on every other species in alphabetical order, from the first. Each leaf is
judged with all the others as references. For the last two columns every fifth species is left out,
five times over.
"""

import sys

import numpy as np

from core.matching.methods import matcher
from core.recognition.classify import held_out, verdicts
from core.recognition.evaluation import nearest_others
from core.recognition.index import Index
from core.shapes.collection import load_collection

FOLDS = 5


def main(folder):
    leaves = load_collection(folder)
    species = sorted(set(leaves.labels), key=str.lower)
    index = Index.of(leaves, matcher())
    matrix = index.distances()
    print(f"{'':12}{'leaves':>8}{'nearest':>9}{'classify':>10}{'unknown':>9}{'known':>8}")
    for name, kinds in (
        ("tuning half", species[::2]),
        ("other half", species[1::2]),
        ("all", species),
    ):
        kept = np.flatnonzero(np.isin(leaves.labels, kinds))
        scores = measure(leaves.select(kept), index.take(kept), matrix[np.ix_(kept, kept)])
        print("{:12}{:8}{:9.1%}{:10.1%}{:9.1%}{:8.1%}".format(name, len(kept), *scores), flush=True)


def measure(leaves, index, matrix):
    """The shares right by nearest neighbour and by ``classify``, and rightly unknown and known."""
    labels = np.array(leaves.labels)
    nearest = labels[nearest_others(matrix, 1)[:, 0]] == labels
    named = np.array([found.label for found in held_out(index, labels, matrix)]) == labels
    strangers, members = [], []
    for fold in range(FOLDS):
        is_out = np.isin(labels, sorted(set(labels))[fold::FOLDS])
        out, kept = np.flatnonzero(is_out), np.flatnonzero(~is_out)
        known, among = index.take(kept), matrix[np.ix_(kept, kept)]
        strangers += verdicts(leaves.select(out).shapes, leaves.select(kept), known, among)
        members += held_out(known, labels[kept], among)
    unknown = [np.mean([found.unknown for found in side]) for side in (strangers, members)]
    return nearest.mean(), named.mean(), unknown[0], 1 - unknown[1]


if __name__ == "__main__":
    main(sys.argv[1])
