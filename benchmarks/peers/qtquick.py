"""Qt Quick through PySide6, driven frame by frame with QQuickRenderControl."""

from __future__ import annotations

import ctypes
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import scenes as s
from PySide6.QtCore import QEvent, QObject, QPointF, QSize, QUrl
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QGuiApplication,
    QImage,
    QOffscreenSurface,
    QOpenGLContext,
)
from PySide6.QtOpenGL import QOpenGLFramebufferObject
from PySide6.QtQml import QQmlComponent, QQmlEngine
from PySide6.QtQuick import (
    QQuickGraphicsDevice,
    QQuickItem,
    QQuickRenderControl,
    QQuickRenderTarget,
    QQuickWindow,
    QSGGeometry,
    QSGGeometryNode,
    QSGNode,
    QSGTextureMaterial,
)

TEXT = f'color: "{s.INK}"; textFormat: Text.PlainText'

CONTROLS = {
    "slider": "Slider {{ value: {0.value}; {1} }}",
    "checkbox": "CheckBox {{ checked: {0.value} > 0.5; {1} }}",
    "button": 'Button {{ text: "{0.label}"; {1} }}',
    "field": 'TextField {{ text: "{0.label}"; {1} }}',
}

# An antialiased panel is translucent, which would stop its icon and label from batching.
CELL = f"""import QtQuick
Rectangle {{
    id: cell
    property alias icon: image.source
    property alias text: label.text
    property alias bar: bar.width
    width: {s.CELL_W}; height: {s.CELL_H}; radius: {s.RADIUS}; antialiasing: false
    Image {{ id: image; x: {s.ICON_X}; y: {s.ICON_Y} }}
    Text {{ id: label; x: {s.LABEL_X}; y: {s.LABEL_Y}; {TEXT} }}
    Rectangle {{ id: bar; x: {s.BAR_X}; y: {s.BAR_Y}; height: {s.BAR_H}; color: "{s.BAR_COLOUR}" }}
}}
"""

# Flow owns `y`, so the offset is a transform. Items of unequal opacity never batch;
# a layer makes each cell one draw call instead of four.
MOVING_CELL = f"""import QtQuick
Cell {{
    id: cell
    property int period
    layer.enabled: true
    transform: Translate {{
        SequentialAnimation on y {{
            loops: Animation.Infinite
            NumberAnimation {{ from: 0; to: {s.SWING}; duration: cell.period }}
            NumberAnimation {{ from: {s.SWING}; to: 0; duration: cell.period }}
        }}
    }}
    SequentialAnimation on opacity {{
        loops: Animation.Infinite
        NumberAnimation {{ from: 1; to: {s.FADED}; duration: cell.period }}
        NumberAnimation {{ from: {s.FADED}; to: 1; duration: cell.period }}
    }}
}}
"""

# A native ListModel, filled once, saves a call into Python for each role of each row.
LIST = f"""import QtQuick
ListView {{
    property string json
    onJsonChanged: model.append(JSON.parse(json))
    width: {s.LIST_W}; height: {s.HEIGHT}; reuseItems: true; cacheBuffer: 0
    model: ListModel {{}}
    delegate: Item {{
        required property url icon
        required property string name
        required property string number
        width: {s.LIST_W}; height: {s.ROW_H}
        Image {{ x: {s.ROW_PAD}; y: {s.ROW_PAD}; source: icon }}
        Text {{ x: {s.NAME_X}; y: {s.ROW_PAD}; text: name; {TEXT} }}
        Text {{
            x: {s.LIST_W - s.ROW_PAD} - implicitWidth; y: {s.ROW_PAD}; text: number; {TEXT}
        }}
    }}
}}
"""

# A Shape for each curve, with SVG text, is quicker than one Shape for all or than a PathCubic.
CURVE = f"""Shape {{ ShapePath {{
    strokeColor: "{s.BAR_COLOUR}"; strokeWidth: {s.CURVE_W}; fillColor: "transparent"
    PathSvg {{ objectName: "curve" }}
}} }}
"""

# The blur is of only the part of the grid that is behind the panel.
FROST = f"""import QtQuick
import QtQuick.Effects
Item {{
    property alias offset: grid.x
    Item {{ id: behind; width: {s.WIDTH}; height: {s.HEIGHT}; Item {{ id: grid; GRID }} }}
    ShaderEffectSource {{
        id: part; sourceItem: behind; visible: false; width: {s.FROST_W}; height: {s.FROST_H}
        sourceRect: Qt.rect({s.FROST_X}, {s.FROST_Y}, width, height)
    }}
    Rectangle {{
        x: {s.FROST_X}; y: {s.FROST_Y}; width: {s.FROST_W}; height: {s.FROST_H}
        color: "{s.BACKGROUND}"
        MultiEffect {{
            anchors.fill: parent; source: part; autoPaddingEnabled: false
            blurEnabled: true; blur: 1; blurMax: 32
        }}
        Rectangle {{ anchors.fill: parent; color: "#{s.FROST_TINT[7:]}{s.FROST_TINT[1:7]}" }}
        Text {{ text: "Paused"; {TEXT} }}
    }}
}}
"""

# The least `blurMax` that looks the same, since each doubling is another pass.
CARD = f"""import QtQuick
import QtQuick.Effects
Cell {{
    layer.enabled: true
    layer.effect: MultiEffect {{
        saturation: {s.CARD_SATURATION - 1}; blurMax: 16
        shadowEnabled: true; shadowVerticalOffset: {s.CARD_DROP}
    }}
}}
"""

PROSE = f"import QtQuick\nText {{ width: {s.PROSE_W}; wrapMode: Text.WordWrap; {TEXT} }}"


class Sprites(QQuickItem):
    """One scene graph node whose vertices NumPy writes in place."""

    def __init__(self, parent: QQuickItem, data: s.Data) -> None:
        import numpy as np

        super().__init__(parent)
        self.setFlag(QQuickItem.Flag.ItemHasContents)
        count = len(data.sprite_icons)
        self.layout = QSGGeometry.defaultAttributes_TexturedPoint2D()  # must outlive the geometry
        self.geometry = QSGGeometry(self.layout, count * 6)
        self.geometry.setDrawingMode(QSGGeometry.DrawingMode.DrawTriangles)
        address = int(self.geometry.vertexData())
        memory = memoryview((ctypes.c_float * (count * 24)).from_address(address))
        self.vertices = np.frombuffer(memory, np.complex64).reshape(count, 6, 2)  # x+yj, u+vj
        self.corners = np.array([0, 1, 1j, 1, 1 + 1j, 1j], np.complex64) * s.ICON
        origins = np.array([complex(*s.atlas_origin(icon)) for icon in data.sprite_icons])
        self.vertices[:, :, 1] = (origins[:, None] + self.corners) / s.ATLAS
        self.texture = parent.window().createTextureFromImage(QImage(str(data.atlas_path)))
        self.material = QSGTextureMaterial()
        self.material.setTexture(self.texture)
        self.node = QSGGeometryNode()
        self.node.setGeometry(self.geometry)
        self.node.setMaterial(self.material)

    def move(self, positions: Any) -> None:
        points = positions.view("complex64")[:, 0]
        for index, corner in enumerate(self.corners):
            self.vertices[:, index, 0] = points + corner
        self.update()

    def updatePaintNode(self, old: QSGNode, _: object) -> QSGNode:  # noqa: N802 (Qt's name)
        self.node.markDirty(QSGNode.DirtyStateBit.DirtyGeometry)
        return self.node


class Adapter:
    suffix = ".qml"

    def __init__(self, data: s.Data) -> None:
        self.data = data
        self.app = QGuiApplication(["bench", "-platform", "xcb"])
        font_id = QFontDatabase.addApplicationFont(str(data.font))
        font = QFont(QFontDatabase.applicationFontFamilies(font_id))
        font.setPixelSize(s.FONT_PX)
        font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        font.setKerning(False)
        self.app.setFont(font)
        QQuickWindow.setTextRenderType(QQuickWindow.TextRenderType.NativeTextRendering)

        self.context, self.surface = QOpenGLContext(), QOffscreenSurface()
        self.context.create()
        self.surface.setFormat(self.context.format())
        self.surface.create()
        self.context.makeCurrent(self.surface)
        size = QSize(s.WIDTH, s.HEIGHT)
        self.fbo = QOpenGLFramebufferObject(size)

        self.control = QQuickRenderControl()
        self.window = QQuickWindow(self.control)
        self.window.setGraphicsDevice(QQuickGraphicsDevice.fromOpenGLContext(self.context))
        self.window.resize(size)
        self.window.setColor(s.BACKGROUND)
        self.control.initialize()
        self.window.setRenderTarget(QQuickRenderTarget.fromOpenGLTexture(self.fbo.texture(), size))
        self.engine = QQmlEngine()
        self.root: Any = None

    def draw(self) -> None:
        self.app.processEvents()
        self.control.polishItems()
        self.control.beginFrame()
        self.control.sync()
        self.control.render()
        self.control.endFrame()
        self.fbo.bind()  # where the harness reads the picture

    def _show(self, component: QQmlComponent) -> None:
        self.clear()
        self.component, self.root = component, component.create()
        if self.root is None:
            raise RuntimeError(component.errorString())
        self.root.setParentItem(self.window.contentItem())

    def _compile(self, text: str) -> None:
        """Compiling from memory spares Qt writing a disk cache that could never be hit."""
        component = QQmlComponent(self.engine)
        component.setData(text.encode(), QUrl.fromLocalFile(self.data.folder / "inline.qml"))
        self._show(component)

    def _file(self, name: str, text: str) -> QUrl:
        """Write a file only once, so that Qt's disk cache serves later processes."""
        path = self.data.folder / name
        if not path.exists():
            path.write_text(text)
        return QUrl.fromLocalFile(path)

    def startup(self) -> None:
        size = f"width: {s.SETTING_W}; height: {s.SETTING_H}"
        rows = "\n".join(
            f'Label {{ text: "{row.label}"; {size}; {TEXT} }}\n'
            + CONTROLS[row.kind].format(row, size)
            for row in self.data.settings
        )
        text = "import QtQuick\nimport QtQuick.Controls.Basic\n"
        text += f"Grid {{ columns: 2; spacing: {s.SETTING_GAP}\n{rows}\n}}"
        self._show(QQmlComponent(self.engine, self._file("settings.qml", text)))

    def source(self, cells: list[s.Cell], moving: bool = False) -> str:
        self._file("Cell.qml", CELL)
        self._file("MovingCell.qml", MOVING_CELL)
        lines = "\n".join(
            (f"    MovingCell {{ period: {cell.period}; " if moving else "    Cell { ")
            + f'color: "{cell.colour}"; icon: "{self.data.icon_path(cell.icon).name}"; '
            + f'text: "{cell.number}"; bar: {cell.bar} }}'
            for cell in cells
        )
        return f"import QtQuick\nFlow {{\n    width: {s.WIDTH}; spacing: {s.GAP}\n{lines}\n}}\n"

    def load(self, path: Path) -> None:
        self._compile(path.read_text())

    reload = load

    def clear(self) -> None:
        if self.root is not None:
            self.root.deleteLater()
            self.component.deleteLater()
            self.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.root = None

    def hud(self) -> Callable[[list[s.Change]], None]:
        cells = self.root.childItems()

        def update(changes: list[s.Change]) -> None:
            for index, number, bar in changes:
                cell = cells[index]
                cell.setProperty("text", str(number))
                cell.setProperty("bar", bar)

        return update

    def one(self) -> Callable[[s.Change], None]:
        cells = self.root.childItems()
        return lambda change: cells[change.cell].setProperty("text", str(change.number))

    def animate(self) -> None:
        self._compile(self.source(self.data.cells, moving=True))

    def reflow(self) -> Callable[[int], None]:
        return lambda width: self.root.setWidth(width)

    def scroll(self) -> Callable[[int], None]:
        self._compile(LIST)
        urls = [self.data.icon_path(icon).as_uri() for icon in range(s.ICONS)]
        rows = [
            {"icon": urls[row.icon], "name": row.name, "number": str(row.number)}
            for row in self.data.rows
        ]
        self.root.setProperty("json", json.dumps(rows))
        return lambda offset: self.root.setProperty("contentY", offset)

    def prose(self) -> Callable[[str], None]:
        self._compile(PROSE)
        return lambda text: self.root.setProperty("text", text)

    def sprites(self) -> Callable[[Any], None]:
        self.root = item = Sprites(self.window.contentItem(), self.data)
        return item.move

    def curves(self) -> Callable[[Any], None]:
        first = next(self.data.curves())
        self._compile(f"import QtQuick\nimport QtQuick.Shapes\nItem {{\n{CURVE * len(first)}}}")
        paths = self.root.findChildren(QObject, "curve")
        spell = s.CURVE_DATA.format

        def update(curves: Any) -> None:
            for path, numbers in zip(paths, curves.reshape(-1, 8).tolist(), strict=True):
                path.setProperty("path", spell(*numbers))

        update(first)
        return update

    def drift(self) -> Callable[[list[tuple[float, float]]], None]:
        self.curves()
        shapes = self.root.childItems()

        def update(offsets: list[tuple[float, float]]) -> None:
            for shape, (x, y) in zip(shapes, offsets, strict=True):
                shape.setPosition(QPointF(x, y))

        return update

    def frost(self) -> Callable[[int], None]:
        grid = self.source(self.data.cells).removeprefix("import QtQuick")
        self._compile(FROST.replace("GRID", grid))
        return lambda offset: self.root.setProperty("offset", offset)

    def cards(self) -> Callable[[int], None]:
        self._file("Card.qml", CARD)
        grid = self.source(self.data.cards).replace("Cell {", "Card {")
        self._compile(grid.replace(f"spacing: {s.GAP}", f"spacing: {s.CARD_GAP}"))
        return lambda offset: self.root.setY(offset)

    def busy_cards(self) -> Callable[[tuple[int, list[s.Change]]], None]:
        slide, change = self.cards(), self.hud()

        def update(step: tuple[int, list[s.Change]]) -> None:
            slide(step[0])
            change(step[1])

        return update
