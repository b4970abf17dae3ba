"""The command's verbs, one module each.

A module's docstring is its help. ``arguments(parser)`` adds its options, and ``run(options)`` does
the work and returns a ``Report``.
"""

_ORDER = "serve site prepare outline compare classify evaluate distances index find learn"
VERBS = tuple(_ORDER.split())
