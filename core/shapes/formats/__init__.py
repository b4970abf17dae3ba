"""One module for each kind of file; and here the formats in words, for a page or a message."""

PICTURES = "PNG, JPEG, GIF, BMP, TIFF, WebP, HEIC, PBM, PGM or SVG"
OUTLINES = "CSV, JSON, LabelMe, COCO, GeoJSON or .npy"
FORMATS = f"a picture or label image ({PICTURES}), or points ({OUTLINES})"
"""Every format of a shape, as a phrase that can follow "Use"."""

NOT_A_SHAPE = f"This is neither a picture ({PICTURES}) nor x,y points ({OUTLINES})."
