"""The debugger's page of the senses."""

from studio.debugger.senses import SensesPanel
from studio.panels.page import Page

PAGES = (Page("Senses", SensesPanel),)
