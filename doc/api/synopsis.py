"""Doxygen's input filter: prints the public declarations of all headers, grouped and described.

Doxygen would otherwise miss what macros and internal base classes declare, and show the internals.
It prints nothing, and so fails the build, if a public name has no description.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from declarations import Declaration, parse
from groups import definitions, group_of
from macros import REDUCTIONS, expand
from signatures import is_shown, name_of, split_arguments, tidy

LIBRARY = Path(__file__).resolve().parents[2] / "include/upsweep"
PUBLIC_MACROS = ("UPSWEEP_ADAPT_STRUCT", "UPSWEEP_FUNCTION", "UPSWEEP_CLOSURE")


def walk(scope: list[Declaration], space: str = "") -> Iterator[tuple[str, Declaration]]:
    """Each declaration outside a class, with its namespace."""
    for each in scope:
        if each.kind == "namespace":
            yield from walk(each.members, f"{space}::{each.name}".removeprefix("::"))
        else:
            yield space, each


class Synopsis:
    def __init__(self) -> None:
        paths = sorted(path for path in LIBRARY.rglob("*.hpp") if path.parent.name != "kernel")
        self.sources = {
            path.relative_to(LIBRARY).as_posix(): path.read_text(encoding="utf-8") for path in paths
        }
        self.headers = {name: list(walk(parse(text))) for name, text in self.sources.items()}
        self.internals = {
            name_of(each): each
            for declared in self.headers.values()
            for space, each in declared
            if "detail" in space and (each.kind or " concept " in " ".join(each.text.split()))
        }
        self.undescribed: list[str] = []
        self.names: set[str] = set()

    def inherited(self, derived: Declaration) -> list[Declaration]:
        """The members of an internal base class, as the derived class's own."""
        own = {name_of(member) for member in derived.members}
        if derived.bases == "public future<void>":  # which Doxygen takes for a cycle
            base = next(each for _, each in self.headers["core/future.hpp"] if each.members)
            return [each for each in base.members if name_of(each) not in own]
        found = re.match(r"public detail::(\w+)<(.*)>", derived.bases, re.DOTALL)
        if not found:
            return []
        base = self.internals[found[1]]
        parameters = [each.split(" = ") for each in split_arguments(base.prefix.strip()[10:-1])]
        given = split_arguments(found[2])
        values = {base.name: name_of(derived)}
        for index, (declared, *default) in enumerate(parameters):
            value = given[index] if index < len(given) else values[default[0]]
            values[declared.split()[-1]] = (
                name_of(derived) if value.startswith(derived.name) else value
            )

        def substituted(member: Declaration) -> Declaration:
            text = re.sub(r"\w+", lambda word: values.get(word[0], word[0]), member.text)
            return replace(member, text=text)

        takes_constructors = any(
            member.text.startswith("using handle") for member in derived.members
        )
        return [
            substituted(member)
            for member in base.members
            if (takes_constructors if name_of(member) == base.name else name_of(member) not in own)
            and not name_of(member).startswith("~")
        ]

    def code_of(self, declaration: Declaration) -> str:
        if not declaration.kind:
            return tidy(declaration.text) + ";"
        members = [*declaration.members, *self.inherited(declaration)]
        body = "".join(
            f"{comment_of(each.comment)}{self.code_of(each)}\n"
            for member in members
            for each in expand(member)
            if is_shown(each)
        )
        is_internal = re.search(r"detail::|operand_base|future<void>", declaration.bases)
        bases = f" : {declaration.bases}" if declaration.bases and not is_internal else ""
        name = name_of(declaration) if "zip" in declaration.name else declaration.name
        head = tidy(f"{declaration.prefix} {declaration.kind} {name}{bases}")
        return f"{head} {{\npublic:\n{body}}};"

    def description(self, header: str, space: str, each: Declaration, seen: set[str]) -> list[str]:
        """A header's first comment describes what it is named after."""
        name = name_of(each)
        summary = " ".join(self.sources[header].partition("#pragma")[0].replace("//", "").split())
        if name in seen:
            return each.comment or ["The same, with these arguments."]
        if name == Path(header).stem.removeprefix("nd_") and not header.startswith("functional/"):
            return [summary, "", *each.comment]
        if each.comment:
            return each.comment
        if name in REDUCTIONS and header.startswith("container/"):
            return [REDUCTIONS[name] + (", not yet run." if space.endswith("lazy") else ".")]
        if name == f"make_{Path(header).stem}":
            return [f"Makes the `{Path(header).stem}` of its arguments."]
        self.undescribed.append(f"{header}: {name} needs a /// comment")
        return []

    def entries(self, header: str) -> Iterator[str]:
        seen: dict[str, set[str]] = {}
        for space, declared in self.headers[header]:
            if macro := re.match(r"#define (\w+)\([^)]*\)", declared.text):
                if macro[1] in PUBLIC_MACROS:
                    yield (
                        comment_of([f"\\ingroup {group_of(header)}", *declared.comment]) + macro[0]
                    )
                continue
            if not space.startswith("upsweep") or "detail" in space:
                continue
            for each in filter(is_shown, expand(declared)):
                lines = self.description(header, space, each, seen.setdefault(space, set()))
                place = [] if name_of(each) in seen[space] else ["", f"In `<upsweep/{header}>`."]
                seen[space].add(name_of(each))
                comment = comment_of([*lines, *place, f"\\ingroup {group_of(header)}"])
                # Argument-dependent look-up or a `using` brings these to the user.
                shown_space = space.removesuffix("::lambda")
                self.names.add(f"{shown_space}::{name_of(each)}")
                yield f"namespace {shown_space} {{\n{comment}{self.code_of(each)}\n}}"

    def index(self) -> str:
        """A name that Doxygen failed to read becomes a broken link here, which is an error."""
        names = sorted(name for name in self.names if "::operator" not in name)
        links = (f'\\ref {name} "{name.removeprefix("upsweep::")}" &middot;' for name in names)
        return comment_of(["\\page names All names", *links])

    def glossary(self, text: str) -> str:
        """The internal concepts that constrain public templates."""
        heads = " ".join(re.findall(r"^template <.*", text, re.MULTILINE))
        rows = [
            f"| `{name}` | {meaning_of(each)} |"
            for name, each in sorted(self.internals.items())
            if not each.kind and re.search(rf"[<,] ?{name}\b", heads)
        ]
        intro = "Signatures also use these constraints, whose names are not public."
        table = ["| Constraint | Meaning |", "|---|---|", *rows]
        return comment_of(["\\addtogroup concepts", "\\details " + intro, "", *table])


def meaning_of(concept: Declaration) -> str:
    condition = tidy(concept.text).partition(" = ")[2].replace("||", "or").replace("std::", "")
    return " ".join(concept.comment) or f"`{condition}`"


def comment_of(lines: list[str]) -> str:
    return "".join(f"/// {line}\n" for line in lines) if any(lines) else ""


def main() -> None:
    synopsis = Synopsis()
    text = "\n".join(entry for header in synopsis.headers for entry in synopsis.entries(header))
    if synopsis.undescribed:
        raise SystemExit("\n".join(synopsis.undescribed))
    print(definitions(), synopsis.glossary(text), synopsis.index(), text, sep="\n\n")


if __name__ == "__main__":
    main()
