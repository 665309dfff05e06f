"""Reads mistakes from Markdown: a `cpp wrong` block, and its message in a `text` block."""

import re
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PAGES = (ROOT / "doc/mistakes.md", HERE / "more_mistakes.md")

CASE = re.compile(
    r"(?:<!-- (?P<note>[^\n]*) -->\n)?```cpp wrong\n(?P<code>.*?)```\n"
    r"\s*```text\n(?P<message>.*?)```",
    re.DOTALL,
)


@dataclass(frozen=True)
class Case:
    name: str
    code: str
    message: str
    at_run_time: bool = False
    note: str = ""

    def is_told_by(self, text: str) -> bool:
        """An ellipsis in the message stands for any text."""
        parts = " ".join(self.message.split()).split("…")
        plain = " ".join(text.replace('\\"', '"').split())
        return re.search(".*".join(re.escape(part.strip()) for part in parts), plain) is not None


def read_cases() -> list[Case]:
    cases = []
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        found = list(CASE.finditer(text))
        if len(found) != text.count("```cpp wrong"):
            raise SystemExit(f"{page}: each wrong sample needs its message in a text block")
        for match in found:
            before = text[: match.start("code")]
            line = before.count("\n")
            at_run_time = "\n## At run time" in before
            name = f"{page.name}:{line}"
            cases.append(
                Case(name, match["code"], match["message"], at_run_time, match["note"] or "")
            )
    return cases


def source_of(cases: list[Case]) -> str:
    """Each case is a function, in a file of its own as far as the compiler's messages go."""
    functions = (
        f'#line 1 "case_{number}.cpp"\nvoid case_{number}() {{\n{case.code}}}\n'
        for number, case in enumerate(cases)
    )
    return f'#include "{HERE / "prelude.hpp"}"\n' + "".join(functions)


def report(faults: list[str], count: int) -> None:
    print(*faults, f"{count} cases, {len(faults)} failed", sep="\n")
    raise SystemExit(1 if faults or count == 0 else 0)
