"""How long `grove-ui lsp` takes to answer on a long file that is half typed.

    python benchmarks/language_server.py [--lines 2000] [--format json]

It plays an editor over the server's pipes. Before each request it changes the text, so the time,
from sending the change to reading the answer, includes parsing and compiling the file again.
That of diagnostics also includes the server's wait for a rest in the typing.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

HEAD = """\
state:
  score: 0
  player: {name: Ada, level: 3}
  items: [{name: Rope, count: 1}]
styles:
  .card: {padding: 8, background: $surface}
root:
  type: panel
  children:
"""
CARD = """\
    - type: panel
      id: card{n}
      class: card
      gap: {n}
      border: 1px solid rgb({n} 90 120)
      children:
        - type: text
          text: Level ${{player.level + {n}}}
          color: $text_muted
        - {{type: slider, bind: score, max: {n}}}
        - type: button
          for: item in items
          text: Use ${{item.name}} {n}
          icon: heart
          width: {n}
          on_click: score += {n}
"""
# The request, and what is being typed in YAML and in JSON.
CASES = {
    "complete a key": ("completion", "marg", '"marg'),
    "complete a token": ("completion", "background: $acc", '"background": "$acc'),
    "complete a field": ("completion", 'tooltip: "${item.', '"tooltip": "${item.'),
    "hover": ("hover", "padding", '"padding'),
    "definition": ("definition", 'tooltip: "${score}', '"tooltip": "${score}'),
    "swatches": ("documentColor", "marg", '"marg'),
    "outline": ("documentSymbol", "marg", '"marg'),
    "diagnostics": (None, "marg", '"marg'),
}


class Editor:
    def __init__(self, folder):
        command = [sys.executable, "-P", "-m", "grove_ui", "lsp"]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.ask("initialize", rootUri=folder.as_uri(), capabilities={})
        self.send(method="initialized", params={})

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self, key):
        """The next message that has a key."""
        while True:
            headers = dict(line.split(b": ") for line in iter(self.server.stdout.readline, b"\r\n"))
            message = json.loads(self.server.stdout.read(int(headers[b"Content-Length"])))
            assert "error" not in message, message
            if key in message:
                return message[key]

    def ask(self, method, **params):
        self.send(id=1, method=method, params=params or None)
        return self.receive("result")


def layout(lines, is_json):
    """Its lines, and the index of one among a button's keys, halfway down."""
    per_card = 29 if is_json else CARD.count("\n")
    text = HEAD + "".join(CARD.format(n=n + 1) for n in range(lines // per_card))
    found = (json.dumps(yaml.safe_load(text), indent=2) if is_json else text).splitlines()
    return found, next(n for n in range(len(found) // 2, len(found)) if "icon" in found[n])


def measure(editor, uri, lines, at, request, typed, repeats):
    indent = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
    for version in range(repeats):
        text = "\n".join([*lines[:at], indent + typed, *lines[at:]]) + "\n" * version
        change = {
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"text": text}],
        }
        position = {"line": at, "character": len(indent + typed.rstrip("}"))}
        start = time.perf_counter()
        editor.send(method="textDocument/didChange", params=change)
        if request:
            assert editor.ask(
                f"textDocument/{request}", textDocument={"uri": uri}, position=position
            )
            yield time.perf_counter() - start
        assert editor.receive("params")["diagnostics"]
        if not request:
            yield time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=2000)
    parser.add_argument("--format", choices=["yaml", "json"], default="yaml")
    parser.add_argument("--repeats", type=int, default=20)
    args = parser.parse_args()
    is_json = args.format == "json"
    lines, at = layout(args.lines, is_json)
    with tempfile.TemporaryDirectory() as folder:
        editor, uri = Editor(Path(folder)), Path(folder, f"screen.{args.format}").as_uri()
        opened = {"uri": uri, "languageId": args.format, "version": 0, "text": "\n".join(lines)}
        editor.send(method="textDocument/didOpen", params={"textDocument": opened})
        editor.ask("textDocument/documentColor", textDocument={"uri": uri})
        print(f"{len(lines)} lines; milliseconds at best, in the median and at worst")
        for name, (request, *typed) in CASES.items():
            times = list(measure(editor, uri, lines, at, request, typed[is_json], args.repeats))
            figures = (1000 * pick(times) for pick in (min, statistics.median, max))
            print(f"{name:18}", *(f"{each:6.1f}" for each in figures))
        editor.ask("shutdown")
        editor.send(method="exit")
        editor.server.wait()


if __name__ == "__main__":
    main()
