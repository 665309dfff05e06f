// Keeps a tuning for each device on disk, and picks the one that a new queue starts with.
#pragma once

#include <cstdio>
#include <upsweep/core/files.hpp>
#include <upsweep/tuning/tuning_text.hpp>

namespace upsweep {
namespace detail {

/// The driver's version is no part of the name, so that a tuning outlasts an update.
UPSWEEP_COLD inline std::string tuning_file(const device_traits& traits, bool serial) {
  constexpr std::size_t longest = 160;
  std::string name;
  for (const char c : lower_case(format("$0 $1", {traits.runtime, traits.name}))) {
    if (identifier_characters.find(c) != std::string_view::npos) {
      name += c;
    } else if (!name.ends_with('-')) {
      name += '-';
    }
  }
  return in_cache_folder(
      format("tuning/$0.$1.txt", {trim(name.substr(0, longest), "-"), serial ? "cpu" : "gpu"}));
}

/// A damaged file must not stop a program that runs well without it, nor go unnoticed.
UPSWEEP_COLD inline void apply_stored_tuning(tuning_with_origin& chosen,
                                             const device_traits& traits) {
  const std::string file = tuning_file(traits, chosen.values.serial);
  std::error_code ignored;
  if (!std::filesystem::exists(os::path_of(file), ignored)) return;
  try {
    chosen = {read_tuning(read_file(os::path_of(file), 1 << 20), chosen.values, traits),
              "stored in " + file};
  } catch (const invalid_argument& damage) {
    constexpr std::size_t longest = 400;  // it quotes a line, which may be the whole file
    const std::string cause =
        format("$0 is not used: $1", {file, trim(damage.what(), ".").substr(0, longest)});
    chosen.origin += "; " + cause;
    static std::atomic<bool> has_warned = false;
    if (!has_warned.exchange(true)) {
      std::fprintf(stderr, "upsweep: %s. Correct it, remove it or run upsweep-tune.\n",
                   cause.c_str());
    }
  }
}

UPSWEEP_COLD inline tuning_with_origin default_tuning(const device_traits& traits) {
  tuning_with_origin chosen = built_in_tuning(traits);
  apply_stored_tuning(chosen, traits);
  collective_form& form = chosen.values.collectives;
  form = static_cast<collective_form>(
      chosen_setting("UPSWEEP_COLLECTIVES", collective_names, static_cast<std::size_t>(form)));
  if (!can_use(traits, chosen.values, form)) {
    fail<unsupported>(
        "UPSWEEP_COLLECTIVES is $0, which $1 cannot use under the $2 policy. Unset it.",
        {to_string(form), traits.name, chosen.values.serial ? "CPU" : "GPU"});
  }
  return chosen;
}

}  // namespace detail

/// The tuning that a device's queues start with: the built-in one, changed by the device's file.
inline tuning default_tuning(const device& target) {
  return detail::default_tuning(detail::device_traits(target)).values;
}

/// Where `default_tuning` comes from, in words, and why a damaged file is not used.
inline std::string tuning_origin(const device& target) {
  return detail::default_tuning(detail::device_traits(target)).origin;
}

/// Where the device's tuning is stored, if it has one. Empty if the cache is off.
inline std::string tuning_file(const device& target) {
  return detail::tuning_file(detail::device_traits(target), built_in_tuning(target).serial);
}

/// Stores the tile policies and collectives for the device's later queues, in any process.
inline void save_tuning(const device& target, const tuning& values) {
  const detail::device_traits traits(target);
  const tuning usual = detail::table_for(traits, values.serial).values;
  const std::string text = detail::format(
      "$0 $1\n# For $2 on $3.\n"
      "# A policy is group_size, item_bytes, groups_per_unit. Those in comments are built in.\n"
      "driver = $4\n$5",
      {detail::tuning_header, detail::tuning_version, traits.name, traits.runtime, traits.driver,
       detail::tuning_lines(values, &usual)});
  detail::read_tuning(text, usual, traits);  // refuses now what it would refuse later

  const std::string file = detail::tuning_file(traits, values.serial);
  if (file.empty()) {
    detail::fail<invalid_argument>(
        "there is no folder for a tuning. Set UPSWEEP_CACHE_DIR to one, rather than off.");
  }
  std::error_code failed;
  std::filesystem::create_directories(
      std::filesystem::path(detail::os::path_of(file)).parent_path(), failed);
  if (!failed) failed = detail::replace_file(file, text);
  if (failed) {
    detail::fail<error>("cannot write $0: $1. Set UPSWEEP_CACHE_DIR to another folder.",
                        {file, failed.message()});
  }
}

}  // namespace upsweep
