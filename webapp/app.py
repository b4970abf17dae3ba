"""The app's entry script, for ``shapestrings serve`` or ``streamlit run``."""

import sys
from pathlib import Path

# The code beside this file is what runs, whether or not another copy is installed.
if (root := str(Path(__file__).resolve().parent.parent)) not in sys.path:
    sys.path.insert(0, root)

if __name__ == "__main__":  # Worker processes import this file too.
    from webapp.parts.site import show

    show()
