"""State, a safe expression language, and the tracking that keeps widgets in step with both."""

from grove_ui.bindings.binding import Binding
from grove_ui.bindings.expressions import Expression, compile_expression, compile_value, unescape
from grove_ui.bindings.handlers import Assignable, Handler, compile_handler, compile_target
from grove_ui.bindings.loops import Loop, compile_loop
from grove_ui.bindings.marked import Marked
from grove_ui.bindings.reactor import Reactor
from grove_ui.bindings.reader import DEEP, IDENTITY, ITEMS, LENGTH, TRUTH, Depth
from grove_ui.bindings.scope import Scope, StateScope
from grove_ui.bindings.state import StateDict, plain
from grove_ui.bindings.translation import Translator
from grove_ui.bindings.values import ExpressionError, RefusalError, readonly

__all__ = [
    "DEEP",
    "IDENTITY",
    "ITEMS",
    "LENGTH",
    "TRUTH",
    "Assignable",
    "Binding",
    "Depth",
    "Expression",
    "ExpressionError",
    "Handler",
    "Loop",
    "Marked",
    "Reactor",
    "RefusalError",
    "Scope",
    "StateDict",
    "StateScope",
    "Translator",
    "compile_expression",
    "compile_handler",
    "compile_loop",
    "compile_target",
    "compile_value",
    "plain",
    "readonly",
    "unescape",
]
