"""A rule that finds nothing would pass every page, so each is shown a page that breaks it."""

import unittest

from check_pages import missing_from_index, missing_signatures, problems_in, public_functions
from listings import choices
from pages import ROOT, parse_page
from samples import with_checks


def problems(text: str) -> list[str]:
    return [each.text for each in problems_in(parse_page(ROOT / "doc/new.md", text))]


class Rules(unittest.TestCase):
    def test_a_sound_page_passes(self) -> None:
        text = "# A `b`\n[x](#a-b) [y](algorithms.md#rules)\n```cpp\nint x = 1;  // x = 1\n```"
        self.assertEqual(problems(text), [])

    def test_each_fault_is_found(self) -> None:
        for text, message in [
            ("[x](absent.md)", "there is no absent.md"),
            ("[x](algorithms.md#absent)", "no heading"),
            ("```c++\nint x;\n```", "no test runs"),
            ("```\nint x;\n```", "no test runs"),
            ("```cpp wrong\nint x;\n```", "no test runs"),
            ("Text\n\n    int x;", "indented"),
            ("```cpp\nint x = 1;\n```", "states no result"),
            ("```cpp\nf();  // x = 1\ng();  // gives 2\n```", "nothing checks 'gives 2'"),
            ("```cpp signatures\nint x;\n```", "not a signature"),
            ("```cpp signatures\nsort(first, last)\n```", "calls sort"),
        ]:
            with self.subTest(text):
                (found,) = problems(text)
                self.assertIn(message, found)

    def test_another_namespace_is_no_example(self) -> None:
        text = "```cpp signatures\nsort(x)\n```\n```cpp\nnd::sort(x);  // x = 1\n```"
        self.assertEqual(problems(text), ["no sample on this page calls sort"])

    def test_every_header_that_has_a_range_form_is_read(self) -> None:
        for header in ROOT.glob("include/upsweep/algorithm/*.hpp"):
            if f"RANGE_FORM({header.stem})" in header.read_text(encoding="utf-8"):
                self.assertIn(header.stem, public_functions(header))
        self.assertIn("nd::argmin", " ".join(missing_signatures([])))

    def test_the_index_must_list_each_signature(self) -> None:
        page = parse_page(ROOT / "doc/new.md", "```cpp signatures\nsort(x)\nfill(x)\n```")
        (found,) = missing_from_index([page], "| [New](new.md) | `sort` |\n| [A](a.md) | `fill` |")
        self.assertIn("lacks fill", found)

    def test_brackets_give_every_choice(self) -> None:
        self.assertEqual(
            choices("a, [b,] c [, d [, e]]"),
            ["a, c", "a, c, d", "a, c, d, e", "a, b, c", "a, b, c, d", "a, b, c, d, e"],
        )

    def test_slashes_in_a_string_are_no_comment(self) -> None:
        self.assertEqual(with_checks('f("//");  // x = 1'), 'f("//");  DOC_EQUAL((x), "1");')
