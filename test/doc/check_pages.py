"""Checks the links, that no C++ escapes the tests, and that the reference is whole."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from listings import parse_signature, signature_lines
from pages import ROOT, Line, Page, read_manual, read_page
from samples import check_of, claims_in, samples_of

FENCES = {"cpp", "cpp continued", "cpp signatures", "sh", "cmake", "json", "text"}
DECLARATION = re.compile(r"(?!template|using)\w[^=(]*?\b(?!requires)([a-z]\w*)\(")
INDEX = ROOT / "doc/algorithms.md"
PAGE_OF_MISTAKES = ROOT / "doc/mistakes.md"


def broken_links(page: Page) -> Iterator[Line]:
    for link in page.links():
        file, _, anchor = link.text.partition("#")
        target = page.path.parent / file
        if not target.exists():
            yield Line(link.number, f"there is no {file}")
        elif anchor and anchor not in (read_page(target) if file else page).anchors():
            yield Line(link.number, f"there is no heading for {link.text}")


def untested_blocks(page: Page) -> Iterator[Line]:
    allowed = FENCES | ({"cpp wrong"} if page.path == PAGE_OF_MISTAKES else set())
    for block in page.blocks:
        if block.kind not in allowed:
            yield Line(block.fence.number, f"no test runs a block marked '{block.kind}'")
    for before, line in zip(page.prose, page.prose[1:], strict=False):
        if not before.text and line.text.startswith(("    ", "\t")):
            yield Line(line.number, "no test runs an indented block; put it in a fence")
    for line in signature_lines(page):
        if not parse_signature(line.text):
            yield Line(line.number, "this is not a signature")


def unchecked_results(page: Page) -> Iterator[Line]:
    for sample in samples_of(page):
        claims = [Line(line.number, c) for line in sample.lines for c in claims_in(line.text)]
        if not any(check_of(claim.text) for claim in claims):
            yield Line(sample.start, "this sample states no result")
        for claim in claims:
            if re.search(r"(?<!\w)\d", claim.text) and not check_of(claim.text):
                yield Line(claim.number, f"nothing checks '{claim.text}'; write `name = value`")


def signed_names(page: Page) -> Iterator[Line]:
    for line in signature_lines(page):
        if signature := parse_signature(line.text):
            yield Line(line.number, signature.name)


def missing_examples(page: Page) -> Iterator[Line]:
    code = "\n".join(sample.code for sample in samples_of(page))
    for name in signed_names(page):
        if not re.search(rf"(?<![\w:])(us::)?{name.text}\(", code):
            yield Line(name.number, f"no sample on this page calls {name.text}")


def public_functions(header: Path) -> Iterator[str]:
    """Relies on clang-format: declarations start in the first column, and namespaces are named."""
    scopes: list[str] = []
    for text in header.read_text(encoding="utf-8").splitlines():
        if opened := re.match(r"namespace ([\w:]+) \{", text):
            scopes.append(opened[1])
        elif text.startswith("}  // namespace"):
            scopes.pop()
        elif (declared := DECLARATION.match(text)) and scopes:
            name = "::".join([*scopes, declared[1]]).removeprefix("upsweep::")
            if "detail::" not in name:
                yield name


def problems_in(page: Page) -> list[Line]:
    rules = broken_links, untested_blocks, unchecked_results, missing_examples
    return [problem for rule in rules for problem in rule(page)]


def missing_signatures(manual: list[Page]) -> Iterator[str]:
    signed = {name.text for page in manual for name in signed_names(page)}
    for header in sorted(ROOT.glob("include/upsweep/algorithm/**/*.hpp")):
        for name in sorted(set(public_functions(header)) - signed):
            yield f"{header.relative_to(ROOT)}: the manual has no signature of {name}"


def missing_from_index(manual: list[Page], index: str) -> Iterator[str]:
    for page in manual:
        link = page.path.relative_to(ROOT).as_posix().removeprefix("doc/")
        rows = [row for row in index.splitlines() if row.startswith("| [") and f"({link}" in row]
        for name in sorted({each.text for each in signed_names(page)}):
            if f"`{name}`" not in "".join(rows):
                yield f"{INDEX.relative_to(ROOT)}: the row for {link} lacks {name}"


def main() -> int:
    manual = read_manual()
    problems = [
        f"{page.path.relative_to(ROOT)}:{problem.number}: {problem.text}"
        for page in manual
        for problem in problems_in(page)
    ]
    problems += missing_signatures(manual)
    problems += missing_from_index(manual, INDEX.read_text(encoding="utf-8"))
    print(*problems, f"{len(manual)} pages, {len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
