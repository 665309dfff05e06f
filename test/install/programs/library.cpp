#include "library.hpp"

#include <vector>

const library* get_library() {
  using ints = library::ints;
  static const library calls{
      [] {
        return ints(std::vector{1, 2, 3});
      },
      [](const ints& a, const ints& b, ints& out, upsweep::queue_ref queue) {
        upsweep::transform(a.begin(), a.end(), b.begin(), out.begin(), std::plus<>{}, queue);
      },
      [] {
        return upsweep::command_queue(upsweep::system::default_context(),
                                      upsweep::system::default_device());
      },
      [](int factor) {
        return upsweep::make_function_from_source<int(int)>(
                   "times", "int times(int x, int factor) { return x * factor; }")
            .with(factor);
      }};
  return &calls;
}

void start_work() {
  library::ints large(std::size_t{1} << 22);
  get_library()->add(large, large, large, {});
}
