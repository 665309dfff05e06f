// Describes a C++ type as the device sees it.
#pragma once

#include <bit>
#include <cstddef>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <upsweep/core/text.hpp>
#include <upsweep/types/complex.hpp>
#include <upsweep/types/vector_types.hpp>
#include <utility>
#include <vector>

namespace upsweep {
namespace detail {

struct device_type {
  enum class form { scalar, boolean, half, complex, vector, array, record };

  struct member {
    std::string name;
    const device_type* type;
    std::size_t offset;
  };

  form kind;
  std::string name;
  std::size_t size;
  std::size_t alignment;
  const device_type* element = nullptr;  ///< Of a complex number, a vector or an array.
  std::vector<member> members = {};      ///< Of a record, in C++'s order of declaration.

  std::size_t length() const { return size / element->size; }

  /// Generated code holds a half in a `ushort`, which has vectors. Where the user's OpenCL C can
  /// reach one, it is a struct, so that nothing computes with its bits by mistake.
  const char* public_name() const { return kind == form::half ? "half_bits" : name.c_str(); }
};

/// Specialised with a `describe()` for each type that can live on a device.
template <class T>
struct type_mapping : upsweep_adapted_struct<T> {};

}  // namespace detail

/// A scalar, `half`, `std::complex`, enumeration, vector type or adapted struct, or a pair or tuple
/// of these.
template <class T>
concept device_value = requires {
  detail::type_mapping<std::remove_cv_t<T>>::describe();
};

namespace detail {

template <class T>
inline constexpr bool is_tuple = false;
template <class... Ts>
inline constexpr bool is_tuple<std::tuple<Ts...>> = true;
template <class First, class Second>
inline constexpr bool is_tuple<std::pair<First, Second>> = true;

/// Fails the build unless a `T` can live on a device, with one error for all uses of `T`.
template <class T>
constexpr auto check_element() {
  if constexpr (is_tuple<T> && !device_value<T>) {
    []<template <class...> class Tuple, class... Members>(Tuple<Members...>*) {
      (detail::check_element<std::remove_cv_t<Members>>(), ...);
    }(static_cast<T*>(nullptr));
  } else if constexpr (std::is_pointer_v<T>) {
    static_assert(device_value<T>,
                  "upsweep: a host pointer means nothing on a device. Store an index instead.");
  } else if constexpr (std::is_arithmetic_v<T>) {
    static_assert(device_value<T>,
                  "upsweep: devices have no number this wide. Use double or int64_t.");
  } else if constexpr (requires(T & whole) { whole.begin(); }) {
    static_assert(device_value<T>,
                  "upsweep: an element cannot be a string or a container. Keep all their "
                  "contents in one vector, and where each starts in another.");
  } else {
    static_assert(device_value<T>,
                  "upsweep: the device does not know this type. Describe a struct outside any "
                  "namespace, as in UPSWEEP_ADAPT_STRUCT(point, point, (x, y)).");
  }
  return true;
}

template <class T>
const device_type& type_of() {
  if constexpr (!device_value<std::remove_all_extents_t<T>>) {
    detail::check_element<std::remove_cv_t<std::remove_all_extents_t<T>>>();
    return type_of<char>();
  } else if constexpr (std::is_array_v<T>) {
    static const auto* const array = new device_type{
        device_type::form::array, "", sizeof(T), alignof(T), &type_of<std::remove_extent_t<T>>()};
    return *array;
  } else {
    static const device_type* const type = type_mapping<std::remove_cv_t<T>>::describe();
    return *type;
  }
}

UPSWEEP_COLD inline const device_type* describe_scalar(device_type::form kind, const char* name,
                                                       std::size_t size) {
  return new device_type{kind, name, size, size};
}

template <class T>
requires std::is_arithmetic_v<T> &&(sizeof(T) <= 8) struct type_mapping<T> {
  static const device_type* describe() {
    constexpr const char* names[3][4] = {{"uchar", "ushort", "uint", "ulong"},
                                         {"char", "short", "int", "long"},
                                         {"", "", "float", "double"}};
    constexpr int family = std::is_floating_point_v<T> ? 2 : std::is_signed_v<T> ? 1 : 0;
    // OpenCL C's bool has no fixed size, so a bool is a uchar that holds 0 or 1.
    return describe_scalar(
        std::is_same_v<T, bool> ? device_type::form::boolean : device_type::form::scalar,
        names[family][std::countr_zero(sizeof(T))], sizeof(T));
  }
};

template <class T>
requires std::is_enum_v<T>
struct type_mapping<T> : type_mapping<std::underlying_type_t<T>> {
};

template <>
struct type_mapping<half> {
  static const device_type* describe() {
    return describe_scalar(device_type::form::half, "ushort", sizeof(half));
  }
};

template <complex_number T>
struct type_mapping<T> {
  static const device_type* describe() {
    const device_type& part = type_of<real_t<T>>();
    return new device_type{device_type::form::complex, part.name + '2', sizeof(T), sizeof(T),
                           &part};
  }
};

template <class T, std::size_t N>
struct type_mapping<vector_type<T, N>> {
  static const device_type* describe() {
    return new device_type{device_type::form::vector, format("$0$1", {type_of<T>().name, N}),
                           sizeof(T) * N, sizeof(T) * N, &type_of<T>()};
  }
};

/// A member of a record. An empty name stands for its position: `v0`, `v1` and so on.
struct member_layout {
  const char* name;
  const device_type& type;
  std::size_t offset;
};

/// A member whose name is a keyword of OpenCL C gains an underscore.
UPSWEEP_COLD inline std::string member_name(std::string_view name) {
  constexpr std::string_view keywords =
      " constant generic global half kernel local pipe read_only read_write restrict uniform "
      "vec_step write_only ";
  return format(contains(keywords, format(" $0 ", {name})) ? "$0_" : "$0", {name});
}

/// With `generic`, the members' types become part of the name, as in `pair_int_float_`.
UPSWEEP_COLD inline const device_type* describe_record(
    const char* name, bool generic, std::size_t size, std::size_t alignment,
    std::initializer_list<member_layout> members) {
  auto record =
      std::make_unique<device_type>(device_type{device_type::form::record, name, size, alignment});
  for (const member_layout& member : members) {
    record->members.push_back(
        {*member.name != '\0' ? member_name(member.name) : format("v$0", {record->members.size()}),
         &member.type, member.offset});
    if (!generic) continue;
    // These are stored as a uchar and as a vector, but convert differently.
    record->name += format(member.type.kind == device_type::form::boolean   ? "_bool"
                           : member.type.kind == device_type::form::complex ? "_complex_$0"
                                                                            : "_$0",
                           {member.type.public_name()});
  }
  if (generic) record->name += '_';
  return record.release();
}

/// Standard libraries differ in how they lay out a tuple, so the offsets are measured.
template <class Tuple, std::size_t... I>
const device_type* describe_tuple(const char* name, std::initializer_list<const char*> member_names,
                                  std::index_sequence<I...> /*positions*/) {
  union storage {
    storage() {}  // NOLINT(modernize-use-equals-default): the tuple is never constructed
    Tuple tuple;
  } sample;
  const auto offset = [&](const auto& member) {
    return static_cast<std::size_t>(reinterpret_cast<const char*>(&member) -
                                    reinterpret_cast<const char*>(&sample));
  };
  return describe_record(
      name, true, sizeof(Tuple), alignof(Tuple),
      {{I < member_names.size() ? member_names.begin()[I] : "",
        type_of<std::tuple_element_t<I, Tuple>>(), offset(std::get<I>(sample.tuple))}...});
}

template <device_value First, device_value Second>
struct type_mapping<std::pair<First, Second>> {
  static const device_type* describe() {
    return describe_tuple<std::pair<First, Second>>("pair", {"first", "second"},
                                                    std::make_index_sequence<2>());
  }
};

template <device_value... Ts>
struct type_mapping<std::tuple<Ts...>> {
  static const device_type* describe() {
    return describe_tuple<std::tuple<Ts...>>("tuple", {}, std::index_sequence_for<Ts...>());
  }
};

template <class T>
concept number = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, half>;

template <class T>
concept real_or_complex = number<T> || complex_number<T>;

/// The element of an output that takes values of any type.
struct any_value {};

/// Whether generated code can turn a `From` into a `To`.
template <class From, class To>
constexpr bool converts() {
  if constexpr (std::is_same_v<From, To> || std::is_same_v<To, any_value>) {
    return true;
  } else if constexpr (is_tuple<From> && is_tuple<To>) {
    if constexpr (std::tuple_size_v<From> == std::tuple_size_v<To>) {
      return []<std::size_t... I>(std::index_sequence<I...>) {
        return (converts<std::tuple_element_t<I, From>, std::tuple_element_t<I, To>>() && ...);
      }
      (std::make_index_sequence<std::tuple_size_v<To>>());
    }
    return false;
  } else if constexpr (is_vector_type<From> && is_vector_type<To>) {
    return From::size() == To::size();
  } else if constexpr (complex_number<To>) {
    return real_or_complex<From>;
  } else {
    return number<From> && (number<To> || is_vector_type<To>);
  }
}

}  // namespace detail

/// The type's name in OpenCL C.
template <device_value T>
const char* type_name() {
  return detail::type_of<T>().public_name();
}

}  // namespace upsweep
