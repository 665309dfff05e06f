// Turns NVIDIA's binaries, which are PTX text, into machine code.
//
// Assembling PTX is half of a build. The driver normally caches that half itself. Where its cache
// is switched off, the CUDA library that comes with the driver does the assembling, once: OpenCL
// loads the result in milliseconds. That takes a CUDA context, and so device memory, for a moment,
// which is why it is not done always.
#pragma once

#include <array>
#include <string>
#include <upsweep/core/device.hpp>
#include <upsweep/core/os.hpp>
#include <upsweep/core/settings.hpp>

namespace upsweep::detail {

class ptx_assembler {
 public:
  /// Whether `binary` is PTX that would be assembled at every load, and that needs nothing from
  /// OpenCL's own assembling: no options for it, no images and no printf.
  static bool is_needed(std::string_view binary, std::string_view options) {
    return setting("CUDA_CACHE_DISABLE") == "1" && contains(binary, "NVIDIA NVVM Compiler") &&
           !contains(options, "-cl-nv-") && !contains(binary, "ref ") &&
           !contains(binary, ".extern");
  }

  /// The machine code, or `ptx` itself if CUDA cannot make it.
  UPSWEEP_COLD static std::string assemble(const std::string& ptx, const device& target) {
    constexpr int ptx_input = 1;  // CU_JIT_INPUT_PTX
    std::string code = ptx;
    void* cuda_context = nullptr;
    if (!call("cuInit", 0U) || !call("cuCtxCreate_v2", &cuda_context, 0U, same_model(target)))
      return code;
    if (void* link = nullptr; call("cuLinkCreate_v2", 0U, none, none, &link)) {
      const char* bytes = nullptr;
      std::size_t size = 0;
      if (call("cuLinkAddData_v2", link, ptx_input, ptx.c_str(), ptx.size() + 1, "upsweep", 0U,
               none, none) &&
          call("cuLinkComplete", link, &bytes, &size)) {
        code.assign(bytes, size);
      }
      call("cuLinkDestroy", link);
    }
    call("cuCtxDestroy_v2", cuda_context);
    return code;
  }

 private:
  static constexpr void* none = nullptr;

  template <class... Arguments>
  static bool call(const char* name, Arguments... arguments) {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(os::find_cuda_function(name));
    return function != nullptr && function(arguments...) == 0;
  }

  /// A CUDA device that runs the same machine code as `target`, or one that does not exist.
  static int same_model(const device& target) {
    std::array<char, 256> name{};
    int number = 0;
    while (call("cuDeviceGetName", name.data(), int{name.size()}, number) &&
           target.name() != name.data()) {
      ++number;
    }
    return number;
  }
};

}  // namespace upsweep::detail
