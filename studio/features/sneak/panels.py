"""The panel of sneaking."""

from studio.features.sneak.sneak_panel import SneakPanel
from studio.panels.page import Page

PAGES = (Page("Sneak", SneakPanel, dock="events", manual="sneak.md#in-the-studio"),)
