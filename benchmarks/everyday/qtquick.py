"""Qt Quick as its manual teaches it: Layouts, Basic controls and native models.

Each frame's input crosses from Python in one call, as JSON that is made outside the timing.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

import scenes as s
from everyday import inputs as e
from peers import qtquick

Change = Callable[[Any], None]

HEAD = "import QtQuick\nimport QtQuick.Layouts\nimport QtQuick.Controls.Basic\n"
TEXT = f"{qtquick.TEXT}; font.pixelSize: {e.FONT_PX}"
ICON = "Image { source: it.icon }"
NAME = f"Text {{ text: it.name; Layout.fillWidth: true; {TEXT} }}"
SMALL = f"implicitHeight: 32; font.pixelSize: {e.FONT_PX}"
TICK = f'CheckBox {{ text: "Owned"; checked: it.owned; palette.windowText: "white"; {SMALL} }}'
BUY = f'Button {{ text: "Buy"; {SMALL}; Layout.alignment: Qt.AlignRight }}'
ROW = f"RowLayout {{ width: 900; spacing: {e.GAP}; "


class Adapter(e.Inputs, qtquick.Adapter):
    def inputs(self, scene: str) -> Iterator[str]:
        return (json.dumps(value, default=asdict) for value in super().inputs(scene))

    def _scene(self, kind: str, xs: Any, change: str, body: str) -> Change:
        """Show a root with `xs`. `change` is JavaScript that gets each frame's `value`."""
        self._compile(f"""{HEAD}{kind} {{
            id: main
            property var xs: JSON.parse({json.dumps(json.dumps(xs, default=asdict))})
            property string input
            onInputChanged: {{ const value = JSON.parse(input); {change} }}
            {body}
        }}""")
        return lambda value: self.root.setProperty("input", value)

    def page(self) -> Change:
        slider = "Slider { value: it.health; implicitHeight: 32 }"
        body = f"""spacing: 4; Repeater {{ model: main.xs
            {ROW} property var it: modelData; {NAME} {slider} {TICK} {BUY} }} }}"""
        return self._scene("Column", [], "xs = value", body)

    def resize(self) -> Change:
        body = f"""width: 900; columns: 4; rowSpacing: {e.GAP}; columnSpacing: {e.GAP}
            Repeater {{ model: main.xs.length; Rectangle {{
                property var it: main.xs[index]
                color: "{e.PANEL}"; implicitHeight: parts.implicitHeight + {2 * e.GAP}
                Layout.fillWidth: true; Layout.fillHeight: true; Layout.preferredWidth: 1
                ColumnLayout {{ id: parts; anchors.fill: parent; anchors.margins: {e.GAP}; spacing: 4
                    RowLayout {{ spacing: {e.GAP}; {ICON} {NAME} }}
                    Text {{ text: it.story; wrapMode: Text.WordWrap; {TEXT}
                            Layout.fillWidth: true; Layout.fillHeight: true }}
                    {BUY}
                }} }} }}"""
        return self._scene("GridLayout", self.cards, "width = value", body)

    def _board(self, change: str) -> Change:
        numbers = " ".join(
            f"Text {{ text: it.{name}; {TEXT} }}" for name in ("kills", "gold", "ping")
        )
        roles = "; ".join(
            f"required property {role}"
            for role in (
                "url icon",
                "string name",
                "int kills",
                "int gold",
                "int ping",
                "real health",
            )
        )
        body = f"""spacing: 6; Component.onCompleted: rows.append(xs.map(x => Object.assign({{uid: x.id}}, x)))
            Repeater {{ model: ListModel {{ id: rows }}
                {ROW} id: it; {roles}
                    {ICON} {NAME} {numbers} ProgressBar {{ value: it.health; implicitWidth: 120 }} }} }}"""
        return self._scene("Column", self.players, change, body)

    def scores(self) -> Change:
        return self._board(
            "value.forEach(([kills, gold, ping, health], i) => rows.set(i, {kills, gold, ping, health}))"
        )

    def rank(self) -> Change:
        return self._board("""const now = xs.map((_, i) => rows.get(i).uid)
            value.forEach((uid, to) => { const at = now.indexOf(uid)
                if (at != to) { rows.move(at, to, 1); now.splice(to, 0, now.splice(at, 1)[0]) } })""")

    def _shop(self, change: str) -> Change:
        """The model is a count, so that a new result rebinds the rows and builds none."""
        body = f"""width: 900; height: {s.HEIGHT}; reuseItems: true; cacheBuffer: 0
            property var found: xs.map((_, i) => i)
            model: found.length; ScrollBar.vertical: ScrollBar {{}}
            delegate: {ROW} height: {e.ROW_H}; required property int index
                property var it: main.xs[main.found[index] ?? 0]
                {ICON} {NAME} Text {{ text: it.gold; {TEXT} }} {TICK} {BUY} }}"""
        return self._scene("ListView", self.stock, change, body)

    def search(self) -> Change:
        return self._shop("found = value")

    def fling(self) -> Change:
        return self._shop("contentY = value")

    def chat(self) -> Change:
        log = [{"who": self.words(1, 1), "said": self.words(3, 40)} for _ in range(200)]
        body = f"""width: 500; height: {s.HEIGHT}; reuseItems: true; cacheBuffer: 0
            model: ListModel {{ id: rows }} ScrollBar.vertical: ScrollBar {{}}
            Component.onCompleted: {{ rows.append(xs); positionViewAtEnd() }}
            delegate: Text {{ required property string who; required property string said
                width: 500; wrapMode: Text.WordWrap; color: "{s.INK}"; font.pixelSize: {e.FONT_PX}
                textFormat: Text.StyledText; text: `<font color="gold">${{who}}</font> ${{said}}` }}"""
        change = "rows.append({who: value[0], said: value[1]}); positionViewAtEnd()"
        return self._scene("ListView", log, change, body)

    def floaters(self) -> Change:
        body = f"""Repeater {{ model: ListModel {{ id: rows }}
            Text {{ id: it; required property int amount; required property int px; required property int py
                x: px; text: amount; {TEXT}
                NumberAnimation on y {{ from: it.py; to: it.py - 50; duration: {e.RISE_MS} }}
                NumberAnimation on opacity {{ from: 1; to: 0; duration: {e.RISE_MS} }} }} }}"""
        change = f"""rows.append(value.map(v => ({{amount: v.amount, px: v.x, py: v.y}})))
            if (rows.count > {e.FLOATERS}) rows.remove(0, rows.count - {e.FLOATERS})"""
        return self._scene("Item", [], change, body)
