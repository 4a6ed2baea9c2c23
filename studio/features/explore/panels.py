"""The panel of exploring."""

from studio.features.explore.explore_panel import ExplorePanel
from studio.panels.page import Page

PAGES = (Page("Explore", ExplorePanel, dock="events", manual="explore.md#in-the-studio"),)
