"""Every word that the pictures of a corpus draw, under the key by which an editor replaces it.

A key that ends in `-one` is used when the phrase speaks of one thing. Figure files hold these
keys and their {slots}, so neither may be renamed.
"""

WARNINGS = {
    "recipe-is-blind": "The recipe can hardly tell these documents apart: "
    "{share} of pairs score above {score}.",
    "no-groups": "No groups stand out.",
    "by-chance": "{groups} are no better than chance.",
    "by-chance-one": "{groups} is no better than chance.",
    "unstable": "{groups} are unstable: the members change when some documents are left out.",
    "unstable-one": "{groups} is unstable: the members change when some documents are left out.",
    "unshaded": "{groups} are not shaded: the members do not lie together.",
    "unshaded-one": "{groups} is not shaded: the members do not lie together.",
    "strays": "The shades leave out {n} nodes lying among other groups.",
    "strays-one": "The shades leave out {n} node lying among other groups.",
    "neighbours-kept": "Of each node's {n} nearest neighbours, "
    "{share} are also among its {n} nearest on the map.",
    "neighbours-kept-one": "For {share} of the nodes, the nearest neighbour is nearest on the map.",
    "skipped": "{n} files skipped.",
    "skipped-one": "{n} file skipped.",
    "groups-as-nodes": "Each group is drawn as one, so the picture changes with the grouping.",
    "first-groups-as-nodes": "The first {n} groups are drawn, each as one, "
    "so the picture changes with the grouping.",
    "two-strongest-links": "{drawn} of {all} links are drawn: "
    "each node's two strongest, and the strongest that join the rest.",
    "strongest-links": "{drawn} of {all} links are drawn: "
    "each node's strongest, and the strongest that join the rest.",
    "links-hidden": "The nodes lie too close for links to be drawn.",
    "rows-averaged": "Neighbouring rows are averaged.",
}
"""What keeps a reader from seeing more than the scores show. They can be reworded, not removed."""

NOTES = {
    "corpus": "{size}.",
    "recipe": "Recipe: {recipe}.",
    "merged": "Documents that it cannot tell apart are drawn as one.",
    "no-links": "No pair scores above {score}.",
    "ringed": "Typical members are ringed.",
    "not-all-named": "The table of groups names every document.",
    "unnumbered": "The map has no room to number {n} of the groups.",
    "key-cut": "The key lists {n} of the groups.",
    "key-goes-on": "It goes on in the caption.",
    "rows-and-columns": "Rows and columns are in the same order; groups are boxed.",
    "wedges": "A wedge is a folded branch, named after one member; a grey one may span groups.",
    "percentages": "Percentages: how well a group or a branch holds together on resampling.",
    "gap": "The shaded gap lies after rank {rank}, from {high} down to {low}.",
}
"""Sentences that an editor may empty."""

TERMS = {
    "similarity": "Similarity",
    "nodes": "Nodes",
    "labels": "Labels",
    "added": "Added",
    "new-documents": "{n} new documents",
    "new-documents-one": "{n} new document",
    "new-among-old": "{new}, some among older ones",
    "group": "Group {number}",
    "group-in-key": "group {number}",
    "group-with-name": "{number} ({name})",
    "some-groups": "Groups {numbers} and {last}",
    "many-groups": "{n} of the groups",
    "all-groups": "The groups",
    "in-no-group": "in no group",
    "other-labels": "{n} others",
    "other-labels-one": "{n} other",
    "mixed-labels": "mixed",
    "no-label": "none",
    "documents": "{n} documents",
    "documents-one": "{n} document",
    "groups": "{n} groups",
    "groups-one": "{n} group",
    "size": "{documents} in {groups}",
    "size-with-rest": "{documents}: {grouped} in {groups}, {rest} in no group",
    "members": "{typical} and {n} others",
    "members-one": "{typical} and {n} other",
    "size-in-key": "({documents})",
    "named-members": "{name} ({members})",
    "described": "{group}: {description}",
    "and-more": "{name} +{n}",
    "quoted": "“{title}”",
    "distance": "Distance at merge",
    "group-column": "Group",
    "stability-column": "Group, stability",
    "rank": "Rank of the pair",
    "pairs": "Pairs",
    "pairs-in-group": "in one group ({n})",
    "other-pairs": "others ({n})",
    "map-of": "Similarity map of {size}.",
    "heatmap-of": "Heat map of {size}.",
    "dendrogram-of": "Dendrogram of {size}.",
    "scores-of": "Ranked scores of {size}.",
    "more": "And {n} more.",
}
"""The last five are for the alternative text."""

SIGNS = {
    "comma": ", ",
    "semicolon": "; ",
    "percent": "{n}%",
    "decimal-point": ".",
    "thousands": ",",
    "digits": "0123456789",
    "letters": "abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ",
}
"""The letters tag nodes whose names stand in a key; those that look like digits are left out."""

PHRASES = TERMS | NOTES | WARNINGS | SIGNS
