"""The debugger's page of the senses."""

from studio.features.senses.senses_panel import SensesPanel
from studio.panels.page import Page

PAGES = (Page("Senses", SensesPanel, manual="senses.md"),)
