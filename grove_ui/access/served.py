"""What screen readers need of a host, which lies above this part."""

from typing import Any, Protocol


class ServedHost(Protocol):
    @property
    def ui(self) -> Any: ...

    @property
    def viewport(self) -> tuple[int, int, int, int]: ...

    @property
    def window_pixels(self) -> tuple[int, int]: ...
