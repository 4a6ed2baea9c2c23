"""The kind of asset that scenarios add."""

from behaviours.assets.files import FORMAT
from behaviours.assets.kinds import AssetKind
from runtime.scenarios.document import ScenarioFile

SCENARIO = AssetKind("scenarios", "scenario", "flask-outline", {"format": FORMAT}, lambda: ScenarioFile)
ASSET_KINDS = (SCENARIO,)
