import pytest

from grove_ui.hosts import sdl_codes
from grove_ui.hosts.sdl_library import sdl
from grove_ui.keys import NAMED_KEYS

SDL_NAMES = {
    "enter": "RETURN",
    "num_lock": "NUMLOCKCLEAR",
    "menu": "APPLICATION",
    "kp_add": "KP_PLUS",
    "kp_subtract": "KP_MINUS",
    "kp_decimal": "KP_PERIOD",
}


def test_every_named_key_has_the_code_that_sdl_gives_it():
    for name in NAMED_KEYS:
        symbol = name.replace("left_", "l").replace("right_", "r").replace("meta", "gui")
        symbol = symbol if name.startswith("kp_") else symbol.replace("_", "")
        code = getattr(sdl, f"SDLK_{SDL_NAMES.get(name, symbol.upper())}")
        assert sdl_codes.key_name(code, 0) == name


def test_letters_follow_the_layout_unless_it_is_not_latin():
    assert sdl_codes.key_name(ord("a"), sdl.SDL_SCANCODE_Q) == "a"
    assert sdl_codes.key_name(ord("é"), sdl.SDL_SCANCODE_2) == "é"
    assert sdl_codes.key_name(ord("ф"), sdl.SDL_SCANCODE_A) == "a"
    assert sdl_codes.key_name(sdl.SDLK_VOLUMEUP, sdl.SDL_SCANCODE_VOLUMEUP) is None


@pytest.mark.parametrize("mask", [sdl.KMOD_MODE, sdl.KMOD_RALT | sdl.KMOD_LCTRL])
def test_altgr_is_neither_ctrl_nor_alt(mask):
    assert sdl_codes.modifiers(mask | sdl.KMOD_NUM) == {"altgr"}
    assert sdl_codes.modifiers(sdl.KMOD_LCTRL | sdl.KMOD_LALT) == {"ctrl", "alt"}
