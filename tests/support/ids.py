"""Finds and compares the ids that the studio makes, whatever their suffixes."""

import json

from behaviours.assets.ids import label_of


def new_one(ids, label):
    """The one that has this label and a suffix."""
    (own,) = (own for own in ids if own != label == label_of(own))
    return own


def labels(value):
    """Plain data, with every suffix left out."""
    return json.loads(label_of(json.dumps(value)))
