// A program of the user's own, built through the same cache as the library's.
#pragma once

#include <iterator>
#include <optional>
#include <upsweep/codegen/declarations.hpp>
#include <upsweep/runtime/program_cache.hpp>

namespace upsweep {
namespace detail {

struct program_state : built_program {
  static constexpr const char* noun = "program";
  std::optional<std::string> source;  ///< Absent if it came as a binary or a raw handle.
};

UPSWEEP_COLD inline std::string read_file(const std::string& file, const char* kind) {
  std::ifstream in(file, std::ios::binary);
  std::error_code ignored;
  if (!in || std::filesystem::is_directory(file, ignored)) {
    fail<invalid_argument>("cannot read the $0 file \"$1\"", {kind, file});
  }
  return {std::istreambuf_iterator<char>(in), {}};
}

UPSWEEP_COLD inline std::string read_source_file(const std::string& file) {
  const std::string text = read_file(file, "OpenCL C");
  // The compiler would stop reading at the first of them.
  if (text.find('\0') != std::string::npos) {
    fail<invalid_argument>("\"$0\" has zero bytes, as UTF-16 does. Save it as UTF-8.", {file});
  }
  return std::string(without_byte_order_mark(text));
}

/// Each struct has a guard of its own, so that definitions which share one can be joined.
UPSWEEP_COLD inline std::string definition_of(const device_type& type) {
  if (type.element != nullptr) return definition_of(*type.element);
  declarations out;
  std::string nested;
  for (const device_type::member& member : type.members) {
    const device_type* element = member.type;
    while (element->element != nullptr) element = element->element;
    out.name_of(*element);
    nested += definition_of(*element);
  }
  const std::size_t known = out.text().size();
  out.name_of(type);
  const std::string own = out.text().substr(known);
  if (own.empty()) return {};
  // A half's type is followed by the library's own functions for it.
  return format("$0\n#ifndef UPSWEEP_HAS_$1\n#define UPSWEEP_HAS_$1\n$2#endif\n",
                {nested, type.public_name(), own.substr(0, own.find("INLINE "))});
}

}  // namespace detail

/// The OpenCL C that defines `type_name<T>()` with the host's layout, for the user's own kernels.
template <device_value T>
std::string type_definition() {
  return detail::definition_of(detail::type_of<T>());
}

class program : public detail::shared_handle<cl_program, detail::program_state> {
 public:
  program() = default;

  /// Wraps `raw`. With `retain` false, takes over the caller's reference.
  explicit program(cl_program raw, bool retain = true)
      : shared_handle(detail::share<detail::program_state>()) {
    state().object = detail::handle<cl_program>(raw, retain);
  }
  template <detail::foreign<cl_program> Program>
  program(const Program& other) : program(other()) {}

  static program create_with_source(std::string_view text, const context& owner) {
    std::string source(detail::without_byte_order_mark(text));
    program made(detail::program_from_source(owner, source));
    made.state().source = std::move(source);
    return made;
  }

  static program create_with_source(const std::vector<std::string>& parts, const context& owner) {
    std::string text;
    for (const std::string& part : parts) text += part;
    return create_with_source(text, owner);
  }

  static program create_with_source_file(const std::string& file, const context& owner) {
    return create_with_source(detail::read_source_file(file), owner);
  }
  static program create_with_source_file(const std::vector<std::string>& files,
                                         const context& owner) {
    std::string text;
    for (const std::string& file : files) (text += detail::read_source_file(file)) += '\n';
    return create_with_source(text, owner);
  }

  /// For the context's first device. Runtimes do not check a binary, and a damaged one may crash.
  static program create_with_binary(const unsigned char* binary, std::size_t bytes,
                                    const context& owner) {
    return from_binary({reinterpret_cast<const char*>(binary), bytes}, owner);
  }
  static program create_with_binary(const std::vector<unsigned char>& binary,
                                    const context& owner) {
    return create_with_binary(binary.data(), binary.size(), owner);
  }
  static program create_with_binary_file(const std::string& file, const context& owner) {
    return from_binary(detail::read_file(file, "binary"), owner);
  }

  static program build_with_source(const std::string& source, const context& owner,
                                   const std::string& options = {}) {
    program made = create_with_source(source, owner);
    made.build(options);
    return made;
  }

  static program build_with_source_file(const std::string& file, const context& owner,
                                        const std::string& options = {}) {
    program made = create_with_source_file(file, owner);
    made.build(options);
    return made;
  }

  /// Builds for all of the program's devices. One made from source is replaced by the cache's, so
  /// take its raw handle afterwards.
  void build(const std::string& options = {}) {
    detail::program_state& self = state();
    if (!self.source) return detail::build_or_explain(get(), get_devices(), options, source());
    const auto cache = detail::program_cache::of(get_context());
    try {
      static_cast<detail::built_program&>(self) =
          cache->get(get_devices(), *self.source, options, "program");
      failure_log_.clear();
    } catch (const build_error& failure) {
      failure_log_ = failure.build_log();
      throw;
    }
  }

  /// Compiles for `link`. Neither step is cached.
  UPSWEEP_COLD void compile(const std::string& options = {}) {
    detail::program_state& self = state();
    // An earlier build has left the cache's program here, which others share.
    if (self.source) self.object = detail::program_from_source(get_context(), *self.source);
    failure_log_.clear();
    const cl_int code =
        clCompileProgram(get(), 0, nullptr, options.c_str(), 0, nullptr, nullptr, nullptr, nullptr);
    if (code == CL_COMPILE_PROGRAM_FAILURE || code == CL_BUILD_PROGRAM_FAILURE)
      fail_step(code, "compile");
    detail::check(code, "clCompileProgram");
  }

  template <class Programs = std::vector<program>>
  requires std::convertible_to<typename Programs::value_type, cl_program>
  static program link(const Programs& compiled, const context& owner,
                      const std::string& options = {}) {
    const std::vector<cl_program> raws(compiled.begin(), compiled.end());
    cl_int code = CL_SUCCESS;
    program linked(
        clLinkProgram(owner, 0, nullptr, options.c_str(), static_cast<cl_uint>(raws.size()),
                      raws.data(), nullptr, nullptr, &code),
        false);
    if (code == CL_LINK_PROGRAM_FAILURE) linked.fail_step(code, "link");
    detail::check(code, "clLinkProgram");
    return linked;
  }

  template <class T>
  T get_build_info(cl_program_build_info name, const device& target) const {
    return detail::query<T>("clGetProgramBuildInfo", [&](auto... tail) {
      return clGetProgramBuildInfo(get(), target, name, tail...);
    });
  }

  std::string build_log() const {
    return failure_log_.empty() ? detail::build_log(get(), get_devices().front()) : failure_log_;
  }

  std::string source() const {
    return state().source ? *state().source : get_info<std::string>(CL_PROGRAM_SOURCE);
  }

  /// For the program's first device.
  std::vector<unsigned char> binary() const {
    const std::string first = detail::binaries_of(state().object).front();
    return {first.begin(), first.end()};
  }

  context get_context() const { return context(get_info<cl_context>(CL_PROGRAM_CONTEXT)); }
  std::vector<device> get_devices() const {
    const auto ids = get_info<std::vector<cl_device_id>>(CL_PROGRAM_DEVICES);
    return {ids.begin(), ids.end()};
  }

  kernel create_kernel(const std::string& name) const { return state().create_kernel(name); }

 private:
  static program from_binary(const std::string& binary, const context& owner) {
    return program(detail::program_from_binaries(owner, {owner.get_device()}, {binary}));
  }

  [[noreturn]] UPSWEEP_COLD void fail_step(cl_int code, const char* step) const {
    const std::string log = get() != nullptr ? build_log() : "";
    throw build_error(code,
                      detail::format("the OpenCL C program does not $0 ($1).\n$2",
                                     {step, detail::error_name(code), log}),
                      log);
  }

  std::string failure_log_;
};

}  // namespace upsweep

/// Turns OpenCL C, written in place, into a string.
#define UPSWEEP_STRINGIZE_SOURCE(...) #__VA_ARGS__
