"""Drawing in a context that belongs to someone else."""

import ctypes
import shutil
import subprocess
import sys

import numpy as np
import pytest
from support import load

import grove_ui
from grove_ui.render import buffers, egl, textures
from grove_ui.render import gl as g
from grove_ui.render.backend import Backend
from grove_ui.render.headless import Headless

pytestmark = pytest.mark.linux("the game's context is EGL's")

LAYOUT = """
root:
  type: panel
  background: "#406080"
  children:
    - {type: text, text: Hi, background: "#ff000080", border_radius: 4}
    - {type: image, id: picture}
"""
SWITCHES = (
    g.CULL_FACE, g.DEPTH_TEST, g.STENCIL_TEST, g.SCISSOR_TEST, g.FRAMEBUFFER_SRGB, g.MULTISAMPLE,
    g.RASTERIZER_DISCARD, g.COLOR_LOGIC_OP, g.PRIMITIVE_RESTART, g.CLIP_DISTANCE0, g.BLEND,
)  # fmt: skip
SETTINGS = (
    *SWITCHES, *g.BLEND_FACTORS, *g.BLEND_EQUATIONS, *range(0x0CF2, 0x0CF6), g.ACTIVE_TEXTURE,
    g.COLOR_WRITEMASK, g.DEPTH_WRITEMASK, g.COPY_WRITE_BUFFER, g.CURRENT_PROGRAM, g.VIEWPORT,
    g.POLYGON_MODE, g.PIXEL_UNPACK_BUFFER_BINDING, g.VERTEX_ARRAY_BINDING, g.RENDERBUFFER_BINDING,
    g.DRAW_FRAMEBUFFER_BINDING, g.READ_FRAMEBUFFER_BINDING, 0x8894, 0x8895,
)  # fmt: skip
RGB8, SRGB8_ALPHA8 = 0x8051, 0x8C43


class Host:
    """A game's context, which the library is not told about."""

    def __init__(self, internal_format=g.RGBA8, *kinds):
        self.context = egl.EglContext(*kinds)
        self.context.make_current()
        self.gl = gl = g.Functions(g.platform_driver())
        gl.BindFramebuffer(g.FRAMEBUFFER, gl.create("Framebuffers"))
        color = self.texture(np.zeros((40, 80, 4)), internal_format)
        gl.FramebufferTexture2D(g.FRAMEBUFFER, g.COLOR_ATTACHMENT0, g.TEXTURE_2D, color, 0)

    def texture(self, rows, internal_format=g.RGBA8):
        pixels, name = np.array(rows, np.uint8), self.gl.create("Textures")
        self.gl.BindTexture(g.TEXTURE_2D, name)
        form = *pixels.shape[1::-1], 0, g.RGBA, g.UNSIGNED_BYTE
        self.gl.TexImage2D(g.TEXTURE_2D, 0, internal_format, *form, pixels.ctypes.data)
        return name

    def pixels(self):
        pixels = np.zeros((40, 80, 4), np.uint8)
        self.gl.ReadPixels(0, 0, 80, 40, g.RGBA, g.UNSIGNED_BYTE, pixels.ctypes.data)
        assert self.gl.GetError() == 0
        return pixels[::-1, :, :3].astype(int)

    def draw(self, ui):
        ui.update(0)
        ui.render()
        return self.pixels()[:, :40]

    def turn_hostile(self):
        gl = self.gl
        for switch in SWITCHES[:-1]:
            gl.Enable(switch)
        gl.CullFace(g.FRONT_AND_BACK)
        gl.Scissor(0, 0, 1, 1)
        gl.Viewport(3, 3, 5, 5)
        gl.ColorMask(0, 1, 0, 0)
        gl.DepthMask(0)
        gl.BlendFunc(0, 1)
        gl.BlendEquation(0x800B)
        gl.PolygonMode(g.FRONT_AND_BACK, 0x1B01)
        gl.BindVertexArray(gl.create("VertexArrays"))
        for target in (g.PIXEL_UNPACK_BUFFER, g.COPY_WRITE_BUFFER, g.ELEMENT_ARRAY_BUFFER):
            gl.BindBuffer(target, gl.create("Buffers"))
        for name, value in zip(range(0x0CF2, 0x0CF6), (7, 2, 3, 8), strict=True):
            gl.PixelStorei(name, value)
        for unit in range(24):
            gl.ActiveTexture(g.TEXTURE0 + unit)
            gl.BindTexture(g.TEXTURE_2D, gl.create("Textures"))
            gl.BindTexture(g.TEXTURE_BUFFER, gl.create("Textures"))
            gl.BindSampler(unit, gl.create("Samplers"))
        assert gl.GetError() == 0 or gl.is_es  # which lacks some of these

    def state(self):
        gl, found = self.gl, []
        for name in SETTINGS:
            gl.GetIntegerv(name, values := (ctypes.c_int * 4)())
            found.append(tuple(values))
        active = gl.integer(g.ACTIVE_TEXTURE)
        for unit in range(24):
            gl.ActiveTexture(g.TEXTURE0 + unit)
            bindings = g.TEXTURE_BINDING_2D, g.TEXTURE_BINDING_BUFFER, g.SAMPLER_BINDING
            found += map(gl.integer, bindings)
        gl.ActiveTexture(active)
        assert gl.GetError() == 0 or gl.is_es
        return found

    def objects(self):
        kinds = "Buffer Texture Program Shader Sampler VertexArray Framebuffer Renderbuffer"
        tests = {
            kind: ctypes.CFUNCTYPE(ctypes.c_bool)(egl.library().eglGetProcAddress(b"glIs" + kind))
            for kind in kinds.encode().split()
        }
        return {(kind, name) for kind, test in tests.items() for name in range(200) if test(name)}


@pytest.fixture
def hosts():
    made, restore = [], egl.remember_current()

    def make(*arguments):
        made.append(Host(*arguments))
        return made[-1]

    yield make
    for host in made:
        host.context.close()
    restore()


@pytest.fixture
def ui(tmp_path):
    with load(tmp_path, LAYOUT, size=(40, 40)) as made:
        made["picture"].src = np.full((3, 600, 3), 200, np.uint8)
        yield made


def add_viewport(ui, draw, **properties):
    return ui.root.add(ui.create("viewport", height=10, on_render=draw, **properties))


@pytest.mark.parametrize("kinds", [(), ([egl.ES_3_0],)], ids=["default", "es"])
def test_hostile_state_neither_spoils_the_ui_nor_is_changed(hosts, ui, kinds):
    add_viewport(ui, lambda: None)
    ui.root.add(ui.create("panel", position="absolute", inset=5, backdrop_filter="blur(2px)"))
    expected = hosts().draw(ui)
    assert expected[-1, -1].tolist() == [0x40, 0x60, 0x80]
    host = hosts(g.RGBA8, *kinds)
    host.turn_hostile()
    before = host.state()
    for _ in range(2):
        assert (host.draw(ui) == expected).all()
        assert host.state() == before
    ui.close()
    assert host.state() == before


@pytest.mark.parametrize("kinds", [(), ([egl.ES_3_0],)], ids=["default", "es"])
@pytest.mark.parametrize(
    ("internal_format", "samples"),
    [(g.RGBA8, 4), (SRGB8_ALPHA8, 0), (RGB8, 0), (RGB8, 4), (SRGB8_ALPHA8, 4)],
)
def test_a_backdrop_filter_reads_any_framebuffer(hosts, kinds, internal_format, samples):
    host = hosts(g.RGBA8, *kinds)
    gl, resolved = host.gl, host.gl.integer(g.DRAW_FRAMEBUFFER_BINDING)
    for target, count in ((resolved, 0), (gl.create("Framebuffers"), samples)):
        gl.BindFramebuffer(g.FRAMEBUFFER, target)
        gl.BindRenderbuffer(g.RENDERBUFFER, color := gl.create("Renderbuffers"))
        gl.RenderbufferStorageMultisample(g.RENDERBUFFER, count, internal_format, 80, 40)
        gl.FramebufferRenderbuffer(g.FRAMEBUFFER, g.COLOR_ATTACHMENT0, g.RENDERBUFFER, color)
    with grove_ui.load({"root": {"type": "panel", "background": "#c04020"}}, size=(80, 40)) as game:
        game.render()
    with grove_ui.load(
        {"root": {"type": "panel", "backdrop_filter": "invert(1)"}}, size=(30, 9)
    ) as ui:
        ui.render(origin=(40, 20))
    gl.BindFramebuffer(g.DRAW_FRAMEBUFFER, resolved)
    gl.BlitFramebuffer(0, 0, 80, 40, 0, 0, 80, 40, g.COLOR_BUFFER_BIT, g.NEAREST)
    gl.BindFramebuffer(g.FRAMEBUFFER, resolved)
    expected = np.full((40, 80, 3), (0xC0, 0x40, 0x20))
    expected[11:20, 40:70] = 0x3F, 0xBF, 0xDF
    assert abs(host.pixels() - expected).max() <= 1


def test_state_is_restored_after_an_exception(hosts, ui, monkeypatch):
    expected = hosts().draw(ui)
    host = hosts()
    host.turn_hostile()
    before = host.state()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(textures.Textures, "_upload", lambda *_: 1 / 0)
        ui.render()
    assert host.state() == before
    assert (host.draw(ui) == expected).all()


def test_an_error_that_the_host_left_stays_the_hosts(hosts, ui):
    host = hosts()
    host.gl.Enable(1)
    ui.render()
    assert host.gl.GetError() == 0x0500


def test_colours_are_the_same_in_an_srgb_target(hosts, ui):
    expected = hosts().draw(ui)
    host = hosts(SRGB8_ALPHA8)
    host.gl.Enable(g.FRAMEBUFFER_SRGB)
    assert (host.draw(ui) == expected).all()


def test_uis_share_a_context_and_closing_the_last_frees_everything(hosts, ui, tmp_path):
    host, other = hosts(), load(tmp_path, "root: {type: panel, background: red}", size=(40, 40))
    before = host.objects()
    add_viewport(ui, lambda: None)
    left = host.draw(ui)
    other.render(origin=(40, 0))
    assert (host.pixels()[:, 40:] == (255, 0, 0)).all()
    other.close()
    assert (host.draw(ui) == left).all()
    ui.close()
    assert host.objects() == before


def test_a_ui_survives_a_recreated_context(hosts, ui):
    pictures = []
    for _ in range(4):  # some come back at the same address
        host = hosts()
        pictures.append(host.draw(ui))
        host.context.close()
    assert all((picture == pictures[0]).all() for picture in pictures)


def test_a_ui_survives_a_new_context_that_shares_the_old_ones_objects(hosts, ui):
    host = hosts()
    expected = host.draw(ui)
    host.gl.delete("VertexArrays", *range(1, 9))  # all that such a context would lack
    host.gl.BindVertexArray(host.gl.create("VertexArrays"))
    host.gl.ClearBufferfv(g.COLOR, 0, g.floats(0, 0, 0, 1))
    assert (host.draw(ui) == expected).all()


def spy_on(monkeypatch, replaced=()):
    """Has contexts that are drawn in from now on pose as a GPU's, and lists their calls."""
    calls, bind = [], g.Functions.__getattr__

    def bind_spy(gl, name):
        real = bind(gl, name)

        def spy(*arguments):
            calls.append((name, *arguments))
            return replaced[name](real, *arguments) if name in replaced else real(*arguments)

        setattr(gl, name, spy)
        return spy

    monkeypatch.setattr(g.Functions, "__getattr__", bind_spy)
    monkeypatch.setattr("grove_ui.render.backend._SOFTWARE_RENDERERS", ())
    return calls


def test_a_frame_asks_all_its_questions_before_it_gives_the_driver_work(hosts, ui, monkeypatch):
    calls, host = spy_on(monkeypatch), hosts()
    for shade in range(4):
        ui.root.background = f"#00{shade}"
        host.draw(ui)
    ui.root.background = "red"
    ui.update(0)
    calls.clear()
    ui.render()
    names = [name for name, *_ in calls if name not in ("ActiveTexture", "BindVertexArray")]
    asked = [name.startswith(("Get", "Is")) for name in names]
    assert asked == sorted(asked, reverse=True) and "DrawElements" in names


@pytest.mark.parametrize("has_debug_output", [False, True])
def test_a_frame_keeps_the_gil_unless_a_debug_callback_may_need_it(
    hosts, ui, monkeypatch, has_debug_output
):
    calls, host = spy_on(monkeypatch), hosts()
    waiting, bind = set(), g.Functions.bind
    (host.gl.Enable if has_debug_output else host.gl.Disable)(g.DEBUG_OUTPUT)
    if host.gl.GetError():
        pytest.skip("the driver has no debug output")

    def note_waiting(gl, name, may_wait):
        (waiting.add if may_wait else waiting.discard)(name)
        return bind(gl, name, may_wait)

    monkeypatch.setattr(g.Functions, "bind", note_waiting)
    for shade in range(4):
        ui.root.background = f"#00{shade}"
        ui.update(0)
        calls.clear()
        ui.render()
    names = [name for name, *_ in calls]
    queries = [name for name in names if name.startswith(("Get", "Is"))]
    assert [n for n in names if n in waiting] == (queries if has_debug_output else ["IsShader"])


def test_a_driver_that_hides_its_profile_and_polygon_mode(hosts, ui, monkeypatch):
    def get(real, name, values):
        real(1 if name == g.POLYGON_MODE else name, values)  # no such name
        if name == 0x9126:
            values[0] = 0

    compatibility = *egl.CORE_3_3[:2], (0x3038,)
    expected, host = hosts().draw(ui), hosts(g.RGBA8, [compatibility])
    if host.gl.version < "3.3":
        pytest.skip("needs a compatibility context")
    spy_on(monkeypatch, {"GetIntegerv": get})
    host.gl.Enable(0x0BC0)  # the alpha test, which nothing is to pass
    host.gl.AlphaFunc(0x0200, ctypes.c_float(0))
    assert abs(host.draw(ui) - expected).max() <= 1
    Backend.current().indices.bind(1)
    host.gl.GetVertexAttribiv(0, 0x8622, host.gl.scratch)
    assert host.gl.scratch[0], "attribute 0 is enabled"


def test_macos_gets_fresh_buffers_and_no_sampler_without_a_texture(hosts, ui, monkeypatch):
    monkeypatch.setattr(buffers, "REPLACES_BUFFERS", True)
    calls, host = spy_on(monkeypatch), hosts()
    host.draw(ui)
    units = {unit for name, *rest in calls if name == "Uniform1iv" for unit in rest[2]}
    assert units == {rest[0] for name, *rest in calls if name == "BindSampler"} - {14, 15}
    calls.clear()
    ui.root.background = "red"
    assert host.draw(ui)[-1, -1].tolist() == [255, 0, 0]
    first = next(name for name, *_ in calls if name.endswith(("Data", "Image2D")))
    assert first in ("BufferData", "TexImage2D")


def test_our_own_context_is_left_fit_for_a_games_uploads(screen):
    screen.show("type: text, text: Ω, font_size: 23.5")
    assert screen.gl.integer(g.UNPACK_ROW_LENGTH) == 0
    assert screen.gl.integer(g.ACTIVE_TEXTURE) == g.TEXTURE0


def test_rendering_with_no_context_says_so(hosts, ui):
    egl.release()
    with pytest.raises(grove_ui.DriverError, match="No OpenGL context"):
        ui.render()


def test_no_driver_says_what_to_install():
    program = "from grove_ui.render.headless import Headless; Headless(1, 1)"
    nowhere = {"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}
    done = subprocess.run([sys.executable, "-c", program], env=nowhere, capture_output=True)
    assert b"apt install libegl1" in done.stderr


def test_a_headless_context_gives_the_thread_back(hosts, ui):
    host = hosts()
    expected, headless = host.draw(ui), Headless(40, 40, current=False)
    with headless.current():
        ui.render()
    assert (np.asarray(headless.read_pixels())[..., :3] == expected).all()
    headless.close()
    assert (host.draw(ui) == expected).all()


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs Xvfb")
def test_a_headless_context_gives_the_thread_back_to_glx():
    program = """if True:
        import glfw, grove_ui
        from grove_ui.render.backend import Backend
        from grove_ui.render.headless import Headless
        glfw.init()
        glfw.window_hint(glfw.CLIENT_API, glfw.OPENGL_ES_API)
        glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
        glfw.make_context_current(glfw.create_window(8, 8, "", None, None))
        ui = grove_ui.load({"root": {"type": "panel", "background": "red"}}, size=(8, 8))
        with Headless(8, 8, current=False).current() as headless:
            ui.render()
        ui.render()
        assert Backend.current() is not headless.backend
        assert Backend.current().read_pixels(8, 8).getpixel((4, 4))[:3] == (255, 0, 0)
        assert headless.read_pixels().getpixel((4, 4)) == (255, 0, 0, 255)
    """
    subprocess.run(["xvfb-run", "-a", sys.executable, "-c", program], check=True, timeout=60)


@pytest.mark.parametrize(
    ("texel", "options", "seen"),
    [
        ((200, 0, 0, 128), {"alpha": "straight"}, 100),
        ((100, 0, 0, 128), {"alpha": "premultiplied"}, 100),
        ((100, 0, 0, 0), {"alpha": "opaque"}, 100),
        ((100, 0, 0, 255), {"alpha": "opaque", "srgb": True}, 100),
    ],
)
def test_a_host_texture_blends_as_it_declares(hosts, tmp_path, texel, options, seen):
    host = hosts()
    name = host.texture([[texel], [(0, 0, 0, 0)]], SRGB8_ALPHA8 if "srgb" in options else g.RGBA8)
    root = "root: {type: image, background: black, width: 20, height: 40}"
    with load(tmp_path, root, size=(40, 40)) as ui:
        for bottom_up in (False, True):
            ui.root.src = grove_ui.HostTexture(name, (1, 2), bottom_up=bottom_up, **options)
            column = host.draw(ui)[:, 5, 0][:: -1 if bottom_up else 1]
            assert (column[0], column[-1]) == pytest.approx((seen, 0), abs=2)


def test_a_straight_host_texture_is_premultiplied_before_filtering(hosts, tmp_path):
    host = hosts()
    name = host.texture([[(255, 0, 0, 255), (0, 255, 0, 0)]])
    with load(tmp_path, "root: {type: image, background: black}", size=(40, 40)) as ui:
        ui.root.src = grove_ui.HostTexture(name, (2, 1), alpha="straight")
        picture = host.draw(ui)
    assert picture[..., 0].any()
    assert not picture[..., 1].any()


def test_a_viewport_shows_what_the_game_draws_with_depth(hosts, ui):
    host, seen = hosts(), []

    def draw(event):
        gl = host.gl
        gl.GetFramebufferAttachmentParameteriv(g.FRAMEBUFFER, 0x8D00, 0x8216, gl.scratch)
        seen.append((gl.scratch[0], gl.viewport(), event.width, event.height))
        assert gl.integer(g.DRAW_FRAMEBUFFER_BINDING) == event.framebuffer
        gl.Enable(g.SCISSOR_TEST)
        gl.Scissor(0, 0, 40, 4)
        gl.ClearBufferfv(g.COLOR, 0, g.floats(0, 1, 0, 1))

    viewport = add_viewport(ui, draw)
    column = host.draw(ui)[int(viewport.rect.y) :, 5]
    assert seen == [(24, (0, 0, 40, 10), 40, 10)]
    assert column[:10].tolist() == [[0x40, 0x60, 0x80]] * 6 + [[0, 255, 0]] * 4
    assert ui.stats.draw_calls == 1
    assert ui.needs_draw


def test_a_viewport_that_is_not_live_or_not_shown_is_not_drawn_again(hosts, ui):
    host, calls = hosts(), []
    viewport = add_viewport(ui, lambda event: calls.append(event.height), live=False)
    for change in (lambda: None, lambda: None, viewport.redraw, lambda: viewport.set(height=6)):
        change()
        host.draw(ui)
    assert not ui.needs_draw
    viewport.set(live=True, visible=False)
    host.draw(ui)
    assert calls == [10, 10, 6]
