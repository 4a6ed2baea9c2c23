"""The sizes past which input is refused."""

FILE_BYTES = 64 * 1024 * 1024
UNPACKED_BYTES = 512 * 1024 * 1024
FOLDER_LEVELS = 16
TREE_NODES = 20_000
TREE_LEVELS = 100
LEVEL_SIDE = 2048
AGENTS = 50_000
# Every agent has its own copy of its tree, so the two limits above do not bound memory by themselves.
LEVEL_NODES = 5_000_000
# Keeps frame counts and squared distances far from overflow.
NUMBER = 1e12
QUERY_POINTS = 10_000
QUERY_TESTS = 32
LIST_ITEMS = 10_000
EXPRESSION_LENGTH = 4_000
EXPRESSION_DEPTH = 60
PICTURE_SIDE = 8192
PICTURE_PIXELS = 8192 * 4096
SOUND_SECONDS = 30
MUSIC_SECONDS = 30 * 60
RECORDED_MEDIA_BYTES = 128 * 1024 * 1024
