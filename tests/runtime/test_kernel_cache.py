from pathlib import Path

from numba.core.caching import NullCache

from runtime.kernels import caching, moving
from runtime.kernels.compiling import kernel


def test_a_kernel_is_out_of_date_once_a_helper_of_its_helper_changes(tmp_path):
    (tmp_path / "runtime").mkdir()
    top, middle, bottom, other = (tmp_path / f"runtime/{name}.py" for name in ("a", "b", "c", "d"))
    top.write_text("from runtime.b import step\n")
    middle.write_text("from runtime.c import (\n    LIMIT,\n)\n")

    def stamp(limit, unrelated):
        bottom.write_text(f"LIMIT = {limit}\n")
        other.write_text(f"OTHER = {unrelated}\n")
        return caching.source_stamp.__wrapped__(top, tmp_path)

    assert stamp(1, 1) == stamp(1, 2) != stamp(2, 2)


def test_the_cache_goes_by_that_stamp():
    assert moving.move_all.dispatcher._cache._cache_file._source_stamp == caching.source_stamp(
        Path(moving.__file__)
    )


def test_with_nowhere_to_write_a_kernel_still_runs(monkeypatch):
    def refuse(_):
        raise PermissionError

    for locator in caching._Storage._locator_classes:
        monkeypatch.setattr(locator, "ensure_cache_path", refuse)
    double = kernel(lambda number: 2 * number)
    assert double(4) == 8 and isinstance(double.dispatcher._cache, NullCache)
