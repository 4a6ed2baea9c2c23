"""Spells a command so that the user can paste it into their own shell."""

import os
import re
import shlex
import sys
from contextlib import suppress

import shellingham

from runtime.platform.terminal import one_line

_POWERSHELL = ("powershell", "pwsh")


def command_line(*words: object) -> str:
    quoting = {"cmd": _for_cmd} | dict.fromkeys(_POWERSHELL, _for_powershell)
    quote = quoting.get(_shell(), _for_posix)
    return " ".join(quote(str(word)) for word in words)


def _shell() -> str:
    if sys.platform == "win32":
        with suppress(OSError):
            return str(shellingham.detect_shell()[0])
        return "cmd"
    return "sh"


def _for_posix(word: str) -> str:
    if one_line(word) == word:
        return shlex.quote(word)
    spelled = (
        chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\{byte:03o}" for byte in os.fsencode(word)
    )
    return f"$'{''.join(spelled)}'"


def _for_cmd(word: str) -> str:
    """A variable is expanded even inside quotes, so a per cent sign is escaped outside them."""
    return "^%".join(part and _in_quotes(part.replace('"', '""')) for part in word.split("%"))


def _for_powershell(word: str) -> str:
    return _in_quotes(re.sub('[`$"“”„]', r"`\g<0>", word))


def _in_quotes(word: str) -> str:
    """If it needs them. Backslashes before the closing one are doubled, or they would escape it."""
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", word) + '"'
