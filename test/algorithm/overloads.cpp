// Each overload of each algorithm, with iterators and with a range, with and without a queue.
#include "support/checks.hpp"

#define ALGORITHM(name) [](auto&&... arguments) { return us::name(arguments...); }

namespace {

class Overloads : public testing::Test {
 protected:
  /// Calls `check(call)` for each form.
  template <class Check, class Algorithm, class Range, class... Rest>
  static void in_each_form(Check check, Algorithm algorithm, Range& range, Rest... rest) {
    check([&] { return algorithm(range.begin(), range.end(), rest...); });
    check([&] { return algorithm(range.begin(), range.end(), rest..., second_queue()); });
    check([&] { return algorithm(range, rest...); });
    check([&] { return algorithm(range, rest..., second_queue()); });
  }

  static auto returns(int expected) {
    return [=](const std::function<int()>& call) { EXPECT_EQ(call(), expected); };
  }

  auto stores(int expected) {
    return [this, expected](const std::function<void()>& call) {
      result = 0;
      call();
      EXPECT_EQ(result, expected);
    };
  }

  auto leaves(const std::vector<int>& expected) {
    return [this, expected](const std::function<void()>& call) {
      us::copy(std::vector{-1, -1, -1, -1}, out.begin());
      call();
      EXPECT_TRUE(holds(out, expected));
    };
  }

  auto writes(const std::vector<int>& expected) {
    return [this, expected](const std::function<us::buffer_iterator<int>()>& call) {
      leaves(expected)([&] { EXPECT_EQ(call(), out.end()); });
    };
  }

  static constexpr std::plus<> add{};
  static constexpr std::multiplies<> times{};
  static constexpr std::negate<> negate{};
  static constexpr std::minus<> minus{};

  const us::vector<int> x{2, 3, 4, 5};
  const us::vector<int> y{1, 0, 2, 0};
  const us::vector<int> keys{7, 7, 8, 8};
  us::vector<int> out{0, 0, 0, 0};
  int result = 0;
};

TEST_F(Overloads, Copy) {
  const std::vector host{6, 7, 8, 9};
  const us::vector<int> one{11};
  in_each_form(writes({2, 3, 4, 5}), ALGORITHM(copy), x, out.begin());
  in_each_form(writes(host), ALGORITHM(copy), host, out.begin());
  in_each_form(stores(11), ALGORITHM(copy), one, &result);
  in_each_form(
      [](auto call) {
        EXPECT_EQ(call(), (std::vector{2, 3, 4, 5}));
      },
      ALGORITHM(to_host), x);
}

TEST_F(Overloads, FillIotaAndForEach) {
  in_each_form(leaves({9, 9, 9, 9}), ALGORITHM(fill), out, 9);
  in_each_form(leaves({3, 4, 5, 6}), ALGORITHM(iota), out, 3);
  in_each_form(leaves({-2, -2, -2, -2}), ALGORITHM(for_each), out, _1 *= 2);
}

TEST_F(Overloads, Transform) {
  in_each_form(writes({-2, -3, -4, -5}), ALGORITHM(transform), x, out.begin(), negate);
  in_each_form(writes({1, 3, 2, 5}), ALGORITHM(transform), x, y.begin(), out.begin(), minus);
}

TEST_F(Overloads, Reduce) {
  const auto reduce = ALGORITHM(reduce);
  in_each_form(returns(14), reduce, x);
  in_each_form(returns(24), reduce, x, 10);
  in_each_form(returns(1200), reduce, x, 10, times);
  in_each_form(stores(14), reduce, x, &result);
  in_each_form(stores(120), reduce, x, &result, times);
  in_each_form(leaves({-1, 14, -1, -1}), reduce, x, out.begin() + 1);
  in_each_form(leaves({-1, -1, -1, 120}), reduce, x, out.begin() + 3, times);
}

TEST_F(Overloads, TransformReduce) {
  const auto reduce = ALGORITHM(transform_reduce);
  in_each_form(returns(86), reduce, x, 100, add, negate);
  in_each_form(returns(111), reduce, x, y.begin(), 100, add, minus);
  in_each_form(returns(110), reduce, x, y.begin(), 100);
  in_each_form(stores(-14), reduce, x, &result, negate, add);
  in_each_form(stores(11), reduce, x, y.begin(), &result, minus, add);
  in_each_form(leaves({-14, -1, -1, -1}), reduce, x, out.begin(), negate, add);
  in_each_form(leaves({11, -1, -1, -1}), reduce, x, y.begin(), out.begin(), minus, add);
}

TEST_F(Overloads, AccumulateAndInnerProduct) {
  in_each_form(returns(24), ALGORITHM(accumulate), x, 10);
  in_each_form(returns(1200), ALGORITHM(accumulate), x, 10, times);
  in_each_form(returns(86), ALGORITHM(accumulate), x, 100, minus);
  in_each_form(returns(110), ALGORITHM(inner_product), x, y.begin(), 100);
  in_each_form(returns(83), ALGORITHM(inner_product), x, y.begin(), 100, minus, add);
}

TEST_F(Overloads, InclusiveScanAndPartialSum) {
  const auto scan = ALGORITHM(inclusive_scan);
  in_each_form(writes({2, 5, 9, 14}), scan, x, out.begin());
  in_each_form(writes({2, 6, 24, 120}), scan, x, out.begin(), times);
  in_each_form(writes({12, 15, 19, 24}), scan, x, out.begin(), add, 10);
  const auto partial_sum = ALGORITHM(partial_sum);
  in_each_form(writes({2, 5, 9, 14}), partial_sum, x, out.begin());
  in_each_form(writes({2, 6, 24, 120}), partial_sum, x, out.begin(), times);
  in_each_form(writes({2, -1, -5, -10}), partial_sum, x, out.begin(), minus);
}

TEST_F(Overloads, ExclusiveScan) {
  const auto scan = ALGORITHM(exclusive_scan);
  in_each_form(writes({0, 2, 5, 9}), scan, x, out.begin());
  in_each_form(writes({10, 12, 15, 19}), scan, x, out.begin(), 10);
  in_each_form(writes({1, 2, 6, 24}), scan, x, out.begin(), 1, times);
}

TEST_F(Overloads, TransformScans) {
  const auto inclusive = ALGORITHM(transform_inclusive_scan);
  in_each_form(writes({-2, -5, -9, -14}), inclusive, x, out.begin(), add, negate);
  in_each_form(writes({8, 5, 1, -4}), inclusive, x, out.begin(), add, negate, 10);
  in_each_form(writes({10, 8, 5, 1}), ALGORITHM(transform_exclusive_scan), x, out.begin(), 10, add,
               negate);
}

TEST_F(Overloads, SegmentedScans) {
  const auto inclusive = ALGORITHM(segmented_inclusive_scan);
  in_each_form(writes({2, 5, 4, 9}), inclusive, x, y.begin(), out.begin());
  in_each_form(writes({2, 6, 4, 20}), inclusive, x, y.begin(), out.begin(), times);
  const auto exclusive = ALGORITHM(segmented_exclusive_scan);
  in_each_form(writes({10, 12, 10, 14}), exclusive, x, y.begin(), out.begin(), 10);
  in_each_form(writes({10, 20, 10, 40}), exclusive, x, y.begin(), out.begin(), 10, times);
}

// With `less` as the predicate, a swap of its arguments would show.
TEST_F(Overloads, ScansByKey) {
  const std::less<> rising;
  const auto inclusive = ALGORITHM(inclusive_scan_by_key);
  in_each_form(writes({2, 5, 4, 9}), inclusive, keys, x.begin(), out.begin());
  in_each_form(writes({2, 3, 7, 5}), inclusive, keys, x.begin(), out.begin(), rising);
  in_each_form(writes({2, 3, 12, 5}), inclusive, keys, x.begin(), out.begin(), rising, times);
  const auto exclusive = ALGORITHM(exclusive_scan_by_key);
  in_each_form(writes({10, 12, 10, 14}), exclusive, keys, x.begin(), out.begin(), 10);
  in_each_form(writes({10, 10, 13, 10}), exclusive, keys, x.begin(), out.begin(), 10, rising);
  in_each_form(writes({10, 10, 30, 10}), exclusive, keys, x.begin(), out.begin(), 10, rising,
               times);
}

}  // namespace
