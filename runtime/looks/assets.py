"""The kind of asset that sets up a picture or a sheet as a look."""

from behaviours.assets.files import FORMAT
from behaviours.assets.kinds import AssetKind
from runtime.looks.document import LookFile

LOOK = AssetKind("looks", "look", "image-outline", {"format": FORMAT}, lambda _: LookFile)
ASSET_KINDS = (LOOK,)
