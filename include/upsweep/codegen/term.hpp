// Typed expressions in OpenCL C, and what C++ does to values implicitly: convert, build, compare.
#pragma once

#include <span>
#include <string>
#include <upsweep/codegen/declarations.hpp>
#include <upsweep/codegen/lanes.hpp>

namespace upsweep::detail {

/// An expression that can stand as an operand without further parentheses.
struct term {
  std::string code;
  const device_type* type;  ///< Null for `void`.
  bool lanewise = false;    ///< Whether `code` also has a vector form.
};

/// The value in `place`, which is a part of a struct.
inline term stored_in(const std::string& place, const device_type& type) {
  return {type.kind == device_type::form::half ? place + ".bits" : place, &type};
}

inline term member_of(const term& record, const device_type::member& member) {
  return stored_in(format("$0.$1", {record.code, member.name}), *member.type);
}

// Without the fp16 extension, a half can only be converted through a pointer.

UPSWEEP_COLD inline term widen_half(declarations& out, const term& value) {
  const std::string widen = out.function_of_lanes(
      "widen", "INLINE float` @(ushort` bits) { return vload_half`(0, (const half*)&bits); }");
  return {format("$0($1)", {widen, value.code}), &type_of<float>(), value.lanewise};
}

/// `value` is a float or a double.
UPSWEEP_COLD inline term round_to_half(declarations& out, const term& value) {
  const std::string round = out.function_of_lanes(
      "narrow", format("INLINE ushort` @($0` x) {\n  ushort` bits;\n"
                       "  vstore_half`_rte(x, 0, (half*)&bits);\n  return bits;\n}",
                       {value.type->name}));
  return {format("$0($1)", {round, value.code}), &type_of<half>(), value.lanewise};
}

UPSWEEP_COLD inline term convert(declarations& out, const term& from, const device_type& to);

/// A pair or tuple of `parts`, which are converted to its members' types.
UPSWEEP_COLD inline term make_record(declarations& out, const device_type& type,
                                     std::span<const term> parts) {
  std::string parameters;
  std::string assignments;
  std::string values;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const device_type::member& member = type.members[i];
    append_item(parameters, format("$0 $1", {out.name_of(*member.type), member.name}));
    assignments += format("  $0 = $1;\n", {member_of({"made", nullptr}, member).code, member.name});
    append_item(values, convert(out, parts[i], *member.type).code);
  }
  const std::string make =
      out.function("make", format("INLINE $0 @($1) {\n  $0 made = {0};\n$2  return made;\n}",
                                  {out.name_of(type), parameters, assignments}));
  return {format("$0($1)", {make, values}), &type};
}

/// As `static_cast`, and from a scalar to every component of a vector.
inline term convert(declarations& out, const term& from, const device_type& to) {
  using form = device_type::form;
  const std::string name = out.name_of(to);
  if (from.type->kind == to.kind && from.type->name == to.name)
    return {from.code, &to, from.lanewise};
  if (from.type->kind == form::half) return convert(out, widen_half(out, from), to);
  switch (to.kind) {
    case form::boolean:
      return {format("TEST`($0 != ($1`)0)", {from.code, from.type->name}), &to, from.lanewise};
    case form::half:
      return round_to_half(
          out, from.type->name == "double" ? from : convert(out, from, type_of<float>()));
    case form::complex:
      if (from.type->kind == form::complex)
        return {format("convert_$0($1)", {name, from.code}), &to};
      return {format("(($0)($1, 0))", {name, convert(out, from, *to.element).code}), &to};
    case form::vector:
      if (from.type->kind == form::vector)
        return {format("convert_$0($1)", {name, from.code}), &to};
      return {format("(($0)($1))", {name, convert(out, from, *to.element).code}), &to};
    case form::record: {
      std::vector<term> parts;
      parts.reserve(from.type->members.size());
      for (const auto& member : from.type->members)
        parts.push_back(member_of({"a", nullptr}, member));
      const std::string function = out.function(
          "convert",
          format("INLINE $0 @($1 a) { return $2; }",
                 {name, out.name_of(*from.type), scalar_form(make_record(out, to, parts).code)}));
      return {format("$0($1)", {function, from.code}), &to};
    }
    default:
      return {format("CAST`($0, $1)", {name, from.code}), &to, from.lanewise};
  }
}

/// The condition that two values of one type are equal, member by member.
UPSWEEP_COLD inline std::string equality(declarations& out, const term& a, const term& b) {
  using form = device_type::form;
  const device_type& type = *a.type;
  if (type.kind == form::half) return equality(out, widen_half(out, a), widen_half(out, b));
  if (type.kind == form::vector || type.kind == form::complex)
    return format("all($0 == $1)", {a.code, b.code});
  if (type.kind == form::array) {
    std::string all = "1";
    for (std::size_t i = 0; i < type.length(); ++i) {
      all +=
          format(" && $0", {equality(out, stored_in(format("$0[$1]", {a.code, i}), *type.element),
                                     stored_in(format("$0[$1]", {b.code, i}), *type.element))});
    }
    return all;
  }
  if (type.kind != form::record) return format("($0 == $1)", {a.code, b.code});

  std::string all = "1";
  for (const auto& member : type.members) {
    all += format(" && $0", {equality(out, member_of({"a", nullptr}, member),
                                      member_of({"b", nullptr}, member))});
  }
  const std::string function = out.function(
      "equal",
      format("INLINE int @($0 a, $0 b) { return $1; }", {out.name_of(type), scalar_form(all)}));
  return format("$0($1, $2)", {function, a.code, b.code});
}

}  // namespace upsweep::detail
