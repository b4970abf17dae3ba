"""The command's verbs, one module each.

A module's docstring is its help. ``arguments(parser)`` adds its options, and ``run(options)`` does
the work and returns a ``Report``.
"""

from importlib.util import find_spec

_ORDER = "serve site prepare outline compare classify evaluate distances index find learn"
VERBS = tuple(verb for verb in _ORDER.split() if find_spec(f"{__name__}.{verb}"))
