"""Value types for the physical board: the track, and button and dial gestures."""
