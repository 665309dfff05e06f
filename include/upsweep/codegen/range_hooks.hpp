// Turns an iterator into the hooks through which a kernel reads or writes its range.
//
// However fancy, an iterator comes down to a few buffers and an expression over their elements.
// The hooks move each buffer a chunk at a time, in wide words, and apply the expression in
// registers, so no iterator loses the speed of a plain pointer.
#pragma once

#include <bit>
#include <numeric>
#include <string>
#include <upsweep/codegen/program_text.hpp>
#include <vector>

namespace upsweep::detail {

/// How kernels move consecutive elements.
struct chunk_shape {
  std::size_t elements;
  std::size_t widest_word;  ///< In bytes.

  /// The widest OpenCL C type that tiles a chunk of `type`.
  UPSWEEP_COLD std::string word_for(const device_type& type) const {
    const std::size_t bytes = std::gcd(elements * type.size, widest_word);
    // CPU compilers keep a vector in registers only if its components are like the elements.
    const bool for_cpu = widest_word > 16;
    const bool is_plain =
        type.kind == device_type::form::scalar || type.kind == device_type::form::boolean;
    const std::size_t part =
        std::min<std::size_t>(for_cpu ? type.alignment : 4, std::min<std::size_t>(bytes, 8));
    const char* const unsigned_names[] = {"uchar", "ushort", "uint", "ulong"};
    const std::size_t count = std::min<std::size_t>(16, bytes / part);
    return format("$0$1",
                  {for_cpu && is_plain ? type.name.c_str() : unsigned_names[std::countr_zero(part)],
                   count > 1 ? format_argument(count) : format_argument("")});
  }
};

/// The buffers under one iterator.
class range_hooks {
 public:
  range_hooks(program_text& program, chunk_shape chunk) : program_(program), chunk_(chunk) {}

  program_text& program() const noexcept { return program_; }

  /// The element's position in the range.
  static term index() { return {"i", &type_of<cl_ulong>()}; }

  /// Declares a buffer that is read, and returns its element.
  UPSWEEP_COLD term load(const device_type& type) {
    leaves_.push_back({program_.pointer_argument(type), &type, ""});
    return {format("x$0", {leaves_.size() - 1}), &type};
  }

  /// Declares a buffer whose element becomes `value`.
  UPSWEEP_COLD void store(const device_type& type, const term& value) {
    leaves_.push_back(
        {program_.pointer_argument(type), &type, convert(program_, value, type).code});
  }

  /// Defines `name_at` and `name_chunk`, which give `value` at one position and at a chunk of them.
  UPSWEEP_COLD void define_reader(std::string_view name, const term& value) const {
    program_.add_code(
        format(R"(
typedef $1 $0_t;
INLINE $0_t $0_value(const env_t* env, ulong i$3) {
  return $2;
}
INLINE $0_t $0_at(const env_t* env, ulong i) {
  return $0_value(env, i$4);
}
INLINE void $0_chunk(const env_t* env, ulong i, int mode, $0_t* values) {
$5  FOR_CHUNK(j) values[j] = $0_value(env, i + j$6);
}
INLINE void $0_prefetch(const env_t* env, ulong i) {
$8}
$7)",
               {name, program_.name_of(*value.type), value.code, each(", $1 x$0"), each(", $2[i]"),
                each("  $1 x$0[CHUNK];\n  READ_CHUNK($1, $3, x$0, $2 + i, mode);\n"),
                each(", x$0[j]"), alignment_test(name), each("  PREFETCH_CHUNK($1, $2 + i);\n")}));
  }

  /// Defines `name_put` and `name_put_chunk`. The stored terms refer to a variable `value`.
  UPSWEEP_COLD void define_writer(std::string_view name, const device_type& type) const {
    program_.add_code(
        format(R"(
INLINE void $0_put(const env_t* env, ulong i, $1 value) {
$2}
INLINE void $0_put_chunk(const env_t* env, ulong i, int mode, const $1* values) {
$3  FOR_CHUNK(j) {
    const $1 value = values[j];
$4  }
$5}
$6)",
               {name, program_.name_of(type), each("  $2[i] = $4;\n"), each("  $1 x$0[CHUNK];\n"),
                each("    x$0[j] = $4;\n"), each("  WRITE_CHUNK($1, $3, $2 + i, x$0, mode);\n"),
                alignment_test(name)}));
  }

 private:
  struct leaf {
    std::string pointer;
    const device_type* type;
    std::string stored;
  };

  /// Repeats `pattern` with each buffer's number, element type, pointer, word type and stored term.
  std::string each(std::string_view pattern) const {
    std::string all;
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      const leaf& it = leaves_[i];
      all += format(pattern, {i, program_.name_of(*it.type), it.pointer, chunk_.word_for(*it.type),
                              it.stored});
    }
    return all;
  }

  std::string alignment_test(std::string_view name) const {
    return format("INLINE bool $0_aligned(const env_t* env, ulong i) {\n  return true$1;\n}\n",
                  {name, each(" && IS_ALIGNED($3, $2 + i)")});
  }

  program_text& program_;
  chunk_shape chunk_;
  std::vector<leaf> leaves_;
};

/// Defines the hooks that read from `first`, with its elements converted to `Via`, then `Value`.
template <class Value, class Via = Value, class Iterator>
void define_reader(program_text& program, chunk_shape chunk, std::string_view name,
                   const Iterator& first) {
  range_hooks hooks(program, chunk);
  const term element = convert(program, first.emit_load(hooks), type_of<Via>());
  hooks.define_reader(name, convert(program, element, type_of<Value>()));
}

/// Defines the hooks that write a `Value` to `first`.
template <class Value, class Iterator>
void define_writer(program_text& program, chunk_shape chunk, std::string_view name,
                   const Iterator& first) {
  range_hooks hooks(program, chunk);
  first.emit_store(hooks, {"value", &type_of<Value>()});
  hooks.define_writer(name, type_of<Value>());
}

}  // namespace upsweep::detail
