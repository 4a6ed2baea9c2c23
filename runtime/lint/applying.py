"""Whether a field applies, as the others of its object stand."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from behaviours.assets.annotations import Conditions
from behaviours.assets.fields import type_info, unwrapped
from behaviours.engine.declaring import bound_key


class Setting(NamedTuple):
    """A field or a parameter, as far as another's conditions need to know it."""

    label: str
    value: Any
    only_if: Sequence[Conditions]  # Alternatives.
    choices: Mapping[str, str]
    is_optional: bool  # Then even 0 is set.


def why_no_effect(name: str, settings: Mapping[str, Setting]) -> str:
    """Or "" if it applies. A condition on a field that does not apply itself is not met."""
    needs = _needs(name, settings, ())
    return f"This has no effect unless {needs}." if needs else ""


def idle_fields(struct: msgspec.Struct) -> Iterator[tuple[str, str]]:
    """Each field that has been changed from its default to no effect, and why."""
    info = type_info(type(struct))
    assert isinstance(info, inspect.StructType)
    settings = {}
    for field in info.fields:
        conditions = unwrapped(field.type)[2].get("only_if", ())
        value = getattr(struct, field.name)
        settings[field.name] = Setting(field.encode_name, value, conditions, {}, field.default is None)
    for field in info.fields:
        if settings[field.name].value != field.default and (needs := _needs(field.name, settings, ())):
            yield field.encode_name, f"it has no effect unless {needs}"


def _needs(name: str, settings: Mapping[str, Setting], asking: tuple[str, ...]) -> str:
    if name in asking:
        return ""
    unmet = []
    for conditions in settings[name].only_if:
        lacks = (
            _needs(other, settings, (*asking, name)) or _lack(settings[other], wanted)
            for other, wanted in conditions.items()
            if other in settings
        )
        unmet.append(next(filter(None, lacks), ""))
    return ", or ".join(dict.fromkeys(unmet)) if all(unmet) else ""


def _lack(other: Setting, wanted: Any) -> str:
    if bound_key(other.value) is not None:  # It may be anything in play.
        return ""
    if isinstance(wanted, bool):
        states = ("off", "on") if isinstance(other.value, bool) else ("not set", "set")
        is_set = other.value not in (None, "") if other.is_optional else bool(other.value)
        return "" if is_set == wanted else f"“{other.label}” is {states[wanted]}"
    if isinstance(wanted, range):
        return "" if other.value in wanted else f"“{other.label}” is {wanted.start} or more"
    values = [wanted] if isinstance(wanted, str) else list(wanted)
    texts = [other.choices.get(value) or str(value).replace("_", " ") for value in values]
    return "" if other.value in values else f"“{other.label}” is {' or '.join(texts)}"
