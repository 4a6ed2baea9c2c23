"""The place of orders in an archetype's form: after the senses that perceive."""

from runtime.project.asset_kinds import ARCHETYPE
from studio.inspector.declarations import FieldRows

ROWS = (FieldRows(ARCHETYPE.folder, "orders", after="suspicion"),)
