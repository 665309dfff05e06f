// The programs of one context: each is looked for in memory, then on disk, and only then built.
#pragma once

#include <forward_list>
#include <upsweep/core/statistics.hpp>
#include <upsweep/runtime/binary_saver.hpp>
#include <upsweep/runtime/build_report.hpp>

namespace upsweep::detail {

struct built_program {
  handle<cl_program> object;
  std::shared_ptr<first_launch> record = share<first_launch>();

  UPSWEEP_COLD kernel create_kernel(const std::string& name) const {
    cl_int code = CL_SUCCESS;
    kernel made(clCreateKernel(object, name.c_str(), &code), false);
    if (code == CL_INVALID_KERNEL_NAME) {
      throw opencl_error(
          code, format("the program has no kernel \"$0\" (CL_INVALID_KERNEL_NAME). It has: $1",
                       {name, object.get_info<std::string>(CL_PROGRAM_KERNEL_NAMES)}));
    }
    check(code, "clCreateKernel");
    made.state().program_launch = record;
    return made;
  }
};

inline handle<cl_program> program_from_source(const context& owner, const std::string& source) {
  const char* text = source.c_str();
  return UPSWEEP_CL_CREATE(clCreateProgramWithSource, owner.get(), 1U, &text, nullptr);
}

UPSWEEP_COLD inline handle<cl_program> program_from_binaries(
    const context& owner, const std::vector<device>& devices,
    const std::vector<std::string>& binaries) {
  const std::vector<cl_device_id> ids(devices.begin(), devices.end());
  std::vector<std::size_t> sizes(binaries.size());
  std::vector<const unsigned char*> bytes(binaries.size());
  for (std::size_t i = 0; i < binaries.size(); ++i) {
    sizes[i] = binaries[i].size();
    bytes[i] = reinterpret_cast<const unsigned char*>(binaries[i].data());
  }
  return UPSWEEP_CL_CREATE(clCreateProgramWithBinary, owner.get(), static_cast<cl_uint>(ids.size()),
                           ids.data(), sizes.data(), bytes.data(), nullptr);
}

class program_cache {
 public:
  explicit program_cache(context owner) : owner_(std::move(owner)) {}

  /// The cache of `owner`. It lasts while a queue uses it, or while it is among the latest few.
  UPSWEEP_COLD static std::shared_ptr<program_cache> of(const context& owner) {
    constexpr std::size_t most_idle = 4;
    auto& [mutex, caches] = immortal<registry>();
    const std::lock_guard lock(mutex);
    std::shared_ptr<program_cache> found;
    std::size_t idle = 0;
    caches.remove_if([&](const std::shared_ptr<program_cache>& cache) {
      if (cache->owner_ == owner.get()) found = cache;
      return cache == found || (cache.use_count() == 1 && ++idle >= most_idle);
    });
    caches.push_front(found ? found : share<program_cache>(owner));
    return caches.front();
  }

  UPSWEEP_COLD static void forget(const context& owner) {
    auto& [mutex, caches] = immortal<registry>();
    const std::lock_guard lock(mutex);
    caches.remove_if([&](const auto& cache) { return cache->owner_ == owner.get(); });
  }

  /// `label` names the file in `UPSWEEP_DUMP_DIR`.
  UPSWEEP_COLD built_program get(const std::vector<device>& devices, const std::string& source,
                                 const std::string& options, std::string_view label) {
    dump(source, options, label);
    // The key cannot see what an included file holds.
    if (includes_file(source) || contains(options, "-include")) {
      return compile(devices, source, options);
    }
    const std::string recipe = format("$0\n$1", {options, source});
    const std::string key =
        format("$0 $1 $2",
               {reinterpret_cast<std::uintptr_t>(devices.front().get()), devices.size(), recipe});
    // Compilers take a lock of their own, so little is lost by building one program at a time.
    const std::lock_guard one_builder(mutex_);
    for (const entry& known : entries_) {
      if (known.key == key) return known.program;
    }
    const disk_cache disk = disk_cache::from_settings();
    built_program made = load(disk, devices, recipe, options);
    if (made.object == nullptr) {
      made = compile(devices, source, options);
      if (disk.prepare())
        binary_saver::instance().add({made.object, devices.front(), recipe, made.record, disk});
    }
    // Kernels in use keep their programs, and the rest come back from disk.
    if (++added_ % most_programs == 0) entries_.clear();
    entries_.push_front({key, made});
    return made;
  }

 private:
  struct registry {
    std::mutex mutex;
    std::forward_list<std::shared_ptr<program_cache>> caches;  // the most recently used first
  };

  struct entry {
    std::string key;
    built_program program;
  };

  static constexpr std::size_t most_programs = 1024;

  static bool includes_file(std::string_view source) {
    while (!source.empty()) {
      take_until(source, '#');
      if (trim(source).starts_with("include")) return true;
    }
    return false;
  }

  UPSWEEP_COLD built_program compile(const std::vector<device>& devices, const std::string& source,
                                     const std::string& options) const {
    built_program made{program_from_source(owner_, source)};
    build_or_explain(made.object, devices, options, source);
    ++counters().source_builds;
    return made;
  }

  /// Without an object if the disk has nothing of use.
  UPSWEEP_COLD built_program load(const disk_cache& disk, const std::vector<device>& devices,
                                  const std::string& recipe, const std::string& options) const {
    std::vector<std::string> binaries;
    for (const device& target : devices) {
      binaries.push_back(disk.load(binary_key(target, recipe)));
      if (binaries.back().empty()) return {};
    }
    try {
      built_program made{program_from_binaries(owner_, devices, binaries)};
      build_or_explain(made.object, devices, options, "");
      ++counters().binary_loads;
      return made;
    } catch (const opencl_error&) {
      return {};  // the driver changed without changing its version
    }
  }

  UPSWEEP_COLD static void dump(const std::string& source, const std::string& options,
                                std::string_view label) {
    const std::string folder = folder_setting("UPSWEEP_DUMP_DIR");
    if (folder.empty()) return;
    const std::string text = format("$0\n// Build options: $1\n", {source, options});
    const std::string file = format("$0/$1-$2.cl", {folder, label, checksum(text)});
    std::error_code ignored;
    std::filesystem::create_directories(os::path_of(folder), ignored);
    if (!write_file(os::path_of(file), text)) {
      fail<invalid_argument>("cannot write $0. Set UPSWEEP_DUMP_DIR to a writable folder.", {file});
    }
  }

  context owner_;
  std::mutex mutex_;
  std::forward_list<entry> entries_;
  std::size_t added_ = 0;
};

}  // namespace upsweep::detail
