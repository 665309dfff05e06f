// A user's program: containers, algorithms, a struct, a function in OpenCL C and an exception.
#include <upsweep/upsweep.hpp>
#include <vector>

#include "expect.hpp"

namespace us = upsweep;

static_assert(UPSWEEP_VERSION >= 100);

// Where `long double` is no wider than `double`, streamed sums rest on this.
static_assert([] {
  us::detail::compensated_sum<double> sum(0x1p53);
  sum.add(1);
  return sum.add(1);
}() == 0x1p53 + 2);

#ifdef HAS_OTHERS_MACROS
static_assert(max(1, 2) == 2 && Complex == 0, "the macros are back");
#endif

// A `long` has 32 bits on Windows and 64 elsewhere.
struct account {
  char kind;
  long balance;
  long long limit;
};
UPSWEEP_ADAPT_STRUCT(account, account, (kind, balance, limit))

int main() {
  const us::vector<account> accounts(std::vector<account>{{'a', -1, 2}, {'b', 3, 1LL << 40}});
  UPSWEEP_FUNCTION(long long, room, (account each), { return each.limit + each.balance; });
  us::vector<long long> rooms(accounts.size());
  us::transform(accounts, rooms.begin(), room);
  us::inclusive_scan(rooms, rooms.begin());
  EXPECT(us::to_host(rooms) == std::vector{1LL, (1LL << 40) + 4});

  try {
    us::transform(accounts, rooms.begin() + 1, room);
  } catch (const us::invalid_argument&) {
    return 0;
  }
  return 1;
}
