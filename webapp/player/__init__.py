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


def standalone(name: str, title: str, content: str, *more: tuple[str, str]) -> str:
    """One HTML file that plays JSON ``content`` in the named component, with no server.

    Each of ``more`` is a further component's name and content.
    """
    parts = "".join(
        embedded(f"part-{number}", *part) for number, part in enumerate([(name, content), *more])
    )
    return document(title, f"<main><h1>{escape(title)}</h1>{parts}</main>")


def document(title: str, body: str, css: str = "") -> str:
    """A page that asks nothing of the network."""
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{escape(title)}</title><link rel="icon" href="data:,">
<style>:root {{ color-scheme: light dark; font-family: sans-serif }} {css}</style>
{body}</html>
"""


def embedded(key: str, name: str, *contents: str) -> str:
    """A component outside Streamlit, in a shadow tree as it is there.

    It shows the first of ``contents``, or the one chosen by a radio button named ``key``.
    """
    data = json.dumps([key, style(name), contents]).replace("<", "\\u003c")
    return f"""<div id="{key}"></div><script type="module">{script(name)}
{{
  const [key, css, contents] = {data};
  const parentElement = document.getElementById(key).attachShadow({{ mode: "open" }});
  parentElement.append(Object.assign(document.createElement("style"), {{ textContent: css }}));
  const choose = (number) => mount({{ parentElement, data: {{ key, content: contents[number] }} }});
  document.getElementsByName(key).forEach((radio, k) => (radio.onchange = () => choose(k)));
  choose(0);
}}
</script>"""


def _source(name: str) -> str:
    return (_HERE / f"{name}.js").read_text(encoding="utf-8")


def _needs(name: str) -> list[str]:
    return [*(m for other in _IMPORT.findall(_source(name)) for m in _needs(other)), name]
