"""Results as SVG drawings, for pages, files and notebooks alike."""
