"""The events of the senses."""

from behaviours.senses import events

EVENTS = events.EVENTS
