// The right answers to the sorting cases. The serial sorts would take half a minute for each.
#pragma once

#include "implementation.hpp"

namespace bench {

/// Has the sorting cases, and is never timed. It sorts fully where less is asked for.
implementation sorted_answers(host_data& host);

void sort_words(u32* first, u32* last);

}  // namespace bench
