"""What the library's own macros declare, as a reader should see it."""

import re

from declarations import MACRO_CALL, Declaration

OPERANDS = "template <class... Ts> auto {0}(const Ts&... operands)"
RANGE = "template <any_range Range, class... Rest> auto {0}(%sRange&& range, %sRest&&... rest)"
RANGE_TEXT = "The same, with a range in place of `first, last`."
BUILT_IN = [(OPERANDS, "OpenCL C's `{0}`, as an expression. `{0}<T>{{}}` is its functor.")]
OPERATOR = "template <class A, class B> auto operator{0}%s(const A& a, const B& b)"
BINARY = [(OPERATOR % "", "`a {0} b` for each element, as an expression.")]

REDUCTIONS = {
    "sum": "The total of the elements",
    "dot": "The total of the products of two arrays' elements",
    "norm_1": "The total of the elements' magnitudes",
    "norm_2": "The square root of the total of the elements' squared magnitudes",
    "norm_inf": "The greatest magnitude",
    "min_value": "The least element",
    "max_value": "The greatest element",
    "any": "Whether some element is not zero",
    "all": "Whether no element is zero",
    "count": "The number of elements that are not zero",
}
COMPLEX = {
    "real": "The real part",
    "imag": "The imaginary part",
    "norm": "The squared magnitude",
    "arg": "The phase angle",
    "conj": "The conjugate",
    "make_complex": "A complex number from its two parts",
    "polar": "A complex number from its magnitude and angle",
}

# Each macro's declarations and their descriptions. {0} and {1} are its arguments.
EXPANSIONS: dict[str, list[tuple[str, str]]] = {
    "RANGE_FORM": [(RANGE % ("", ""), RANGE_TEXT)],
    "MIDDLE_RANGE_FORM": [(RANGE % ("", "const iterator& middle, "), RANGE_TEXT)],
    "MPI_RANGE_FORM": [(RANGE % ("const communicator& ranks, ", ""), RANGE_TEXT)],
    "HOST_FORM": [
        (
            "template <std::contiguous_iterator It, class... Rest> "
            "auto {0}(const It& first, const It& last, Rest&&... rest)",
            "The same for host memory of any size, which passes through the device in chunks. "
            "A `stream_options` may stand in place of the queue.",
        )
    ],
    "REDUCTION": [
        ("template <array_operand X> auto {0}(const X& x, queue_ref queue = {{}})", "{meaning}."),
        (
            "template <array_operand X, result_target Result> "
            "void {0}(const X& x, Result result, queue_ref queue = {{}})",
            "The same into `*result`. With a scalar's address or a device iterator, the call "
            "only enqueues.",
        ),
    ],
    "COMPLEX_FUNCTION": [(OPERANDS, "{meaning}, as an expression. `{0}()` is its functor.")],
    **dict.fromkeys(["BUILTIN", "OPERATION", "FLOATING", "ALSO_COMPLEX", "INTEGER"], BUILT_IN),
    "NATIVE": [(OPERANDS.replace("{0}", "native_{0}"), "OpenCL C's approximate `native_{0}`.")],
    "STANDARD_FUNCTOR": [
        ("template <class T = void> using {0} = std::{0}<T>", "`std::{0}`, which runs on devices.")
    ],
    "UNARY": [("template <class A> auto operator{0}(const A& a)", "`{0}a` for each element.")],
    "COMPARISON": BINARY,
    "LOGICAL": BINARY,
    "COMPOUND": [
        *BINARY,
        (OPERATOR % "=", "Of a container it runs at once. Of a placeholder it is an expression."),
    ],
    "UPDATE": [("const buffer_value& operator{0}=(const auto& operand) const", "")],
    "COMPONENTWISE": [("friend vector_type operator{0}(vector_type a, vector_type b)", "")],
    "VECTORS_OF": [
        (f"using {{0}}{n}_ = vector_type<{{0}}_, {n}>", f"OpenCL C's `{{0}}{n}`.")
        for n in (2, 4, 8, 16)
    ],
    "KHRONOS_CLASS": [
        ("{0} to_khronos(const {1}& wrapper)", "The same object in the Khronos C++ bindings.")
    ],
    "USAGE": [],
    "ADAPT_STRUCT": [],
}


def expand(declaration: Declaration) -> list[Declaration]:
    """Fails on a macro that the table lacks, whose declarations would else go missing."""
    call = MACRO_CALL.fullmatch(declaration.text)
    if not call or not declaration.is_public:
        return [declaration]
    arguments = re.split(r",\s+", call[2])
    meaning = (REDUCTIONS | COMPLEX).get(arguments[0])
    return [
        Declaration(text.format(*arguments), [comment.format(*arguments, meaning=meaning)])
        for text, comment in EXPANSIONS[call[1].removeprefix("UPSWEEP_")]
    ]
