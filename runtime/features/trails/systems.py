"""The features of trails."""

from runtime.features.trails.leaving import Trails
from runtime.features.trails.tracking import Tracker

FEATURES = (Trails, Tracker)
