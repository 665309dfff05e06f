"""Which declarations a reader needs, and their text without the implementation's noise."""

import re

from declarations import Declaration

# Public only because other parts of the library use them.
PLUMBING = re.compile(
    r"emit_load|emit_store|advance|distance_from|address|as_leaf|as_target|leaves|(shared_)?state"
    r"|container_type|word_type|words|branch_on|host_number|\w+_base"
)
INTERNAL_TYPE = re.compile(r"detail::(\w+_state|arguments|function_source|storage)\b")
CLOSERS = {"(": ")", "<": ">", "{": "}"}


def group_end(text: str, start: int) -> int:
    """The position after the bracket that closes the one at `start`."""
    opener, depth = text[start], 0
    for at in range(start, len(text)):
        depth += (text[at] == opener) - (text[at] == CLOSERS[opener])
        if depth == 0:
            return at + 1
    raise ValueError(f"unclosed {opener} in: {text}")


def split_arguments(text: str) -> list[str]:
    parts, at = [""], 0
    while at < len(text):
        end = group_end(text, at) if text[at] in CLOSERS else at + 1
        if text[at] == ",":
            parts.append("")
        else:
            parts[-1] += text[at:end]
        at = end
    return [" ".join(part.split()) for part in parts]


def without_requires(text: str) -> str:
    clause = re.search(r"\brequires\b", text)
    if not clause or " concept " in text:
        return text
    at = clause.end()
    term = re.compile(r" ?(requires ?)?([\w:]*)")
    joint = re.compile(r" ?(&&|\|\|)")
    while part := term.match(text, at):
        at = part.end()
        if text[at : at + 1] in CLOSERS:
            at = group_end(text, at)
        if part[1] and text[at : at + 2] == " {":
            at = group_end(text, at + 1)
        if not (joined := joint.match(text, at)):
            break
        at = joined.end()
    return without_requires(f"{text[: clause.start()]} {text[at:]}")


def tidy(text: str) -> str:
    text = without_requires(" ".join(text.split()))
    if conditional := re.search(r"\bexplicit\(", text):
        text = text[: conditional.start()] + text[group_end(text, conditional.end() - 1) :]
    text = re.sub(r" ?-> ?decltype\(.*", "", text)
    text = re.sub(r"/\*(\w+)\*/", r"\1", text)
    text = re.sub(
        r"\b(upsweep::)?(detail|skeleton)::|\binline |UPSWEEP_\w+ |\[\[\w+\]\] ", "", text
    )
    return " ".join(text.split())


def name_of(declaration: Declaration) -> str:
    if declaration.kind:
        return declaration.name.partition("<")[0]
    text = " ".join(declaration.text.split())
    if named := re.search(r"\b(?:concept|using|enum class|enum) (\w+)", text):
        return named[1]
    text = tidy(text)
    if text.startswith("template <"):
        text = text[group_end(text, 9) :]
    named = re.search(r"(operator(?:\(\)|[^(]+)|~?[\w:]+)(?:\(|(?:\[\w*\])? = |\{|$)", text)
    return named[1] if named else ""


def is_shown(declaration: Declaration) -> bool:
    text = " ".join(declaration.text.split())
    if not declaration.is_public or text.startswith(("#", "static_assert", "friend class")):
        return False
    is_import = re.match(r"using [\w:]+(,|$)", text)
    is_forward = not declaration.kind and re.search(r"\b(class|struct) \w+$", text)
    is_guide = re.search(r"\b(\w+)\(.*\) -> \1<", text)
    is_internal = not declaration.kind and INTERNAL_TYPE.search(text)
    if is_import or is_forward or is_guide or is_internal:
        return False
    name = name_of(declaration)
    is_member_definition = "::" in name and not name.startswith("operator")
    return not is_member_definition and not PLUMBING.fullmatch(name)
