"""Buzzer patterns: alternating on and off durations in seconds. An active buzzer has one pitch."""

from firmware_host.engine.views import Cue

TONES: dict[Cue, tuple[float, ...]] = {
    Cue.CLICK: (0.008,),
    Cue.NO: (0.03, 0.04, 0.03),
    Cue.PEEK: (0.2,),
    Cue.START: (0.1,),
    Cue.TICK: (0.025,),
    Cue.MARK: (0.12, 0.1, 0.12),
    Cue.RING: (0.035, 0.025) * 18 + (0.25,),
    Cue.FOUL: (0.08, 0.04, 0.4),
    Cue.SCORE: (0.05, 0.05, 0.05, 0.05, 0.16),
    Cue.MISS: (0.35,),
    Cue.HIT: (0.05, 0.05, 0.05, 0.05, 0.16, 0.5, 0.02, 0.02, 0.02, 0.02, 0.3),
    Cue.WIN: (0.1, 0.06, 0.1, 0.06, 0.1, 0.06, 0.3, 0.15, 0.1, 0.06, 0.6),
}
