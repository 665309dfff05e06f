// Collects the types and free functions of a program, each once and before its first use.
#pragma once

#include <algorithm>
#include <string>
#include <upsweep/codegen/lanes.hpp>
#include <upsweep/core/error.hpp>
#include <upsweep/types/device_type.hpp>
#include <vector>

namespace upsweep::detail {

class declarations {
 public:
  /// The name of `type` in OpenCL C, which is declared if need be.
  UPSWEEP_COLD std::string name_of(const device_type& type) {
    switch (type.kind) {
      case device_type::form::record:
        return declare_record(type);
      case device_type::form::half:
        add_once(half_support);
        break;
      case device_type::form::complex:
      case device_type::form::vector:
        name_of(*type.element);
        break;
      default:
        uses_double_ = uses_double_ || type.name == "double";
    }
    return type.name;
  }

  /// The same for a member of a struct, or what a pointer of the user's points to.
  std::string public_name_of(const device_type& type) {
    std::string name = name_of(type);
    return type.kind == device_type::form::half ? type.public_name() : name;
  }

  /// Defines a function from `definition`, in which `@` stands for its name, and returns the name.
  UPSWEEP_COLD std::string function(std::string_view stem, const std::string& definition) {
    const std::size_t number = index_in(functions_, format("$0 $1", {stem, definition}));
    std::string name = format("$0_$1_", {stem, number});
    add_once(std::string(definition).replace(definition.find('@'), 1, name));
    return name;
  }

  /// The same from a `definition` with backquotes. If it is `lanewise`, its vector form is defined
  /// too.
  UPSWEEP_COLD std::string function_of_lanes(std::string_view stem, std::string definition,
                                             bool lanewise = true) {
    std::string name = function(stem, scalar_form(definition)) + '`';
    if (lanewise && wants_lanes)
      add_once(vector_form(definition.replace(definition.find('@'), 1, name)));
    return name;
  }

  /// Whether hooks and their helpers get a vector form, wherever they have one.
  bool wants_lanes = false;
  bool calls_look_ups = false;  ///< Keeps `look_up` from being inlined.

  /// Adds `piece`, unless the same text is there already.
  UPSWEEP_COLD void add_once(std::string_view piece) { index_in(pieces_, piece); }

  bool uses_double() const noexcept { return uses_double_; }
  bool uses_records() const noexcept { return !records_.empty(); }

  UPSWEEP_COLD std::string text() const {
    std::string all;
    for (const std::string& piece : pieces_) all += format("$0\n", {piece});
    return all;
  }

 protected:
  /// The place of `item`, which is appended if it is new.
  static std::size_t index_in(std::vector<std::string>& list, std::string_view item) {
    std::size_t index = 0;
    while (index < list.size() && list[index] != item) ++index;
    if (index == list.size()) list.emplace_back(item);
    return index;
  }

 private:
  // The functions are for the user's OpenCL C.
  static constexpr std::string_view half_support = R"(typedef struct { ushort bits; } half_bits;
INLINE float from_half(half_bits h) { return vload_half(0, (const half*)&h.bits); }
INLINE half_bits to_half(float f) { half_bits h; vstore_half_rte(f, 0, (half*)&h.bits); return h; })";

  UPSWEEP_COLD std::string declare_member(const device_type& type, const std::string& declarator) {
    if (type.kind != device_type::form::array) {
      return format("  $0 $1;\n", {public_name_of(type), declarator});
    }
    return declare_member(*type.element, format("$0[$1]", {declarator, type.length()}));
  }

  /// Copies the host's layout. Gaps become members, since they may hold data that was not listed.
  UPSWEEP_COLD std::string declare_record(const device_type& type) {
    const bool packed = std::any_of(type.members.begin(), type.members.end(), [&](const auto& m) {
      return m.offset % m.type->alignment != 0 || m.type->alignment > type.alignment;
    });
    std::string body;
    std::size_t end = 0;
    const auto pad_to = [&](std::size_t offset) {
      if (offset != end) body += format("  uchar unlisted_$0[$1];\n", {end, offset - end});
    };
    while (const device_type::member* next = first_member_from(type, end)) {
      pad_to(next->offset);
      body += declare_member(*next->type, next->name);
      end = next->offset + next->type->size;
    }
    pad_to(type.size);

    const std::string definition =
        format("struct __attribute__(($0aligned($1))) $2 {\n$3};",
               {packed ? "packed, " : "", type.alignment, type.name, body});
    if (index_in(record_names_, type.name) != index_in(records_, definition)) {
      fail<invalid_argument>(
          "two structs are adapted under the name \"$0\". Give each its own in "
          "UPSWEEP_ADAPT_STRUCT.",
          {type.name});
    }
    add_once(definition);
    // Generated code says `struct name`, which no variable can hide; users say `name`.
    add_once(format("typedef struct $0 $0;", {type.name}));
    return format("struct $0", {type.name});
  }

  static const device_type::member* first_member_from(const device_type& type, std::size_t offset) {
    const device_type::member* first = nullptr;
    for (const device_type::member& member : type.members) {
      if (member.offset >= offset && (first == nullptr || member.offset < first->offset)) {
        first = &member;
      }
    }
    return first;
  }

  std::vector<std::string> pieces_;
  std::vector<std::string> functions_;
  std::vector<std::string> record_names_;
  std::vector<std::string> records_;
  bool uses_double_ = false;
};

}  // namespace upsweep::detail
