# Any page can load what is defined here.

def cold(values):
    """The heaps that are lost for the player to move."""
    return [heap for heap, value in enumerate(values) if value == 0]
