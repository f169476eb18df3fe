"""Answer formats, and the reading of a committed answer. Nothing here sees a gold answer."""
