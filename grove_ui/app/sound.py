"""Effects and music, through SDL2_mixer. With no audio device it runs silently."""

import logging
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from grove_ui.document.assets import Assets, StrPath
from grove_ui.document.stamps import Stamp
from grove_ui.hosts.sdl_library import last_error, sdl, start_system

from sdl2 import sdlmixer as mixer  # isort: skip

CHANNELS = 32
CACHE_BYTES = 64 * 2**20  # of decoded effects that are not playing
Point = Sequence[float]
log = logging.getLogger("grove_ui")


class Decoded(NamedTuple):
    stamp: Stamp
    chunk: Any


class MusicTrack(NamedTuple):
    path: str
    content: bytes  # SDL reads from it for as long as it plays
    loop: bool
    fade: float


def _fraction(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"a volume is from 0 to 1, not {value}")
    return float(value)


def _milliseconds(seconds: float) -> int:
    if not 0 <= seconds <= 3600:
        raise ValueError(f"a fade takes from 0 to 3600 seconds, not {seconds}")
    return round(seconds * 1000)


class Voice:
    """One playing of an effect. Change `volume` or `position` at any time."""

    def __init__(self, path: str, volume: float, position: Point | None) -> None:
        self.path = path
        self.volume = _fraction(volume)
        self.position = position
        self._channel = -1
        self._levels: tuple[int, int, int] | None = None

    @property
    def playing(self) -> bool:
        return self._channel >= 0 and bool(mixer.Mix_Playing(self._channel))

    def stop(self, fade: float = 0.0) -> None:
        if not self.playing:
            return
        if not (fade and mixer.Mix_FadeOutChannel(self._channel, _milliseconds(fade))):
            mixer.Mix_HaltChannel(self._channel)


class _Volume:
    """An attribute from 0 to 1."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, sound: "Sound", owner: type) -> float:
        return sound._volumes.get(self.name, 1.0)

    def __set__(self, sound: "Sound", value: float) -> None:
        sound._volumes[self.name] = _fraction(value)
        sound.update()


class Sound:
    """A sound with a `position` is heard from `listener`, and not at all beyond `reach`."""

    master_volume = _Volume()
    music_volume = _Volume()
    effects_volume = _Volume()

    def __init__(self, assets: Assets | None = None) -> None:
        self.listener: Point = (0.0, 0.0)
        self.reach = 1000.0
        self._volumes: dict[str, float] = {}
        self._assets = assets or Assets()
        self._decoded: dict[str, Decoded] = {}  # least recently played first
        self._bad_cues: dict[str, Stamp] = {}
        self._voices: dict[int, Voice] = {}
        self._track: MusicTrack | None = None
        self._next_track: MusicTrack | None = None
        self._music: Any = None
        self._streaming: MusicTrack | None = None  # it outlives `_track` while it fades out
        self.available = self._open()

    def _open(self) -> bool:
        if start_system(sdl.SDL_INIT_AUDIO):
            if mixer.Mix_OpenAudio(48000, sdl.AUDIO_S16SYS, 2, 1024) == 0:
                mixer.Mix_AllocateChannels(CHANNELS)
                return True
            sdl.SDL_QuitSubSystem(sdl.SDL_INIT_AUDIO)
        log.info("running without sound: %s", last_error())
        return False

    def play(
        self,
        path: StrPath,
        volume: float = 1.0,
        *,
        position: Point | None = None,
        loop: bool = False,
        fade: float = 0.0,
    ) -> Voice:
        """Start an effect: WAV, Ogg, FLAC, MP3 or Opus. A bad file raises ValueError."""
        file = self._assets.resolve(path)
        voice, fade_in = Voice(file, volume, position), _milliseconds(fade)
        self._assets.require(file)
        if not self.available:
            return voice
        chunk = self._decode(file)
        self._forget_finished()
        channel = mixer.Mix_GroupAvailable(-1)
        if channel < 0:  # all are busy: the new sound matters more than the oldest
            channel = mixer.Mix_GroupOldest(-1)
            mixer.Mix_HaltChannel(channel)
            self._forget_finished()
        voice._channel, self._voices[channel] = channel, voice
        mixer.Mix_Volume(channel, mixer.MIX_MAX_VOLUME)
        self._mix(voice)
        if fade_in:
            mixer.Mix_FadeInChannel(channel, chunk, -1 if loop else 0, fade_in)
        else:
            mixer.Mix_PlayChannel(channel, chunk, -1 if loop else 0)
        return voice

    def cue(self, path: str) -> None:
        """Play a theme's sound. A bad file is logged once, since the UI must go on."""
        try:
            self.play(path)
        except ValueError as error:
            if self._bad_cues.get(path, ()) != (stamp := self._assets.peek(path)):
                self._bad_cues[path] = stamp
                log.error("%s", error)

    def play_music(self, path: StrPath, *, loop: bool = True, fade: float = 0.0) -> None:
        """Stream a track, after fading out the last. If it is playing already, it plays on."""
        file = self._assets.resolve(path)
        track = MusicTrack(file, self._assets.read(file), loop, fade)
        if self.available and self.music != file:
            mixer.Mix_FreeMusic(self._stream(track))  # so that a bad file is reported now
            self.stop_music(fade)
            self._next_track = track
            self.update()

    def stop_music(self, fade: float = 0.0) -> None:
        self._track = self._next_track = None
        if self._music and not (fade and mixer.Mix_FadeOutMusic(_milliseconds(fade))):
            mixer.Mix_HaltMusic()

    @property
    def music(self) -> str | None:
        """The path of the track that is playing or about to."""
        if self._next_track:
            return self._next_track.path
        return self._track.path if self._track and mixer.Mix_PlayingMusic() else None

    def update(self, dt: float = 0.0) -> None:
        """Follow volumes and positions, and start the next track. `App` calls it each frame."""
        if self._voices:
            self._forget_finished()
            for voice in self._voices.values():
                self._mix(voice)
        if self._music or self._next_track:
            level = self.master_volume * self.music_volume
            mixer.Mix_VolumeMusic(round(level * mixer.MIX_MAX_VOLUME))
        if self._next_track and not (self._music and mixer.Mix_PlayingMusic()):
            self._free_music()
            track = self._track = self._streaming = self._next_track
            self._music, self._next_track = self._stream(track), None
            mixer.Mix_FadeInMusic(self._music, -1 if track.loop else 1, _milliseconds(track.fade))

    def close(self) -> None:
        if not self.available:
            return
        self.available = False
        self.stop_music()
        self._free_music()
        while self._decoded:
            mixer.Mix_FreeChunk(self._decoded.popitem()[1].chunk)  # which also stops it
        self._forget_finished()
        mixer.Mix_CloseAudio()
        sdl.SDL_QuitSubSystem(sdl.SDL_INIT_AUDIO)

    def _mix(self, voice: Voice) -> None:
        """All loudness goes through the panning, since a fade takes over the channel's volume."""
        left = right = self.master_volume * self.effects_volume * _fraction(voice.volume)
        if voice.position is not None:
            dx, dy = voice.position[0] - self.listener[0], voice.position[1] - self.listener[1]
            distance = math.hypot(dx, dy)
            if distance < self.reach:
                side = dx / max(distance, self.reach / 10)  # what is very near is in both ears
                nearness = 1 - distance / self.reach
                left *= nearness * min(1, 1 - 0.8 * side)
                right *= nearness * min(1, 1 + 0.8 * side)
            else:
                left = right = 0
        levels = voice._channel, round(255 * left), round(255 * right)
        if levels != voice._levels:
            voice._levels = levels
            mixer.Mix_SetPanning(*levels)

    def _forget_finished(self) -> None:
        for channel, voice in list(self._voices.items()):
            if not voice.playing:
                voice._channel = -1
                del self._voices[channel]

    def _decode(self, path: str) -> Any:
        stamp, known = self._assets.peek(path), self._decoded.pop(path, None)
        if known and known.stamp != stamp:
            mixer.Mix_FreeChunk(known.chunk)
            known = None
        if known is None:
            content = self._assets.read(path)
            chunk = mixer.Mix_LoadWAV_RW(sdl.SDL_RWFromConstMem(content, len(content)), 1)
            known = Decoded(stamp, _loaded(chunk, path))
            self._make_room()
        self._decoded[path] = known
        return known.chunk

    def _make_room(self) -> None:
        size = sum(known.chunk.contents.alen for known in self._decoded.values())
        heard = {voice.path for voice in self._voices.values()}
        for path in [path for path in self._decoded if path not in heard]:
            if size <= CACHE_BYTES:
                break
            chunk = self._decoded.pop(path).chunk
            size -= chunk.contents.alen
            mixer.Mix_FreeChunk(chunk)

    def _stream(self, track: MusicTrack) -> Any:
        source = sdl.SDL_RWFromConstMem(track.content, len(track.content))
        return _loaded(mixer.Mix_LoadMUS_RW(source, 1), track.path)

    def _free_music(self) -> None:
        if self._music:
            mixer.Mix_FreeMusic(self._music)
        self._music = self._streaming = None


def _loaded(sound: Any, path: str) -> Any:
    if not sound:
        raise ValueError(f"cannot play '{path}': {last_error()}; use WAV, Ogg, FLAC, MP3 or Opus")
    return sound
