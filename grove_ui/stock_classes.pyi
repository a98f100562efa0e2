# Written by tools/write_types.py. Do not edit.
# ruff: noqa
# fmt: off
from grove_ui.authoring.editing.text_view import TextView as TextView
from grove_ui.controls.basic.button import Button as Button
from grove_ui.controls.basic.checkbox import Checkbox as Checkbox
from grove_ui.controls.basic.icon import Icon as Icon
from grove_ui.controls.basic.listener import Listener as Listener
from grove_ui.controls.basic.progress import Progress as Progress
from grove_ui.controls.basic.radio_group import RadioGroup as RadioGroup
from grove_ui.controls.basic.slider import Slider as Slider
from grove_ui.controls.basic.switch import Switch as Switch
from grove_ui.controls.chords.key_capture import KeyCapture as KeyCapture
from grove_ui.controls.chords.prompt import Prompt as Prompt
from grove_ui.controls.containers.scroll import Scroll as Scroll
from grove_ui.controls.containers.split import Split as Split
from grove_ui.controls.containers.tabs import Tabs as Tabs
from grove_ui.controls.fields.number_input import NumberInput as NumberInput
from grove_ui.controls.fields.text_area import TextArea as TextArea
from grove_ui.controls.fields.text_input import TextInput as TextInput
from grove_ui.controls.keyboard.keyboard import Keyboard as Keyboard
from grove_ui.controls.lists.list import List as List
from grove_ui.controls.lists.table import Table as Table
from grove_ui.controls.lists.tree_view import TreeView as TreeView
from grove_ui.controls.popups.dialog import Dialog as Dialog
from grove_ui.controls.popups.dropdown import Dropdown as Dropdown
from grove_ui.controls.popups.floating_window import FloatingWindow as FloatingWindow
from grove_ui.controls.popups.menu import Menu as Menu
from grove_ui.controls.popups.popup import Popup as Popup
from grove_ui.controls.popups.radial_menu import RadialMenu as RadialMenu
from grove_ui.controls.popups.toast import Toast as Toast
from grove_ui.controls.popups.tooltip import Tooltip as Tooltip
from grove_ui.core.widget import UIPanel as UIPanel
from grove_ui.primitives.canvas import CanvasWidget as CanvasWidget
from grove_ui.primitives.image import UIImage as UIImage
from grove_ui.primitives.path import PathWidget as PathWidget
from grove_ui.primitives.text import UIText as UIText
from grove_ui.primitives.viewport import Viewport as Viewport
