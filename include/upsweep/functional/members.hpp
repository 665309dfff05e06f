// Builds pairs and tuples in device functions, and picks members of them, of vectors and of
// structs.
#pragma once

#include <string>
#include <upsweep/functional/expression.hpp>

namespace upsweep {
namespace detail {

template <std::size_t N>
struct get_op {
  static constexpr bool selects_member = true;

  template <class T>
  static constexpr auto member() {
    if constexpr (is_vector_type<T>) {
      static_assert(N < T::size(), "upsweep: get<N> is past the vector's last component");
      return std::type_identity<typename T::scalar_type>{};
    } else {
      static_assert(is_tuple<T>,
                    "upsweep: get<N> takes a pair, a tuple or a vector type. For a struct, use "
                    "upsweep::field<T>(\"name\").");
      return std::tuple_element<N, T>{};
    }
  }
  template <class... Ts>
  using result = typename decltype(member<first_of<Ts...>>())::type;

  template <class...>
  static term emit(program_text& /*program*/, std::span<const term> operands) {
    const term& whole = operands[0];
    if (whole.type->element == nullptr) return member_of(whole, whole.type->members[N]);
    return {format("$0.s$1", {whole.code, std::string_view("0123456789abcdef").substr(N % 16, 1)}),
            whole.type->element};
  }
};

UPSWEEP_COLD inline term named_member(const term& whole, const std::string& name,
                                      const device_type& wanted) {
  if (whole.type->kind == device_type::form::vector && is_identifier(name)) {
    return {format("$0.$1", {whole.code, name}),
            wanted.element != nullptr ? &wanted : whole.type->element};
  }
  std::string present;
  for (const device_type::member& member : whole.type->members) {
    const auto is_number = [](const device_type& type) {
      return type.members.empty() && type.element == nullptr;
    };
    if (member.name == member_name(name) &&
        ((member.type->name == wanted.name && member.type->kind == wanted.kind) ||
         (is_number(*member.type) && is_number(wanted)))) {
      return member_of(whole, member);
    }
    append_item(present, format("$0 $1", {member.type->public_name(), member.name}));
  }
  fail<invalid_argument>("$0 has no member \"$1\" of type $2. Its members are: $3.",
                         {whole.type->name, name, wanted.public_name(), present});
}

template <class T>
struct field_op {
  static constexpr bool selects_member = true;

  template <class...>
  using result = T;

  template <class...>
  term emit(program_text& program, std::span<const term> operands) const {
    return convert(program, named_member(operands[0], name, type_of<T>()), type_of<T>());
  }
  void bind(arguments& bound) const { bound.depends_on(key); }

  std::string name;
  std::uint64_t key = 0;
};

}  // namespace detail

/// A functor that picks the member called `name` from a struct, a pair or a vector type.
template <device_value T>
class field {
 public:
  explicit field(const std::string& name) : op_{name, std::hash<std::string>{}(name)} {}

  template <detail::own_operand Whole>
  auto operator()(const Whole& whole) const {
    return detail::make_node(op_, whole);
  }

 private:
  detail::field_op<T> op_;
};

namespace lambda {

/// Member `N` of a pair or tuple, or component `N` of a vector type.
template <std::size_t N, detail::own_operand Whole>
constexpr auto get(const Whole& whole) {
  return detail::make_node(detail::get_op<N>{}, whole);
}

/// The same as a functor: `get<0>()`.
template <std::size_t N>
constexpr auto get() {
  return get<N>(detail::argument<0>{});
}

/// A pair of expressions, or of host values.
template <class First, class Second>
constexpr auto make_pair(const First& first, const Second& second) {
  if constexpr (device_value<First> && device_value<Second>) {
    return std::pair<First, Second>(first, second);
  } else {
    return detail::make_node(detail::make_op<std::pair>{}, first, second);
  }
}

/// A tuple of expressions, or of host values.
template <class... Ts>
constexpr auto make_tuple(const Ts&... members) {
  if constexpr ((device_value<Ts> && ...)) {
    return std::tuple<Ts...>(members...);
  } else {
    return detail::make_node(detail::make_op<std::tuple>{}, members...);
  }
}

}  // namespace lambda

using lambda::get;
using lambda::make_pair;
using lambda::make_tuple;

}  // namespace upsweep
