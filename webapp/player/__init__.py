"""The browser's part: JavaScript modules and CSS, joined for a page or for a file of its own."""

import json
import re
from functools import cache
from pathlib import Path

from core.figures.svg import escape

_HERE = Path(__file__).parent
_SHARED = ("player", "type")
_IMPORT = re.compile(r'^import .* from "\./(\w+)\.js";\n', re.MULTILINE)


@cache
def script(name: str) -> str:
    """A module with those that it imports set before it, since inline code cannot import."""
    sources = [_source(module) for module in dict.fromkeys(_needs(name))]
    return "\n".join(_IMPORT.sub("", source) for source in sources)


@cache
def style(name: str) -> str:
    """The style sheets of all components, then those of this one's modules."""
    sheets = (_HERE / f"{module}.css" for module in dict.fromkeys([*_SHARED, *_needs(name)]))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets if sheet.exists())


def standalone(name: str, title: str, content: str) -> str:
    """One HTML file that plays JSON ``content`` in the named component, with no server."""
    data = json.dumps({"content": content}).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{escape(title)}</title><link rel="icon" href="data:,">
<style>:root {{ color-scheme: light dark; font-family: sans-serif }} {style(name)}</style>
<main><h1>{escape(title)}</h1><div id="here"></div></main>
<script type="module">{script(name)}
mount({{ parentElement: document.getElementById("here"), data: {data} }});
</script></html>
"""


def _source(name: str) -> str:
    return (_HERE / f"{name}.js").read_text(encoding="utf-8")


def _needs(name: str) -> list[str]:
    return [*(m for other in _IMPORT.findall(_source(name)) for m in _needs(other)), name]
