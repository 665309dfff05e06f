// A program of the user's own, built through the same cache as the library's.
#pragma once

#include <iterator>
#include <optional>
#include <upsweep/runtime/program_cache.hpp>

namespace upsweep {
namespace detail {

struct program_state : built_program {
  static constexpr const char* noun = "program";
  std::optional<std::string> source;  ///< Absent if it came as a binary or a raw handle.
};

}  // namespace detail

class program : public detail::shared_handle<cl_program, detail::program_state> {
 public:
  program() = default;

  /// Wraps `raw`. With `retain` false, takes over the caller's reference.
  explicit program(cl_program raw, bool retain = true)
      : shared_handle(detail::share<detail::program_state>()) {
    state().object = detail::handle<cl_program>(raw, retain);
  }

  static program create_with_source(std::string_view text, const context& owner) {
    std::string source(detail::without_byte_order_mark(text));
    program made(detail::program_from_source(owner, source));
    made.state().source = std::move(source);
    return made;
  }

  static program create_with_source_file(const std::string& file, const context& owner) {
    std::ifstream in(file, std::ios::binary);
    std::error_code ignored;
    if (!in || std::filesystem::is_directory(file, ignored)) {
      detail::fail<invalid_argument>("cannot read the OpenCL C file \"$0\"", {file});
    }
    const std::string text(std::istreambuf_iterator<char>(in), {});
    // The compiler would stop reading at the first of them.
    if (text.find('\0') != std::string::npos) {
      detail::fail<invalid_argument>("\"$0\" has zero bytes, as UTF-16 does. Save it as UTF-8.",
                                     {file});
    }
    return create_with_source(text, owner);
  }

  /// For the context's first device.
  static program create_with_binary(const std::vector<unsigned char>& binary,
                                    const context& owner) {
    return program(detail::program_from_binaries(owner, {owner.get_device()},
                                                 {std::string(binary.begin(), binary.end())}));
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
  std::string failure_log_;
};

}  // namespace upsweep

/// Turns OpenCL C, written in place, into a string.
#define UPSWEEP_STRINGIZE_SOURCE(...) #__VA_ARGS__
