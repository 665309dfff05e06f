// The elements that statistics are taken of.
#pragma once

#include <upsweep/iterator/concepts.hpp>

namespace upsweep::detail {

template <class T>
concept real_number = std::is_arithmetic_v<T> || std::is_same_v<T, half>;

template <class It>
concept real_iterator = device_iterator<It> && real_number<value_of<It>>;

/// The type in which a kernel holds one.
template <class T>
using sample_t = std::conditional_t<std::is_same_v<T, half>, float,
                                    std::conditional_t<std::is_same_v<T, bool>, cl_uchar, T>>;

/// Names a scalar type, and its vector with the suffix 16.
UPSWEEP_COLD inline void name_lanes(program_text& program, const char* name,
                                    const device_type& type) {
  program.add_code(format("typedef $0` $1`;\n", {program.name_of(type), name}), true);
}

}  // namespace upsweep::detail
