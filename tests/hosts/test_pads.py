"""pyglet and GLFW have no virtual pads, so these feed the libraries' own pad objects."""

from textwrap import dedent

RECORDER = """
import grove_ui

ui = grove_ui.load(None)
ui.handle = lambda event: print(type(event).__name__, *event)
"""
EXPECTED = [
    "PadAdded 0 Test pad",
    "PadButton lb True 0",
    "PadButton up True 0",
    "PadAxis left_y -1.0 0",
    "PadAxis rt 1.0 0",
    "PadRemoved 0",
]


def events_from(display, code):
    with display.python("-c", RECORDER + dedent(code)) as program:
        assert program.finish() == 0, program.output
        return [line for line in program.output if line[:3] == "Pad" and "left_x 0.0" not in line]


def test_pyglet(display):
    code = """
        import pyglet
        from pyglet.input.base import AbsoluteAxis, Button, Controller, Device
        from pyglet.input.controller import _parse_mapping
        from grove_ui.hosts.pyglet import Host

        class Hardware(Device):
            controls = [Button("0"), Button("1"), AbsoluteAxis("y", -1, 1), AbsoluteAxis("z", 0, 1)]

            def get_controls(self):
                return self.controls

        mapping = _parse_mapping("0,Test pad,leftshoulder:b0,dpup:b1,lefty:a0,righttrigger:a1")
        pad = Controller(Hardware(None, "Test pad"), mapping)
        host = Host(ui, pyglet.window.Window())
        host.controllers.dispatch_event("on_connect", pad)
        for control, value in zip(Hardware.controls, (True, True, -1, 1)):
            control.value = value
        host.controllers.dispatch_event("on_disconnect", pad)
        Hardware.controls[0].value = False
    """
    assert events_from(display, code) == EXPECTED


def test_glfw(display):
    code = """
        import glfw
        from grove_ui.hosts.glfw import Host

        glfw.init()
        host = Host(ui, glfw.create_window(100, 100, "", None, None))
        state = glfw._GLFWgamepadstate()
        state.buttons[glfw.GAMEPAD_BUTTON_LEFT_BUMPER] = glfw.PRESS
        state.buttons[glfw.GAMEPAD_BUTTON_DPAD_UP] = glfw.PRESS
        state.axes[glfw.GAMEPAD_AXIS_LEFT_Y] = state.axes[glfw.GAMEPAD_AXIS_LEFT_TRIGGER] = -1
        state.axes[glfw.GAMEPAD_AXIS_RIGHT_TRIGGER] = 1
        pads = {3: state.unwrap()}
        glfw.joystick_is_gamepad, glfw.get_gamepad_state = pads.__contains__, pads.get
        glfw.get_gamepad_name = lambda pad: "Test pad"
        host.update(1)
        host.update(1)
        pads.clear()
        host.update(1)
    """
    assert events_from(display, code) == EXPECTED
