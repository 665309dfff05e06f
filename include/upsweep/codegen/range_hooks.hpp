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
  bool prefers_uint;        ///< Whether the compiler is best at words made of `uint`s.

  /// The widest OpenCL C type that tiles a chunk of `type`.
  UPSWEEP_COLD std::string word_for(const device_type& type) const {
    const std::size_t bytes = std::gcd(elements * type.size, widest_word);
    // Other compilers keep a vector in registers only if its components are like the elements.
    const std::size_t part = std::min<std::size_t>({prefers_uint ? 4 : type.alignment, bytes, 8});
    const char* const unsigned_names[] = {"uchar", "ushort", "uint", "ulong"};
    const std::size_t count = std::min<std::size_t>(16, bytes / part);
    return format("$0$1",
                  {!prefers_uint && has_lanes(type) ? type.name.c_str()
                                                    : unsigned_names[std::countr_zero(part)],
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
    lanewise_ = lanewise_ && has_lanes(type);
    leaves_.push_back({program_.pointer_argument(type), &type, ""});
    return {format("x$0", {leaves_.size() - 1}), &type, has_lanes(type)};
  }

  /// Declares a buffer whose element becomes `value`.
  UPSWEEP_COLD void store(const device_type& type, const term& value) {
    const term stored = convert(program_, value, type);
    leaves_.push_back({program_.pointer_argument(type), &type, stored.code});
    lanewise_ = lanewise_ && stored.lanewise;
  }

  /// Defines `name_at` and `name_chunk`, which give `value` at one position and at a chunk of them.
  UPSWEEP_COLD void define_reader(std::string_view name, const term& value) const {
    const bool lanewise = lanewise_ && value.lanewise;
    const std::string type = program_.name_of(*value.type);
    program_.add_code(
        format("INLINE $1` $0_value`(const env_t* env, ulong i$3) {\n  return $2;\n}\n",
               {name, type, value.code, each(", $1` x$0")}),
        lanewise);
    const std::string apply =
        lanewise
            ? format("FOR_LANES(j) PUT_LANES($1, values + j, $0_value16(env, i + j$2))",
                     {name, type, each(", GET_LANES($1, x$0 + j)")})
            : format("FOR_CHUNK(j) values[j] = $0_value(env, i + j$1);", {name, each(", x$0[j]")});
    program_.add_code(
        format(R"(typedef $1 $0_t;
INLINE $0_t $0_at(const env_t* env, ulong i) {
  return $0_value(env, i$2);
}
INLINE void $0_chunk(const env_t* env, ulong i, int mode, $0_t* values) {
$3  $4
}
INLINE void $0_prefetch(const env_t* env, ulong i) {
$5}
$6)",
               {name, type, each(", $2[i]"),
                each("  $1 x$0[CHUNK];\n  READ_CHUNK($1, $3, x$0, $2 + i, mode);\n"), apply,
                each("  PREFETCH_CHUNK($1, $2 + i);\n"), alignment_test(name)}));
  }

  /// Defines `name_put` and `name_put_chunk`. The stored terms refer to a variable `value`.
  UPSWEEP_COLD void define_writer(std::string_view name, const device_type& type) const {
    const std::string value = program_.name_of(type);
    const std::string apply =
        lanewise_ && has_lanes(type)
            ? vector_form(
                  format("FOR_LANES(j) {\n    const $0` value = GET_LANES($0, values + j);\n$1",
                         {value, each("    PUT_LANES($1, x$0 + j, $4)\n")}))
            : format("FOR_CHUNK(j) {\n    const $0 value = values[j];\n$1",
                     {value, each("    x$0[j] = $4;\n")});
    program_.add_code(
        format(R"(INLINE void $0_put(const env_t* env, ulong i, $1 value) {
$2}
INLINE void $0_put_chunk(const env_t* env, ulong i, int mode, const $1* values) {
$3  $4  }
$5}
$6)",
               {name, value, each("  $2[i] = $4;\n"), each("  $1 x$0[CHUNK];\n"), apply,
                each("  WRITE_CHUNK($1, $3, $2 + i, x$0, mode);\n"), alignment_test(name)}));
  }

 private:
  struct leaf {
    std::string pointer;
    const device_type* type;
    std::string stored;
  };

  /// Repeats `pattern` with each buffer's number, element type, pointer, word type and stored term.
  UPSWEEP_COLD std::string each(std::string_view pattern) const {
    std::string all;
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      const leaf& it = leaves_[i];
      all += format(pattern, {i, program_.name_of(*it.type), it.pointer, chunk_.word_for(*it.type),
                              it.stored});
    }
    return all;
  }

  UPSWEEP_COLD std::string alignment_test(std::string_view name) const {
    return format("INLINE bool $0_aligned(const env_t* env, ulong i) {\n  return true$1;\n}\n",
                  {name, each(" && IS_ALIGNED($3, $2 + i)")});
  }

  program_text& program_;
  chunk_shape chunk_;
  std::vector<leaf> leaves_;
  bool lanewise_ = program_.wants_lanes;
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
  first.emit_store(hooks, {"value", &type_of<Value>(), has_lanes(type_of<Value>())});
  hooks.define_writer(name, type_of<Value>());
}

}  // namespace upsweep::detail
