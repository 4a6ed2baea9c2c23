"""Phrases that the window and the command line share."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def marked_unsaved(title: str, is_unsaved: bool) -> str:
    return f"{title} •" if is_unsaved else title
