// Thrust, for what CUB lacks. Its temporaries come from memory allocated beforehand.

#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/find.h>
#include <thrust/for_each.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/logical.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/unique.h>

#include "../cases/all.hpp"
#include "cuda_data.hpp"

// The harness waits for the stream, so Thrust need not.
#define BENCH_CALL(target) thrust::target(thrust::cuda::par_nosync(fresh_scratch()), arguments...)

namespace bench {
namespace {

struct scratch_allocator {
  using value_type = char;

  char* allocate(std::ptrdiff_t bytes) {
    if (bytes > end - next) throw std::bad_alloc();
    return std::exchange(next, next + (bytes + 255) / 256 * 256);
  }

  void deallocate(char*, std::size_t) {}

  char *next, *end;
};

// Thrust has no generator of ranges: each element jumps an engine to its own place.
template <class Distribution>
struct draw_at {
  BENCH_HOST_DEVICE float operator()(std::ptrdiff_t i) const {
    thrust::default_random_engine engine;
    engine.discard(i);
    Distribution distribution;
    return distribution(engine);
  }
};

struct thrust_library : cuda_library {
  using cuda_library::cuda_library;

  scratch_allocator& fresh_scratch() {
    char* const start = static_cast<char*>(arrays->scratch);
    return scratch = {start, start + arrays->scratch_bytes};
  }

  BENCH_FORWARD_COMMON()
  BENCH_FORWARD(is_sorted_until, partition_point, lower_bound, upper_bound, equal_range,
                binary_search, remove, remove_if, remove_copy, remove_copy_if, unique,
                unique_by_key, partition, partition_copy, for_each_n, replace_if, replace_copy,
                replace_copy_if, gather, gather_if, scatter, scatter_if)
  BENCH_FORWARD_AS(copy_adapted, copy)
  BENCH_FORWARD_AS(lower_bound_each, lower_bound)
  BENCH_FORWARD_AS(upper_bound_each, upper_bound)
  BENCH_FORWARD_AS(binary_search_each, binary_search)
  BENCH_FORWARD_AS(tabulate, tabulate)

  void random_uniform(float* first, float* last) {
    tabulate(first, last, draw_at<thrust::uniform_real_distribution<float>>{});
  }

  void random_normal(float* first, float* last) {
    tabulate(first, last, draw_at<thrust::normal_distribution<float>>{});
  }

  void shuffle(u32* first, u32* last) {
    thrust::default_random_engine engine;
    thrust::shuffle(thrust::cuda::par_nosync(fresh_scratch()), first, last, engine);
  }

  scratch_allocator scratch{};
};

}  // namespace

implementation thrust_peer(const std::shared_ptr<cuda_data>& data) {
  return {"thrust", data, cases_of(thrust_library(*data), data->host)};
}

}  // namespace bench
