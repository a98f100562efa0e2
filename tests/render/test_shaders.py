"""The stock shader's validity, and custom shaders."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from support import write

from grove_ui.render.programs import (
    SHADE_FEATURES,
    STEP_OPERATIONS,
    sources,
    step_features,
    with_header,
)
from grove_ui.scene import store

BOX = "type: panel, id: a, width: 20, height: 10"
FLAT = "uniform vec3 ink;\nvec4 effect(vec4 color, vec2 uv) {\n    return vec4(ink, 1.0);\n}\n"


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslang-tools")
@pytest.mark.parametrize("is_es", [False, True])
def test_every_feature_is_valid_glsl(tmp_path, is_es):
    variants = [(1 << bit, 1) for bit in range(len(store.FEATURES))]
    variants += [(0, 1), (0, 16), (store.SPRITE_FEATURES, 32), (store.SCENE_FEATURES, 32)]
    variants += [(step_features(step), 2) for step in range(len(STEP_OPERATIONS))]
    variants.append((SHADE_FEATURES | store.EFFECT, 2))
    for features, slots in [*variants, (store.SCENE_FEATURES | store.EFFECT, 16)]:
        texts = sources(features, slots, FLAT if features & store.EFFECT else "")
        files = zip(("a.vert", "a.frag"), texts, strict=True)
        paths = [write(tmp_path / name, with_header(text, is_es)) for name, text in files]
        done = subprocess.run(["glslangValidator", "-l", *paths], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


@pytest.mark.linux("it holds Mesa to a version")
def test_mesa_held_to_version_3_3_draws_the_same(screen):
    screen.save("a.png", np.random.default_rng(0).integers(0, 256, (40, 600, 4)))
    expected = screen.show(
        "type: image, src: a.png, width: 30, rotate: 10, box_shadow: 0 2px 4px red",
        "type: text, text: Hi, border: 1px, background: 'linear-gradient(red, blue)'",
    )
    program = (
        "import grove_ui; from grove_ui.render.headless import Headless;"
        "h = Headless(40, 40); assert h.backend.gl.GetString(0x1F02).startswith(b'3.3');"
        "grove_ui.load('screen.yaml', size=(40, 40)).render(); h.read_pixels().save('out.png');"
        "assert not h.backend.gl.GetError()"
    )
    held = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    subprocess.run(
        [sys.executable, "-c", program], cwd=screen.folder, env=os.environ | held, check=True
    )
    drawn = np.asarray(Image.open(screen.folder / "out.png"))[..., :3]
    # Filtering rounds differently at another place in the atlas, which earlier tests decide.
    assert np.abs(np.subtract(drawn, expected, dtype=int)).max() <= 1


def test_uniforms_are_bound_and_each_widget_has_its_own(screen):
    write(screen.folder / "a.frag", FLAT)
    picture = screen.show(
        f"{BOX}, shader: {{src: a.frag, uniforms: {{ink: '${{ink}}'}}}}",
        "type: panel, height: 10, shader: a.frag, background: white",
        "type: panel, height: 10, background: lime",
        state={"ink": [1, 0, 0]},
    )
    assert picture[[5, 15, 25], 5].tolist() == [[255, 0, 0], [0, 0, 0], [0, 255, 0]]
    assert screen.ui.stats.draw_calls == 4
    screen.ui.state.ink = [0, 0, 1]
    assert screen.frame()[5, 5].tolist() == [0, 0, 255]
    assert not screen.ui.busy


def test_a_shader_knows_its_place_size_and_time(screen):
    body = "return vec4(uv.x, size.x / 40.0, time, 1.0);"
    write(screen.folder / "a.frag", f"vec4 effect(vec4 color, vec2 uv) {{ {body} }}")
    screen.show(f"{BOX}, shader: a.frag")
    row = screen.frame(0.2)[5, :20]
    assert row[:, 0] == pytest.approx((np.arange(20) + 0.5) / 20 * 255, abs=1)
    assert row[0, 1:] == pytest.approx([128, 51], abs=1)
    assert screen.ui.needs_draw


def test_a_shaders_names_are_its_own(screen):
    names = "#define ROUND 0.0\n#define color ink\nconst float OUTLINE = 1.0, texel = 0.0;\n"
    body = "return vec4(OUTLINE, texel, ROUND, 1.0);"
    write(screen.folder / "a.frag", f"{names}vec4 effect(vec4 color, vec2 uv) {{ {body} }}")
    assert screen.show(f"{BOX}, shader: a.frag")[5, 5].tolist() == [255, 0, 0]


def test_a_shader_can_sample_its_image(screen):
    screen.save("a.png", [[[255, 0, 0], [0, 0, 255]]])
    write(screen.folder / "a.frag", "vec4 effect(vec4 c, vec2 uv) { return image(1.0 - uv); }")
    picture = screen.show("type: image, src: a.png, shader: a.frag")
    assert picture[0, :2].tolist() == [[0, 0, 255], [255, 0, 0]]


def test_a_broken_edit_shows_its_line_while_the_old_shader_runs(screen):
    path = write(screen.folder / "a.frag", FLAT)
    screen.show(f"{BOX}, shader: {{src: a.frag, uniforms: {{ink: [1, 0, 0]}}}}")
    write(path, FLAT.replace("(ink,", "(imk,"))
    screen.ui.reload()
    assert screen.frame()[5, 5].tolist() == [255, 0, 0]
    error = screen.ui.errors[0]
    assert (error.path, error.line) == (str(path), 3)
    assert "imk" in error.message
    write(path, FLAT.replace("(ink,", "(ink.gbr,"))
    screen.ui.reload()
    assert screen.frame()[5, 5].tolist() == [0, 0, 255]
    assert not screen.ui.errors


@pytest.mark.parametrize(
    ("source", "uniforms", "advice"),
    [
        ("void main() {}", "{}", "vec4 effect("),
        ("", "{}", "vec4 effect("),
        (FLAT.replace("vec4(ink, 1.0)", "color + ink.xxxx"), "{ink: 1}", "takes 3 numbers"),
        ("vec4 effect(vec4 color, vec2 uv) { return color; }", "{glow: 1}", "no such uniform"),
    ],
)
def test_mistakes_are_explained_and_the_widget_still_shows(screen, source, uniforms, advice):
    write(screen.folder / "a.frag", source)
    picture = screen.show(f"{BOX}, background: red, shader: {{src: a.frag, uniforms: {uniforms}}}")
    assert picture[5, 5].tolist() == [255, 0, 0]
    assert advice in screen.ui.errors[0].message
