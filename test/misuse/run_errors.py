"""Checks that each mistake at run time throws a short message that says what the page does.

usage: run_errors.py COMPILER [FLAG...] LIBRARY
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from cases import Case, read_cases, report, source_of

MOST_LINES = 12
WITHOUT_DRIVERS = "without drivers"

MAIN = """
int main(int, char** arguments) try {
  void (*const cases[])() = {%s};
  cases[std::stoi(arguments[1])]();
} catch (const us::error& thrown) {
  std::cout << thrown.what();
}
"""


def fault_of(case: Case, command: list[str], no_drivers: Path) -> str | None:
    settings = {**os.environ, "UPSWEEP_CACHE_DIR": "off"}
    if case.note == WITHOUT_DRIVERS:
        settings["OCL_ICD_VENDORS"] = str(no_drivers)
        settings.pop("OCL_ICD_FILENAMES", None)
        settings.pop("UPSWEEP_DEVICE", None)
    told = subprocess.check_output(command, env=settings, encoding="utf-8")
    if not case.is_told_by(told):
        return f"{case.name}: should say:\n{case.message}but says:\n{told}"
    if len(told.splitlines()) > MOST_LINES:
        return f"{case.name}: says too much:\n{told}"
    return None


def main() -> None:
    cases = [case for case in read_cases() if case.at_run_time]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source, program, no_drivers = folder / "cases.cpp", folder / "cases", folder / "vendors"
        no_drivers.mkdir()
        table = ", ".join(f"case_{number}" for number in range(len(cases)))
        source.write_text(source_of(cases) + MAIN % table, encoding="utf-8")
        subprocess.check_call([sys.argv[1], "-std=c++20", source, "-o", program, *sys.argv[2:]])
        faults = [
            fault_of(case, [str(program), str(i)], no_drivers) for i, case in enumerate(cases)
        ]
    report([fault for fault in faults if fault], len(cases))


if __name__ == "__main__":
    main()
