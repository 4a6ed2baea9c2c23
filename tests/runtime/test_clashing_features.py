"""Two features cannot declare one name."""

import msgspec
import pytest

from behaviours.assets.added_fields import AddedFields
from runtime.kernels.body_table import _ALL
from runtime.plugins.fields import extensible


class Core(msgspec.Struct):
    health: int = 0


class Aiming(AddedFields):
    sighting: int = 0


class Seeing(AddedFields):
    sighting: str = ""


class Healing(AddedFields):
    health: int = 1


@pytest.mark.parametrize(
    "parts, said",
    [
        ([Aiming, Seeing], r'Aiming and \S+Seeing both declare the field "sighting"'),
        ([Aiming, Healing], r'Core and \S+Healing both declare the field "health"'),
    ],
)
def test_a_field_that_is_declared_twice_is_an_error_which_names_both_places(parts, said, monkeypatch):
    monkeypatch.setattr("runtime.plugins.fields.classes_of", lambda *_: parts)
    with pytest.raises(TypeError, match=said):
        extensible("agent_fields")(Core)


def test_no_two_features_have_a_column_of_the_same_name():
    names = [name for columns in _ALL for name in (*columns.traits, *columns.state)]
    assert sorted(names) == sorted(set(names))
