"""Writes the manual's samples and signatures as C++ sources, into the folder that it is given.

Each page gets PAGE.cpp. A whole program goes to programs/, or to mpi/ if it needs ranks.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from listings import parse_signature, signature_lines
from pages import Line, Page, read_manual
from samples import Sample, samples_of, with_checks


def located(page: Page, number: int, text: str) -> str:
    return f"#line {number} {json.dumps(str(page.path), ensure_ascii=False)}\n{text}\n"


def checked(page: Page, lines: list[Line]) -> str:
    text, following = "", 0
    for line in lines:
        code = with_checks(line.text)
        # A directive on each line would fall among a macro's arguments.
        text += f"{code}\n" if line.number == following else located(page, line.number, code)
        following = line.number + 1
    return text


def test_of(page: Page, sample: Sample) -> str:
    opening = f"TEST({page.name}, line_{sample.start}) {{ using namespace us::placeholders;"
    return (
        checked(page, sample.file_scope)
        + located(page, sample.start, opening)
        + checked(page, sample.body)
        + "}\n"
    )


def signature_checks(page: Page) -> str:
    statements = [
        located(page, line.number, statement)
        for line in signature_lines(page)
        if (signature := parse_signature(line.text))
        for statement in signature.statements()
    ]
    if not statements:
        return ""
    # Nothing calls the function, so it costs no code generation.
    opening = f"namespace doc::signatures {{ inline void of_{page.name}() {{\n"
    return '#include "signatures.hpp"\n' + opening + "".join(statements) + "} }\n"


def sources_of(page: Page) -> Iterator[tuple[str, str]]:
    tests = signature_checks(page)
    for sample in samples_of(page):
        if sample.is_program:
            folder = "mpi" if "<upsweep/mpi.hpp>" in sample.code else "programs"
            text = checked(page, sample.file_scope) + '#include "results.hpp"\n'
            yield f"{folder}/{page.name}_{sample.start}.cpp", text + checked(page, sample.body)
        else:
            tests += test_of(page, sample)
    if tests:
        yield f"{page.name}.cpp", '#include "preamble.hpp"\n' + tests


def write_sources(folder: Path) -> None:
    wanted = {folder / name: text for page in read_manual() for name, text in sources_of(page)}
    for stale in set(folder.rglob("*.cpp")) - set(wanted):
        stale.unlink()
    for path, text in wanted.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        # A file that keeps its time is not compiled again.
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write_sources(Path(sys.argv[1]))
