"""examples/showroom: its shading against glTF's formulas, and its UI with real input."""

import io
import math
import sys
from pathlib import Path

import moderngl
import numpy as np
import pytest
from display import display  # noqa: F401

FOLDER = Path(__file__).parents[1] / "examples/showroom"
DRIVER = Path(__file__).parent / "hosts/driver.py"
EYE, SUN, LAMP = np.array([-1.0, 0.5, 3]), np.array([0.6, 0, 0.8]), np.array([0.5, -1, 1])

pytestmark = pytest.mark.linux("moderngl's context with no window is EGL's")


@pytest.fixture(scope="module")
def shade():
    """Gives the radiance at the origin of a wall that faces z, by way of a glTF file."""
    from grove_ui.render import egl

    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        import deferred
        import room
        import space
        import stage
    for name in ("deferred", "room", "space", "stage"):
        del sys.modules[name]
    restore = egl.remember_current()
    context = moderngl.create_context(standalone=True, backend="egl")
    renderer, target = deferred.Deferred(context), context.simple_framebuffer((9, 9))

    def shade(color, metallic, roughness, sun=0.0, lamp=0.0, is_shaded=False):
        wall = room.with_normals(room.square())
        wall.visual.material = room.finish("Wall", color, metallic, roughness)
        file = io.BytesIO(wall.export(file_type="glb", include_normals=True))
        parts = stage.load(file, file_type="glb")
        if is_shaded:
            parts.append(stage.Part("", parts[0].mesh, stage.Material(), space.placed(3 * SUN)))
        lights = stage.Lights(sun, sun_color=(1, 1, 1), ambient=0)
        lights.lamps = [stage.Lamp(LAMP, (lamp,) * 3, 3)]
        lights = type("Fixed", (), vars(lights) | {"to_sun": SUN})
        camera = space.perspective(5, 1) @ space.look_at(EYE, (0, 0, 0))
        renderer.draw(target, parts, lights, EYE, camera)
        return np.frombuffer(renderer.lit.read((4, 4, 1, 1), dtype="f4"), "f4")

    yield shade
    context.release()
    restore()


def brdf(color, metallic, roughness, to_light):
    """Appendix B, in its second form: a diffuse and a specular term, for the normal (0, 0, 1)."""
    color, view, light = np.array(color), *(v / np.linalg.norm(v) for v in (EYE, to_light))
    half, alpha = (view + light) / np.linalg.norm(view + light), roughness**2
    f0 = 0.04 * (1 - metallic) + color * metallic
    fresnel = f0 + (1 - f0) * (1 - abs(view @ half)) ** 5
    distribution = alpha**2 / (math.pi * (half[2] ** 2 * (alpha**2 - 1) + 1) ** 2)
    masking = math.prod(
        2 * z / (z + math.sqrt(alpha**2 + (1 - alpha**2) * z**2)) for z in (light[2], view[2])
    )
    diffuse = (1 - fresnel) * color * (1 - metallic) / math.pi
    return diffuse + fresnel * distribution * masking / (4 * light[2] * view[2])


@pytest.mark.parametrize("roughness", [0.25, 0.6, 1])
@pytest.mark.parametrize("metallic", [0, 1])
def test_the_sun_and_a_lamp_light_a_surface_as_gltf_says(shade, metallic, roughness):
    surface = (1, 0.6, 0.2), metallic, roughness
    assert shade(*surface, sun=3) == pytest.approx(3 * SUN[2] * brdf(*surface, SUN), rel=0.01)
    arriving = 2 * (1 - (1.5 / 3) ** 4) / 1.5**2 * (LAMP[2] / 1.5)  # it is 1.5 away
    assert shade(*surface, lamp=2) == pytest.approx(arriving * brdf(*surface, LAMP), rel=0.01)


def test_half_metal_is_half_of_each_and_a_shadow_is_dark(shade):
    ends = [brdf((1, 0.6, 0.2), metallic, 0.5, SUN) * SUN[2] for metallic in (0, 1)]
    assert shade((1, 0.6, 0.2), 0.5, 0.5, sun=1) == pytest.approx(np.mean(ends, 0), rel=0.01)
    assert not shade((1, 1, 1), 0, 0.5, sun=1, is_shaded=True).any()


def test_the_terminal_the_plates_and_the_panel_take_real_input(display):  # noqa: F811
    with display.python(DRIVER, FOLDER / "main.py") as program:
        program.ask("setattr(showroom.renderer, 'draw', lambda target, *_: target.use())")  # slow
        window = display.window("showroom")
        corner = "np.array([0, -0.39, 0, 1]) @ room.TERMINAL.T"  # the middle of its field
        window.move(*program.ask(f"showroom.camera.project([({corner})[:3]])[0][0].tolist()"))
        program.until("showroom.terminal.wants_pointer")
        display.xdotool("click", 1)
        program.until("showroom.terminal.wants_keyboard")
        display.xdotool("type", "show gem")
        program.until("showroom.console.line == 'show gem'")
        display.xdotool("key", "Return")
        program.until("showroom.chosen.name == 'Gem'")
        for name, done in (
            ("plate_Ring", "name == 'Ring'"),
            ("roughness", "material.roughness > 0.4"),
        ):
            x, y, width, height = program.ask(f"showroom.hud[{name!r}].bounds")
            window.click(x + width / 2, y + height / 2)
            program.until(f"showroom.chosen.{done}")
        assert program.ask("[showroom.terminal.wants_keyboard, held, context.error]") == [
            False,
            "set()",
            "GL_NO_ERROR",
        ]
        assert not program.ask("showroom.hud.errors + showroom.terminal.ui.errors")
