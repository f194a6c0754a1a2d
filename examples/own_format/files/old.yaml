# Tuned for small images.
tile: 8
