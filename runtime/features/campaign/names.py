"""What the fields of going from level to level name."""

from behaviours.assets.files import Document
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.naming import Naming, Reach, Text, as_object, values_at
from runtime.names.references import is_world_key
from runtime.project import settings
from runtime.project.project import Project


class CampaignNaming(Naming):
    """What a level's `next_level` and the carried keys name."""

    fields = {"levels": {("next_level",): "levels"}}

    def follow_key(self, project: Project, old: str, new: str, reach: Reach) -> dict[str, Document]:
        if not is_world_key(project, new, reach):
            return {}
        carried = values_at(project.documents.get(settings.FILE), ("carried_keys", "*"))
        texts = [Text(settings.FILE, place, old) for place, name in carried if name == old]
        texts += (
            Text(file, (*place, "keys", old), old, is_field=True)
            for file, document in project.documents.items()
            for place, item in values_at(document, ("inputs", "*"))
            if as_object(item).get("type") == "CarryIn" and old in as_object(item.get("keys"))
        )
        return with_texts_replaced(project, texts, new)
