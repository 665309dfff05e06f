// Device functions that are written in OpenCL C.
#pragma once

#include <memory>
#include <string>
#include <upsweep/functional/expression.hpp>

namespace upsweep {
namespace detail {

/// A function's text. Its key is computed once, so that a warm call hashes nothing.
class function_source {
 public:
  /// A function made of `body`, with its parameters and captures named as in the given C++ lists.
  UPSWEEP_COLD static std::shared_ptr<const function_source> from_body(const char* name,
                                                                       const char* parameters,
                                                                       const char* captures,
                                                                       const char* body) {
    auto source =
        detail::share<function_source>(name, body, true, format("$0$1", {parameters, captures}));
    source->add_names(parameters);
    source->add_names(captures);
    return source;
  }

  UPSWEEP_COLD function_source(std::string_view name, std::string_view text, bool is_body = false,
                               std::string_view signature = {})
      : name_(trim(name)),
        text_(without_byte_order_mark(text)),
        is_body_(is_body),
        key_(std::hash<std::string>{}(format("$0 $1 $2", {name_, signature, text_}))) {
    if (!is_identifier(name_)) {
      fail<invalid_argument>("\"$0\" is not a function's name: use letters, digits and _", {name});
    }
  }

  const std::string& name() const noexcept { return name_; }
  const std::string& text() const noexcept { return text_; }
  bool is_body() const noexcept { return is_body_; }
  std::uint64_t key() const noexcept { return key_; }

  /// A kernel's value, with the type of the parameter that it is passed to.
  struct passed {
    std::string type;
    std::string code;
  };

  UPSWEEP_COLD term call(program_text& program, const device_type* result,
                         std::span<const passed> values) const {
    std::string parameters;
    std::string codes;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (is_body_) append_item(parameters, format("$0 $1", {values[i].type, names_.at(i)}));
      append_item(codes, values[i].code);
    }
    const std::string result_name = result != nullptr ? program.name_of(*result) : "void";
    if (!is_body_) {
      const std::string name = text_.empty() ? name_ : program.include_users(name_, text_);
      // The blank marks the name as the user's: see name_clashes.hpp.
      return as_result(format("$0 ($1)", {name, codes}), result);
    }
    // C would cut a bool's value down to the uchar that stores it, so OpenCL C's own is returned.
    const bool returns_bool = result != nullptr && result->kind == device_type::form::boolean;
    const std::string function = program.function(
        name_, format("INLINE $0 @($1)$2", {returns_bool ? "bool" : result_name.c_str(),
                                            values.empty() ? "void" : parameters.c_str(),
                                            program_text::with_own_lines(name_, text_)}));
    return as_result(format("$0($1)", {function, codes}), result);
  }

 private:
  static term as_result(const std::string& call, const device_type* result) {
    const bool is_bool = result != nullptr && result->kind == device_type::form::boolean;
    return {is_bool ? format("((uchar)($0 != 0))", {call}) : call, result};
  }

  /// Takes the last word of each item in a list such as `(std::pair<int, int> p, float x)`.
  void add_names(std::string_view list) {
    int depth = 0;
    std::size_t start = 1;
    for (std::size_t at = 0; at < list.size(); ++at) {
      const char c = list[at];
      depth += c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0;
      if ((c == ',' && depth == 1) || depth == 0) {
        const std::string_view word = last_identifier(list.substr(start, at - start));
        if (!word.empty() && word != "void") names_.emplace_back(word);
        start = at + 1;
      }
    }
  }

  std::string name_;
  std::string text_;
  std::vector<std::string> names_;
  bool is_body_;
  std::uint64_t key_;
};

/// A captured container or buffer iterator, which the function sees as a pointer.
template <class T>
concept captured_buffer = !device_scalar<T> && requires(const T& captured) {
  captured.get_buffer();
};

/// Few devices compute with halves, so a function takes and returns them as floats.
inline const device_type* seen_by_function(const device_type* type) {
  return type != nullptr && type->kind == device_type::form::half ? &type_of<float>() : type;
}

inline function_source::passed pass_value(program_text& program, const term& value) {
  const device_type& type = *seen_by_function(value.type);
  return {program.name_of(type), convert(program, value, type).code};
}

template <class T>
function_source::passed emit_capture(program_text& program, [[maybe_unused]] const T& captured) {
  if constexpr (captured_buffer<T>) {
    const device_type& element = type_of<typename T::value_type>();
    const std::string pointer = program.pointer_argument(element);
    // A half may be taken as OpenCL C's own, or as the library's struct.
    return {format("global $0*", {program.public_name_of(element)}),
            element.kind == device_type::form::half ? "(global void*)" + pointer : pointer};
  } else if constexpr (device_scalar<T>) {
    return pass_value(program, detail::as_expression(captured).template emit<>(program));
  } else {
    return pass_value(program, program.value_argument(type_of<T>()));
  }
}

/// An expression's host values are bound where they lie, so it must not be copied.
template <device_scalar T>
void bind_scalar(arguments& bound, const T& captured) {
  if constexpr (expression<T>) {
    captured.bind(bound);
  } else {
    captured.as_leaf().bind(bound);
  }
}

template <class T>
void bind_capture(arguments& bound, const T& captured) {
  if constexpr (captured_buffer<T>) {
    std::int64_t first = 0;
    if constexpr (requires { captured.get_index(); }) {
      first = static_cast<std::int64_t>(captured.get_index());
    }
    bound.capture(captured.get_buffer().shared_state().get(), first,
                  sizeof(typename T::value_type));
  } else if constexpr (device_scalar<T>) {
    bind_scalar(bound, captured);
  } else {
    bound.value(captured);
  }
}

/// The last of the values that a function holds. Its type is erased, so that their number and
/// types can be chosen at run time.
class held_value {
 public:
  explicit held_value(std::shared_ptr<const held_value> before) : before_(std::move(before)) {}
  virtual ~held_value() = default;

  UPSWEEP_COLD void emit_all(program_text& program,
                             std::vector<function_source::passed>& values) const {
    if (before_) before_->emit_all(program, values);
    values.push_back(emit(program));
  }
  void bind_all(arguments& bound) const {
    if (before_) before_->bind_all(bound);
    bind(bound);
  }

 private:
  virtual function_source::passed emit(program_text& program) const = 0;
  virtual void bind(arguments& bound) const = 0;

  std::shared_ptr<const held_value> before_;
};

template <class T>
class held_as final : public held_value {
 public:
  held_as(std::shared_ptr<const held_value> before, T value)
      : held_value(std::move(before)), value_(std::move(value)) {}

 private:
  function_source::passed emit(program_text& program) const override {
    return detail::emit_capture(program, value_);
  }
  void bind(arguments& bound) const override {
    static char stands_for_type = 0;
    bound.depends_on(reinterpret_cast<std::uintptr_t>(&stands_for_type));
    detail::bind_capture(bound, value_);
  }

  T value_;
};

/// What is kept of `value`: a container's memory is shared, not copied.
template <class T>
auto to_hold(const T& value) {
  if constexpr (container<T>) {
    return value.begin();
  } else if constexpr (device_scalar<T>) {
    return detail::as_expression(value);
  } else {
    static_assert(device_value<T> || (captured_buffer<T> && requires { value.get_index(); }),
                  "upsweep: `with` takes device values, scalars, containers and their iterators");
    return value;
  }
}

template <class Signature, class... Captures>
struct call_op;

template <class Result, class... Parameters, class... Captures>
struct call_op<Result(Parameters...), Captures...> {
  static_assert(((!std::is_reference_v<Parameters> ||
                  std::is_const_v<std::remove_reference_t<Parameters>>)&&...),
                "upsweep: a device function cannot change its parameters. Return the new value.");

  template <class... Ts>
  struct checked {
    static_assert((sizeof(converted<Ts, std::remove_cvref_t<Parameters>>) + ... + 1) != 0);
    using type = Result;
  };
  template <class... Ts>
  using result = typename checked<Ts...>::type;

  template <class...>
  UPSWEEP_COLD term emit(program_text& program, std::span<const term> operands) const {
    [[maybe_unused]] auto pass = [&, next = operands.begin()](const device_type& type) mutable {
      return pass_value(program, convert(program, *next++, type));
    };
    auto values = std::apply(
        [&](const Captures*... each) {
          return std::vector<function_source::passed>{
              pass(type_of<std::remove_cvref_t<Parameters>>())..., emit_capture(program, *each)...};
        },
        captures);
    if (held) held->emit_all(program, values);
    const device_type* const type = type_or_void<Result>();
    const term returned = source->call(program, seen_by_function(type), values);
    return type != nullptr ? convert(program, returned, *type) : returned;
  }

  void bind(arguments& bound) const {
    bound.depends_on(source->key());
    std::apply([&](const auto*... each) { (bind_capture(bound, *each), ...); }, captures);
    if (held) held->bind_all(bound);
  }

  static constexpr std::size_t arity = sizeof...(Parameters);

  std::shared_ptr<const function_source> source;
  std::tuple<const Captures*...> captures;
  std::shared_ptr<const held_value> held = {};
};

}  // namespace detail

/// A function in OpenCL C, with references to what it captures. Algorithms take it as it is;
/// expressions and traced lambdas call it.
template <class Signature, class... Captures>
class closure {
  using op = detail::call_op<Signature, Captures...>;

 public:
  /// One of OpenCL C's own functions.
  explicit closure(const std::string& name) requires(sizeof...(Captures) == 0)
      : closure(detail::share<detail::function_source>(name, "")) {}

  explicit closure(std::shared_ptr<const detail::function_source> source,
                   const Captures&... captures)
      : op_{std::move(source), {&captures...}} {}

  const std::string& name() const noexcept { return op_.source->name(); }
  const std::string& source() const noexcept { return op_.source->text(); }

  template <class... Operands>
  requires(sizeof...(Operands) == op::arity) auto operator()(const Operands&... operands) const {
    return detail::make_node(op_, operands...);
  }

  /// The same function, which gets `values` as further arguments. They are kernel arguments, so
  /// new ones compile nothing. A container or iterator arrives as a `global` pointer.
  ///
  ///     auto scale = make_function_from_source<float(float)>(
  ///         "scale", "float scale(float x, float gain) { return x * gain; }").with(2.f);
  template <class... Ts>
  [[nodiscard]] closure with(const Ts&... values) const {
    if (op_.source->is_body()) {
      detail::fail<invalid_argument>(
          "$0 has no parameters for further values. List them as an UPSWEEP_CLOSURE's captures.",
          {name()});
    }
    closure longer = *this;
    auto& last = longer.op_.held;
    ((last = detail::share<detail::held_as<decltype(detail::to_hold(values))>>(
          last, detail::to_hold(values))),
     ...);
    return longer;
  }

 private:
  op op_;
};

/// A `closure` that captures nothing.
template <class Signature>
using function = closure<Signature>;

/// The function called `name` that `source`, which is OpenCL C, defines.
template <class Signature>
function<Signature> make_function_from_source(const std::string& name, const std::string& source) {
  return function<Signature>(detail::share<detail::function_source>(name, source));
}

namespace detail {
template <class Signature, class... Captures>
auto make_closure(const std::shared_ptr<const function_source>& source,
                  const std::tuple<Captures&...>& captures) {
  return std::apply(
      [&](const auto&... each) {
        return closure<Signature, std::remove_const_t<Captures>...>(source, each...);
      },
      captures);
}
}  // namespace detail

}  // namespace upsweep

// The body arrives as text, before the preprocessor can expand the host's macros in it.
#define UPSWEEP_DETAIL_CLOSURE(Signature, name, parameters, captures, body)                   \
  ::upsweep::detail::make_closure<Signature>(                                                 \
      []() -> const auto& {                                                                   \
        static const auto source =                                                            \
            ::upsweep::detail::function_source::from_body(name, parameters, #captures, body); \
        return source;                                                                        \
      }(),                                                                                    \
      ::std::tie captures)

/// Declares the device function `name`. The types are C++'s, and the body is OpenCL C:
///
///     UPSWEEP_FUNCTION(int, twice, (int x), { return 2 * x; });
#define UPSWEEP_FUNCTION(Result, name, parameters, ...) \
  const auto name = UPSWEEP_DETAIL_CLOSURE(Result parameters, #name, #parameters, (), #__VA_ARGS__)

/// The same, with variables captured by reference. A vector is seen as a pointer to its elements:
///
///     UPSWEEP_CLOSURE(int, look, (int i), (table, bias), { return table[i] + bias; });
#define UPSWEEP_CLOSURE(Result, name, parameters, captures, ...) \
  const auto name =                                              \
      UPSWEEP_DETAIL_CLOSURE(Result parameters, #name, #parameters, captures, #__VA_ARGS__)
