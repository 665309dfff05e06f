"""The reference's categories. Those of the algorithms are the manual's pages."""

import re
from pathlib import Path

PAGES = sorted((Path(__file__).resolve().parents[1] / "algorithms").glob("*.md"))

# A header belongs to the first group whose pattern matches its path.
GROUPS = {
    "algorithms": ("Algorithms", None),
    "containers": ("Containers", r"container/(?!array_reductions|slice)"),
    "arrays": ("Array expressions and their reductions", r"container/"),
    "views": ("Views, and algorithms along an axis", r"algorithm/nd/|iterator/nd_"),
    "concepts": ("Concepts", r"iterator/concepts"),
    "iterators": ("Iterators", r"iterator/"),
    "operators": ("Operators of expressions", r"functional/operators"),
    "math": ("Built-in functions", r"functional/(math|complex)"),
    "functions": ("Device functions", r"functional/"),
    "types": ("Element types", r"types/"),
    "random": ("Random numbers", r"random/|algorithm/shuffle"),
    "streaming": ("Host ranges", r"stream/"),
    "ranks": ("Across MPI ranks", r"mpi/"),
    "errors": ("Errors", r"core/error"),
    "tunings": ("Tuning", r"tuning/"),
    "runtime": ("Devices, queues and programs", r"core/|runtime/|khronos"),
}
TEXTS = {page.stem: page.read_text(encoding="utf-8") for page in PAGES}


def definitions() -> str:
    lines = [f"/** \\defgroup {name} {title} */" for name, (title, _) in GROUPS.items()]
    for name, text in TEXTS.items():
        title = text.partition("\n")[0].removeprefix("# ")
        lines.append(f"/** \\defgroup {name} {title}\n \\ingroup algorithms */")
    return "\n".join(lines)


def group_of(header: str) -> str:
    for name, (_, pattern) in GROUPS.items():
        if pattern and re.match(pattern, header):
            return name
    for name, text in TEXTS.items():
        if re.search(rf"^{Path(header).stem}\(", text, re.MULTILINE):
            return name
    raise SystemExit(f"{header} is in no group of {__file__}, and on no page in doc/algorithms/")
