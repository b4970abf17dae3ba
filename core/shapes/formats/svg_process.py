"""The process that draws one SVG: text on standard input, a PNG on standard output."""

import sys

MEMORY = 500_000_000  # Bytes: room for dozens of full-size layers.


def main() -> None:
    """Draw with no fonts, since those are other files too."""
    import resvg_py

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    svg = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, dpi=96))


if __name__ == "__main__":
    main()
