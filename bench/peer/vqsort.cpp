// Highway's vectorised quicksort, on one thread. It sorts numbers only.

#include <hwy/contrib/sort/vqsort.h>

#include "../cases/sorting.hpp"
#include "../host_library.hpp"

namespace bench {
namespace {

struct vqsort : host_library {
  using host_library::host_library;

  template <class T>
  requires(sizeof(T) > 1) void sort(T* first, T* last) const {
    (*sorter)(first, last - first, hwy::SortAscending{});
  }

  void sort(u32* first, u32* last, greater) const {
    (*sorter)(first, last - first, hwy::SortDescending{});
  }

  void segmented_sort(u32* keys, const u32* offsets, const u32* last) const {
    for (; offsets + 1 != last; ++offsets) sort(keys + offsets[0], keys + offsets[1]);
  }

  std::shared_ptr<const hwy::Sorter> sorter = std::make_shared<hwy::Sorter>();
};

}  // namespace

implementation vqsort_peer(host_data& host) {
  case_table<vqsort> table{vqsort(host), &host};
  add_sorting(table);
  return {"vqsort", std::make_shared<host_memory>(host), std::move(table.cases)};
}

}  // namespace bench
