"""Reads the manual's pages: their fenced blocks, headings and links."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Line:
    number: int
    text: str


@dataclass(frozen=True)
class Block:
    fence: Line
    lines: list[Line]

    @property
    def kind(self) -> str:
        return self.fence.text.strip().lstrip("`~").strip()


@dataclass(frozen=True)
class Page:
    path: Path
    prose: list[Line]
    blocks: list[Block]

    @property
    def name(self) -> str:
        """An identifier: `algorithms_scans` for doc/algorithms/scans.md."""
        stem = self.path.relative_to(ROOT).with_suffix("").as_posix().removeprefix("doc/")
        return re.sub(r"\W", "_", stem)

    def blocks_of(self, *kinds: str) -> list[Block]:
        return [block for block in self.blocks if block.kind in kinds]

    def anchors(self) -> set[str]:
        """The names that GitHub gives the headings."""
        found: set[str] = set()
        for line in self.prose:
            if heading := re.match(r"#+ (.*)", line.text):
                words = re.sub(r"\]\([^)]*\)", "", heading[1]).strip().lower()
                anchor = first = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
                repeats = 0
                while anchor in found:
                    repeats += 1
                    anchor = f"{first}-{repeats}"
                found.add(anchor)
        return found

    def links(self) -> list[Line]:
        """The targets of the links that stay inside the project."""
        return [
            Line(line.number, target)
            for line in self.prose
            for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]*`", "", line.text))
            if "://" not in target
        ]


def parse_page(path: Path, text: str) -> Page:
    page = Page(path, [], [])
    is_in_block = False
    for number, words in enumerate(text.splitlines(), 1):
        line = Line(number, words)
        if words.lstrip().startswith(("```", "~~~")):
            is_in_block = not is_in_block
            if is_in_block:
                page.blocks.append(Block(line, []))
        else:
            (page.blocks[-1].lines if is_in_block else page.prose).append(line)
    return page


def read_page(path: Path) -> Page:
    return parse_page(path, path.read_text(encoding="utf-8"))


def read_manual() -> list[Page]:
    return [read_page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("doc/**/*.md"))]]
