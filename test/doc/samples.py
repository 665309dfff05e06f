"""Finds a page's samples, and turns the results that their comments state into checks."""

import json
import re
from dataclasses import dataclass, field

from pages import Line, Page

FUNCTION_MARK = "// In a function:"


@dataclass
class Sample:
    start: int
    file_scope: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return self.file_scope + self.body

    @property
    def code(self) -> str:
        return "\n".join(split_comment(line.text)[0] for line in self.lines)

    @property
    def is_program(self) -> bool:
        return "int main(" in self.code


def samples_of(page: Page) -> list[Sample]:
    samples: list[Sample] = []
    for block in page.blocks_of("cpp", "cpp continued"):
        if block.kind == "cpp" or not samples:
            samples.append(Sample(block.fence.number))
        mark = next((line.number for line in block.lines if line.text == FUNCTION_MARK), 0)
        for line in block.lines:
            is_outside = line.number < mark or line.text.startswith("#include")
            (samples[-1].file_scope if is_outside else samples[-1].body).append(line)
    return samples


def split_comment(text: str) -> tuple[str, str]:
    parts = re.fullmatch(r"""((?:"(?:\\.|[^"\\])*"|[^"])*?)//(.*)""", text)
    return (parts[1], parts[2].strip()) if parts else (text, "")


def claims_in(text: str) -> list[str]:
    return [claim.strip() for claim in split_comment(text)[1].split(";")]


def check_of(claim: str) -> str | None:
    """The statement that asserts a claim. None if it is a mere remark."""
    if claim.startswith("prints "):
        return f"DOC_EQUAL(doc::take_output(), {json.dumps(claim.removeprefix('prints '))});"
    if claim.startswith("throws "):
        return f"DOC_FAIL({json.dumps('it did not throw')}); }} catch (const {claim[7:]}&) {{}}"
    if stated := re.fullmatch(r"(.+) ([=≈]) (.+)", claim):
        macro = "DOC_EQUAL" if stated[2] == "=" else "DOC_NEAR"
        return f"{macro}(({stated[1]}), {json.dumps(stated[3])});"
    return None


def with_checks(text: str) -> str:
    """The line with checks in place of its comment. It stays one line, to keep its number."""
    claims = claims_in(text)
    opening = "try { " if any(claim.startswith("throws ") for claim in claims) else ""
    return opening + split_comment(text)[0] + " ".join(filter(None, map(check_of, claims)))
