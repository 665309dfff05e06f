// Every case. Those named "untuned/" show whether the speed is general: no policy is tuned for
// them, and they run at two sizes that are not powers of two.
#pragma once

#include "compacting.hpp"
#include "expressions.hpp"
#include "folding.hpp"
#include "merging.hpp"
#include "moving.hpp"
#include "number_types.hpp"
#include "random.hpp"
#include "searching.hpp"
#include "sorting.hpp"
#include "statistics.hpp"

namespace bench {

/// The cases that `library` can run.
template <class Library>
std::vector<test_case> cases_of(const Library& library, host_data& host) {
  case_table<Library> table{library, &host};
  add_moving(table);
  add_folding(table);
  add_searching(table);
  add_compacting(table);
  add_merging(table);
  add_sorting(table);
  add_statistics(table);
  add_expressions(table);
  add_random(table);
  add_number_types(table);
  return std::move(table.cases);
}

}  // namespace bench
