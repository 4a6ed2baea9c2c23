"""Effects and music, synthesised or from a project's files, played through SDL."""
