"""Synthesises every sound. From the example's folder: `python -m sounds.compose`."""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
RATE = 16_000
random = np.random.default_rng(7)


def fading(samples: Samples) -> Samples:
    """With a quick rise and a long fall, so that neither end clicks."""
    rise = np.minimum(np.arange(len(samples)) / 60, 1)
    return samples * rise * np.linspace(1, 0, len(samples)) ** 3


def tone(note: float, seconds: float, slide: float = 0) -> Samples:
    """`note` is a MIDI number, and `slide` the semitones that it moves by."""
    notes = np.linspace(note, note + slide, int(RATE * seconds))
    phase = np.cumsum(440 * 2 ** ((notes - 69) / 12)) * 2 * np.pi / RATE
    return fading(np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase))


def hiss(seconds: float, softness: int) -> Samples:
    noise = random.uniform(-1, 1, int(RATE * seconds))
    return fading(np.convolve(noise, np.ones(softness) / softness**0.5, "same"))


def tune(notes: list[int], step: float, ring: float, loop: bool = False) -> Samples:
    """In a loop, the last notes ring on into the first."""
    track = np.zeros(round(RATE * (step * len(notes) + (0 if loop else ring))))
    for index, note in enumerate(notes):
        sound = tone(note, ring)
        track[(round(RATE * step * index) + np.arange(len(sound))) % len(track)] += sound
    return track


def music() -> Samples:
    chords = [(57, 60, 64, 69), (53, 57, 60, 65), (55, 60, 64, 67), (52, 55, 59, 67)]
    harp = [chord[step] for chord in chords for step in (0, 1, 2, 3, 2, 3, 1, 2)]
    bass = [note - 12 for note in (57, 53, 48, 52)]
    return tune(harp, 0.35, 1.6, loop=True) + 1.2 * tune(bass, 2.8, 4.5, loop=True)


SOUNDS = {  # each with its loudness
    "focus": (tone(81, 0.06), 0.1),
    "click": (tune([76, 83], 0.04, 0.14), 0.2),
    "back": (tune([76, 69], 0.04, 0.14), 0.2),
    "bolt": (tone(79, 0.16, -14) + 0.3 * hiss(0.16, 4), 0.16),
    "dash": (hiss(0.3, 8), 0.3),
    "nova": (tone(48, 0.8, -14) + hiss(0.8, 30), 0.6),
    "hit": (tone(55, 0.1, -10) + 0.6 * hiss(0.1, 6), 0.25),
    "kill": (tone(62, 0.3, -22) + 0.4 * hiss(0.3, 14), 0.35),
    "hurt": (tone(46, 0.25, -8) + 0.7 * hiss(0.25, 10), 0.5),
    "heal": (tune([69, 73, 76, 81], 0.07, 0.4), 0.3),
    "loot": (tune([84, 91], 0.07, 0.35), 0.25),
    "wave": (tune([45, 52, 57], 0.16, 0.9), 0.45),
    "defeat": (tune([64, 60, 57, 45], 0.25, 1.0), 0.45),
    "music": (music(), 0.25),
}

if __name__ == "__main__":
    for name, (samples, loudness) in SOUNDS.items():
        with wave.open(str(Path(__file__).with_name(f"{name}.wav")), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            scaled = samples / abs(samples).max() * loudness * 32767
            file.writeframes(scaled.astype("<i2").tobytes())
