// What every algorithm does with an empty, reversed or overlong range.
#include "support/checks.hpp"

namespace {

using iterator = us::buffer_iterator<int>;

/// The algorithms that write one element for each of `[first, last)`, and may read as many
/// `others`.
std::vector<std::function<iterator()>> writing_calls(const iterator& first, const iterator& last,
                                                     const iterator& others, const iterator& out) {
  const std::plus<> add;
  return {
      [=] { return us::copy(first, last, out); },
      [=] { return us::transform(first, last, out, std::negate{}); },
      [=] { return us::inclusive_scan(first, last, out); },
      [=] { return us::exclusive_scan(first, last, out, 1); },
      [=] { return us::partial_sum(first, last, out, std::minus{}); },
      [=] { return us::transform_inclusive_scan(first, last, out, add, std::negate{}); },
      [=] { return us::transform_exclusive_scan(first, last, out, 1, add, std::negate{}); },
      [=] { return us::transform(first, last, others, out, add); },
      [=] { return us::segmented_inclusive_scan(first, last, others, out); },
      [=] { return us::segmented_exclusive_scan(first, last, others, out, 1); },
      [=] { return us::inclusive_scan_by_key(first, last, others, out); },
      [=] { return us::exclusive_scan_by_key(first, last, others, out, 1); },
  };
}
constexpr std::size_t calls_with_one_input = 7;

std::vector<std::function<int()>> folding_calls(const iterator& first, const iterator& last,
                                                int init) {
  return {
      [=] { return us::reduce(first, last, init); },
      [=] { return us::transform_reduce(first, last, init, std::plus{}, std::negate{}); },
      [=] { return us::accumulate(first, last, init, std::minus{}); },
      [=] { return us::inner_product(first, last, first, init); },
  };
}

std::vector<std::function<void()>> updating_calls(const iterator& first, const iterator& last) {
  return {[=] { us::fill(first, last, 1); }, [=] { us::iota(first, last, 1); },
          [=] { us::for_each(first, last, _1 *= 2); }};
}

TEST(RangeChecks, AnEmptyRangeCostsNothing) {
  us::vector<int> none;
  us::vector<int> some(3);
  const auto cost = cost_of([&] {
    for (const iterator& at : {none.begin(), some.begin(), some.end()}) {
      for (const auto& call : writing_calls(at, at, at, at)) EXPECT_EQ(call(), at);
      for (const auto& call : folding_calls(at, at, 42)) EXPECT_EQ(call(), 42);
      for (const auto& call : updating_calls(at, at)) call();
      EXPECT_TRUE(us::to_host(at, at).empty());
    }
  });
  EXPECT_EQ(cost.source_builds + cost.kernel_launches, 0U);
}

TEST(RangeChecks, AReversedRangeThrows) {
  us::vector<int> x(9, 5);
  const iterator first = x.begin() + 4;
  const iterator last = x.begin() + 1;
  const auto expect_refused = [](const auto& calls) {
    for (const auto& call : calls) EXPECT_TRUE(throws<us::invalid_argument>(call, {"3", "swap"}));
  };
  expect_refused(writing_calls(first, last, first, first));
  expect_refused(folding_calls(first, last, 0));
  expect_refused(updating_calls(first, last));
  const int host[3] = {};
  EXPECT_THROW(us::copy(host + 3, host + 0, first), us::invalid_argument);
  EXPECT_TRUE(holds(x, std::vector(9, 5)));
}

TEST(RangeChecks, AShortOutputThrowsBeforeAnythingIsWritten) {
  us::vector<int> x(10, 1);
  us::vector<int> out(9, 5);
  out.reserve(100);
  for (const auto& call : writing_calls(x.begin(), x.end(), x.begin(), out.begin())) {
    EXPECT_TRUE(throws<us::invalid_argument>(call, {"output is too short", "10", "9"}));
  }
  for (const auto& call : updating_calls(out.begin(), out.end() + 1)) {
    EXPECT_TRUE(throws<us::invalid_argument>(call, {"too short"}));
  }
  EXPECT_THROW(us::copy(std::vector(10, 1), out.begin()), us::invalid_argument);
  EXPECT_THROW(us::copy(x.begin(), x.begin() + 2, out.begin() - 1), us::invalid_argument);
  EXPECT_THROW(us::reduce(x, out.end()), us::invalid_argument);
  EXPECT_THROW(us::copy(x, us::vector<int>().begin()), us::invalid_argument);
  EXPECT_TRUE(holds(out, std::vector(9, 5)));
}

TEST(RangeChecks, AShortInputThrows) {
  us::vector<int> x(10, 1);
  const auto calls = writing_calls(x.begin(), x.end(), x.begin() + 1, x.begin());
  for (std::size_t i = calls_with_one_input; i < calls.size(); ++i) {
    EXPECT_TRUE(throws<us::invalid_argument>(calls[i], {"input is too short"}));
  }
  for (const auto& call : folding_calls(x.begin(), x.end() + 1, 0)) {
    EXPECT_TRUE(throws<us::invalid_argument>(call, {"input is too short"}));
  }
}

TEST(RangeChecks, EndsOfTwoContainersThrow) {
  const us::vector<int> x(3);
  const us::vector<int> y(3);
  EXPECT_TRUE(throws<us::invalid_argument>([&] { us::reduce(x.begin(), y.end()); },
                                           {"different containers"}));
}

}  // namespace
