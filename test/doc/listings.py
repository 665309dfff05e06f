"""Reads signatures such as `reduce(first, last [, init [, op]]) -> T`, and lists their calls."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pages import Line, Page


@dataclass(frozen=True)
class Signature:
    name: str
    parameters: str
    result: str
    waits: bool

    def statements(self) -> Iterator[str]:
        """C++ that compiles only if the headers agree."""
        for arguments in choices(self.parameters):
            call = f"us::{self.name}({arguments})"
            # A call that is evaluated also checks what the arguments are used for.
            yield f"static_cast<void>({call});"
            for form in sorted({arguments, with_ranges(arguments)}):
                yield self._returns(self.result, form)
                yield self._returns(self.result, f"{form}, queue")
            if self.waits:
                targets = "&a, &b" if self.name in TWO_RESULTS else "&a"
                yield self._returns("void", f"{arguments}, us::into({targets})")

    def _returns(self, result: str, arguments: str) -> str:
        return f"static_assert(std::is_same_v<decltype(us::{self.name}({arguments})), {result}>);"


TWO_RESULTS = {"equal_range", "mean_and_variance", "minmax_element"}


def parse_signature(text: str) -> Signature | None:
    parts = re.fullmatch(r"([\w:]+)\((.*)\)(?: +-> (.+?))?( +// waits)?", text.strip())
    return Signature(parts[1], parts[2], parts[3] or "void", bool(parts[4])) if parts else None


def signature_lines(page: Page) -> list[Line]:
    """One for each signature. An indented line continues the one before it."""
    joined: list[Line] = []
    for block in page.blocks_of("cpp signatures"):
        for line in block.lines:
            if line.text.startswith(" ") and joined:
                joined[-1] = Line(joined[-1].number, f"{joined[-1].text} {line.text.strip()}")
            elif line.text:
                joined.append(line)
    return joined


def choices(parameters: str) -> list[str]:
    """Every list of arguments that the brackets allow."""
    start = parameters.find("[")
    if start < 0:
        return [" ".join(parameters.split()).replace(" ,", ",")]
    depth = 0
    for end in range(start, len(parameters)):
        depth += {"[": 1, "]": -1}.get(parameters[end], 0)
        if depth == 0:
            break
    before, inside, after = parameters[:start], parameters[start + 1 : end], parameters[end + 1 :]
    return choices(before + after) + choices(before + inside + after)


def with_ranges(arguments: str) -> str:
    arguments = re.sub(r"^(first, last|map, map_last)\b", "range", arguments)
    return re.sub(r"^first, middle, last\b", "range, middle", arguments)
