"""The pages' own files. A request can name only one that is in the folders, and never a path."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

STATIC = Path(__file__).with_name("static")
_MEDIA = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


class StaticFiles:
    def __init__(self, *folders: Path) -> None:
        self._files = {file.name: file for folder in folders for file in folder.iterdir()}

    def reply(self, name: str) -> Response:
        if file := self._files.get(name):
            return Response(file.read_bytes(), media_type=_MEDIA[file.suffix])
        raise HTTPException(404)
