"""Measuring groups against labels, for the quality floors and the benchmark."""

import csv

import fixed_forms
import numpy as np
from sklearn.metrics import adjusted_rand_score

from docsim_xml.api.corpus import study_of
from docsim_xml.groups.find import find_groups


def labelled(folder, recipe="form", **options):
    """The similarities within a corpus, and its labels."""
    with open(folder / "labels.csv", encoding="utf-8") as stream:
        labels = {name.removesuffix(".xml"): label for name, label in csv.reader(stream)}
    study = study_of(folder / "docs" if (folder / "docs").exists() else folder, recipe, options, "")
    matrix = study.scorer.matrix(np.arange(len(study.names)))
    return matrix, np.array([labels[name] for name in study.names])


def agreement(matrix, labels, *, told=True):
    """Of the groups that `form` would make of these scores."""
    count = len(set(labels)) if told else None
    found = find_groups(matrix, count=count, method="either", resample=False)
    return adjusted_rand_score(labels, found.labels)


def nearest_neighbour(matrix, labels):
    return np.mean(labels[(matrix - 2 * np.eye(len(labels))).argmax(1)] == labels)


def halves(matrix, labels, times):
    random = np.random.default_rng(0)
    for _ in range(times):
        half = random.permutation(len(labels))[: len(labels) // 2]
        yield matrix[np.ix_(half, half)], labels[half]


def invented(seed):
    study = study_of(fixed_forms.corpus(seed=seed), "form", {}, "")
    labels = np.array([name.partition(".")[0] for name in study.names])
    return study.scorer.matrix(np.arange(len(labels))), labels
