"""Checks that each mistake's first error is the library's own, and that its output is short.

usage: compile_errors.py COMPILER [FLAG...]

All cases are compiled at once, since each run would parse the library again. A compiler reports a
failed template only once, so no two cases may make the same mistake with the same types.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass

from cases import HERE, ROOT, Case, read_cases, report, source_of

MOST_ERRORS = 2
MOST_LINES = 90
# In these, the compiler rejects the user's own code before the library can look at it.
AFTER_THE_COMPILERS = "second error"

NO_ALGORITHMS = {"range_form", "reply", "set_operation"}
ERROR = re.compile(r"^\S+ (?:fatal )?error: (.*)", re.MULTILINE)
GCC_CONTEXT = re.compile(r"\S+: (In |At global)")


@dataclass
class Diagnostic:
    text: str = ""

    @property
    def message(self) -> str:
        return "".join(ERROR.findall(self.text))

    @property
    def lines(self) -> int:
        return self.text.count("\n")


def compile_text(command: list[str], source: str, *flags: str) -> str:
    done = subprocess.run(
        [*command, *flags, "-w", "-fsyntax-only", "-x", "c++", "-"],
        input=source,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "LC_ALL": "C"},
        check=False,
    )
    return done.stderr


def split(output: str) -> list[Diagnostic]:
    """Each error with its notes. GCC gives the context before an error, and Clang after it."""
    found = [Diagnostic()]
    for line in output.splitlines(keepends=True):
        if re.match(r"(In file included| {10,}) ?from ", line):
            continue  # a compiler prints these only for a header's first error
        if found[-1].message and (ERROR.match(line) or GCC_CONTEXT.match(line)):
            found.append(Diagnostic())
        found[-1].text += line
    return [each for each in found if each.message]


def by_case(cases: list[Case], diagnostics: list[Diagnostic]) -> list[list[Diagnostic]]:
    errors: list[list[Diagnostic]] = [[] for _ in cases]
    number = 0
    for each in diagnostics:
        if named := re.search(r"case_(\d+)\.cpp", each.text):
            number = int(named[1])
        else:
            # Clang forgets the call by the time that it compiles some function bodies.
            waiting = (i for i, case in enumerate(cases) if case.message and not errors[i])
            number = next((i for i in waiting if cases[i].is_told_by(each.message)), number)
        errors[number].append(each)
    return errors


def fault_of(case: Case, errors: list[Diagnostic]) -> str | None:
    if not case.message:
        return "valid code was rejected" if errors else None
    own = int(case.note == AFTER_THE_COMPILERS)
    if len(errors) <= own or not case.is_told_by(errors[own].message):
        return f"error {own + 1} should say: {case.message}"
    lines = sum(each.lines for each in errors)
    if len(errors) > MOST_ERRORS or lines > MOST_LINES:
        return f"{len(errors)} errors in {lines} lines are too many"
    return None


def every_algorithm() -> list[Case]:
    """A list of a new type for each, which must be named as the mistake."""
    headers = sorted((ROOT / "include/upsweep/algorithm").glob("*.hpp"))
    names = [header.stem for header in headers if header.stem not in NO_ALGORITHMS]
    return [
        Case(
            name, f"us::{name}(std::list<std::integral_constant<int, {i}>>::iterator());\n", "list"
        )
        for i, name in enumerate(names)
        if name not in {"copy", "copy_async", "copy_n"}  # these take lists
    ]


def old_standard_faults(command: list[str]) -> list[str]:
    case = Case("C++17", "#include <upsweep/upsweep.hpp>\n", "upsweep needs C++20")
    fault = fault_of(case, split(compile_text(command, case.code, "-std=c++17")))
    return [f"{case.name}: {fault}"] if fault else []


def main() -> None:
    command = sys.argv[1:]
    cases = [case for case in read_cases() if not case.at_run_time] + every_algorithm()
    cases.append(Case("valid.hpp", f'}}\n#include "{HERE / "valid.hpp"}"\nvoid end() {{\n', ""))
    is_clang = "clang" in subprocess.check_output([command[0], "--version"], text=True)
    no_limit = "-ferror-limit=0" if is_clang else "-fmax-errors=0"
    output = compile_text(command, source_of(cases), "-std=c++20", no_limit)

    faults = old_standard_faults(command)
    for case, errors in zip(cases, by_case(cases, split(output)), strict=True):
        if fault := fault_of(case, errors):
            faults.append(f"{case.name}: {fault}\n{case.code}" + "".join(e.text for e in errors))
    report(faults, len(cases) + 1)


if __name__ == "__main__":
    main()
