"""Names for downloads, which say what was matched and how."""

import re
from pathlib import PurePosixPath

_LONGEST = 40
"""Bytes in one part of a name, so that the whole stays within a file system's 255."""


def download_name(*parts: str, suffix: str) -> str:
    """The parts joined into a name that any system accepts. Files lose their own suffixes.

    >>> download_name("my key.png", "fish, bent", "merge", "", "k0.3", "table", suffix=".csv")
    'my-key_fish-bent_merge_k0.3_table.csv'
    """
    bare = (re.sub(r"\.[A-Za-z]\w{1,6}$", "", PurePosixPath(part).name) for part in parts)
    safe = (re.sub(r"[^\w.]+", "-", part).encode()[:_LONGEST] for part in bare)
    return "_".join(filter(None, (p.decode(errors="ignore").strip("-.") for p in safe))) + suffix
