"""Cuts a header into its declarations. It relies on the layout that clang-format gives them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

TOKEN = re.compile(
    r"""R"(\w*)\(.*?\)\1"     # raw string
      | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])'
      | //[^\n]* | /\*.*?\*/
      | ^\#(?:\\\n|[^\n])*    # directive
      | \w+ | \s | .""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
SCOPE = re.compile(
    r"(?P<prefix>template <.*>\s+(?:requires\b.*?)?)?(?P<kind>namespace|class|struct)\s+"
    r"(?:(?:UPSWEEP_\w+|\[\[\w+\]\]|alignas\(.*\))\s+)?(?P<name>[\w:]+)(?P<arguments><.*>)?"
    r"(?: final)?\s*(?::\s(?P<bases>.*))?",
    re.DOTALL,
)
MACRO_CALL = re.compile(r"(UPSWEEP_\w+)\((.*)\)", re.DOTALL)


@dataclass
class Declaration:
    """`text` has no function body. Namespaces and classes have a `kind`, and their `members`."""

    text: str
    comment: list[str]
    kind: str = ""
    name: str = ""
    prefix: str = ""
    bases: str = ""
    is_public: bool = True
    members: list["Declaration"] = field(default_factory=list)


def parse(source: str) -> list[Declaration]:
    return parse_scope((token[0] for token in TOKEN.finditer(source)), is_public=True)


def braced(tokens: Iterator[str]) -> str:
    text, depth = "{", 1
    while depth:
        token = next(tokens)
        depth += (token == "{") - (token == "}")
        # Lines are joined later, so an enumerator's comment must end by itself.
        text += f"/**<{token[4:]} */" if token.startswith("///<") else token
    return text


def opens_body(text: str) -> bool:
    """Whether a brace after `text` starts a function's body, rather than a value."""
    head = re.sub(r"^template <.*?>\s+(?=\w|\[)", "", text, flags=re.DOTALL)
    if re.match(r"(using|enum|concept)\b", head) or re.search(r"(requires|=)\s*$", head):
        return False
    if re.search(r"\brequires\s*\((const )?\w+&? \w+[^()]*\)\s*$", head):
        return False
    return "(" in head and text[-1].isspace() and not re.match(r"[\w: ]+ \w+ = ", head)


def without_initialisers(text: str) -> str:
    return re.split(r"\s+:\s+(?=[\w:<>, .]+[({])", text)[0]


def parse_scope(tokens: Iterator[str], is_public: bool) -> list[Declaration]:
    found: list[Declaration] = []
    comment: list[str] = []
    text, depth = "", 0

    def finish(declared: str) -> Declaration:
        nonlocal text, comment
        found.append(Declaration(declared.strip(), comment, is_public=is_public))
        text, comment = "", []
        return found[-1]

    for token in tokens:
        if token.startswith("///<") and found:
            found[-1].comment.append(token[5:])
        elif token.startswith("///"):
            comment.append(token[4:])
        elif token.startswith("//") or (token.isspace() and not text):
            continue
        elif token.startswith("#"):
            finish(token)
        elif depth or token not in ("{", "}", ";", ":"):
            depth += (token == "(") - (token == ")")
            text += token
            if token == ")" and not depth and MACRO_CALL.fullmatch(text):
                finish(text)
        elif token == ":" and text in ("public", "protected", "private"):
            is_public, text = text == "public", ""
        elif token == ":":
            text += token
        elif token == "}":
            break
        elif token == ";":
            if text:
                finish(text)
        elif scope := SCOPE.fullmatch(text.strip()):
            made = finish(text)
            made.kind, made.name = scope["kind"], scope["name"] + (scope["arguments"] or "")
            made.prefix, made.bases = scope["prefix"] or "", scope["bases"] or ""
            made.members = parse_scope(tokens, is_public=made.kind != "class")
        elif opens_body(text):
            braced(tokens)
            finish(without_initialisers(text))
        else:
            text += braced(tokens)
    return found
