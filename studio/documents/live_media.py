"""Pictures and sounds as a run sees them, while the project is edited."""

from runtime.project.media import Media


class LiveMedia:
    """The media that runs show: the latest, and any file by its earlier names too, which past frames use."""

    def __init__(self, media: Media) -> None:
        self._latest = self._shown = media

    def __call__(self) -> Media:
        return self._shown

    def follow(self, media: Media) -> None:
        if media is not self._latest:
            present = set(media.files.values())
            earlier = {path: file for path, file in self._shown.files.items() if file in present}
            self._latest, self._shown = media, Media().edited(earlier | dict(media.files))
