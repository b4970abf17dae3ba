"""Laying one outline on another: strings propose a pose, points fit it, and a score weighs it."""
