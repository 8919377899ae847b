"""The routes that serve a page's own files, the shared scripts, the sounds and the pictures."""

from pathlib import Path

from aiohttp import web

from wolftable.output.pictures import picture_file
from wolftable.output.sound.library import has_sound, sound_file

_SHARED = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".mp4": "video/mp4",
}
"""Python would ask Windows, whose registry often has these wrong."""


def file_routes(folders: dict[str, Path]) -> list[web.RouteDef]:
    """Serves each folder under its prefix, and the shared one under `shared/`. Add them last."""
    files = {
        f"{prefix}{path.relative_to(folder).as_posix()}".removesuffix("index.html"): path
        for prefix, folder in {**folders, "shared/": _SHARED}.items()
        for path in folder.rglob("*.*")
        if path.suffix in _TYPES
    }

    async def file(request: web.Request) -> web.StreamResponse:
        if (path := files.get(request.match_info["path"].removesuffix("index.html"))) is None:
            raise web.HTTPNotFound
        kind = _TYPES[path.suffix]
        charset = "; charset=utf-8" if kind.startswith("text/") else ""
        return web.FileResponse(path, headers={"Content-Type": kind + charset})

    return [
        web.get("/sounds/{name}", _sound),
        web.get("/pictures/{name:[a-z-]{1,40}}.svg", _picture),
        web.get("/{path:.*}", file),
    ]


async def _sound(request: web.Request) -> web.Response:
    if not has_sound(name := request.match_info["name"]):
        raise web.HTTPNotFound
    data, kind = sound_file(name)
    return web.Response(body=data, content_type=kind)


async def _picture(request: web.Request) -> web.Response:
    data = picture_file(request.match_info["name"], "svg").read_bytes()
    return web.Response(body=data, content_type=_TYPES[".svg"])
