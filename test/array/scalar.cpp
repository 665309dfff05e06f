// Scalars on the device: in expressions, as arguments of algorithms, and as targets.
#include <sstream>

#include "support/checks.hpp"

namespace {

using ints = std::vector<int>;

TEST(Scalar, HoldsAValue) {
  us::scalar<int> a;
  EXPECT_EQ(a.read(), 0);
  a = 7;
  us::scalar<int> b = a;
  a += b * 2;
  EXPECT_EQ(std::pair(a.read(), b.read()), std::pair(21, 7));

  const auto doubled = b * 2;
  b = {4};
  b = 7.5;
  EXPECT_EQ(doubled.read(), 14);

  std::swap(a, b);
  us::scalar<int> moved = std::move(a);
  a = b;
  const us::scalar<float> ratio = a / (moved + 1.F);
  EXPECT_EQ(ratio.read(), 2.625F);

  const us::scalar<padded> record(padded{1, 2, 3});
  us::vector<padded> records(2);
  records = record;
  EXPECT_TRUE(holds(records, {{1, 2, 3}, {1, 2, 3}}));
}

TEST(Scalar, AndItsExpressionsConvertToHostValues) {
  const us::scalar<float> a = 16;
  const float product = a * a;
  EXPECT_EQ(product, 256);
  EXPECT_EQ(std::sqrt(a), 4);
  EXPECT_TRUE(a > 15.F);
  EXPECT_FALSE(a > 16.F);
  EXPECT_TRUE(static_cast<bool>(a * a));
  const std::vector<float> none;
  EXPECT_FALSE(!none.empty() && none.at(0) < a);
  std::ostringstream text;
  text << a << ' ' << a * a;
  EXPECT_EQ(text.str(), "16 256");
}

/// Were any of these calls to wait for the queue, it would never return.
TEST(Scalar, StandsForAHostValueWithoutWaiting) {
  const us::command_queue queue = new_queue();
  const us::vector<int> x({1, 2, 3}, queue);
  std::vector<us::vector<int>> out;
  out.reserve(7);
  for (int i = 0; i < 7; ++i) out.emplace_back(3, queue);
  us::scalar<int> total(queue);
  us::scalar<std::int64_t> squares(queue);
  us::scalar<int> least(queue);
  const auto halved = total / 2;
  UPSWEEP_CLOSURE(int, offset, (int v), (total, halved), { return v + total + halved - 3; });
  const auto enqueue_all = [&] {
    us::reduce(x, &total);
    const us::scalar<int> two(2, queue);
    us::transform(x, out[0].begin(), _1 * total);
    us::transform(x, out[1].begin(), [&](auto v) { return offset(v) - two; });
    us::fill(out[2], total + 1);
    us::iota(out[3], total);
    us::exclusive_scan(x, out[4].begin(), total);
    us::replace_copy(x, out[5].begin(), two, total);
    us::copy_n(us::make_constant_iterator(total), 3, out[6].begin());
    us::transform_reduce(x, &squares, _1 * _1, us::plus<>{});
    least = us::lazy::min_value(x * total);
    total = 100;
    total *= two;
  };
  enqueue_all();  // the first run builds kernels, and may wait to save them
  queue.finish();
  const us::user_event gate(queue.get_context());
  queue.enqueue_barrier(gate);
  enqueue_all();
  gate.set_status(us::event::complete);

  const ints expected[] = {{6, 12, 18}, {5, 6, 7}, {7, 7, 7}, {6, 7, 8},
                           {6, 7, 9},   {1, 6, 3}, {6, 6, 6}};
  for (std::size_t i = 0; i < out.size(); ++i) EXPECT_TRUE(holds(out[i], expected[i])) << i;
  EXPECT_EQ(squares.read(), 14);
  EXPECT_EQ(least.read(), 6);
  EXPECT_EQ(total.read(), 200);
}

TEST(Scalar, AsTheValueOfAlgorithmsThatReturnToTheHost) {
  us::vector<int> x{1, 2, 2, 3};
  const us::scalar<int> two = 2;
  EXPECT_EQ(us::reduce(x, two), 10);
  EXPECT_EQ(us::reduce(x.begin(), x.begin(), two), 2);
  EXPECT_EQ(us::accumulate(x, two, us::minus<>{}), -6);
  EXPECT_EQ(us::count(x, two), 2);
  EXPECT_EQ(us::upper_bound(x, two) - x.begin(), 3);
  EXPECT_EQ(us::search_n(x, 2, two) - x.begin(), 1);
  EXPECT_EQ(us::remove(x, two) - x.begin(), 2);
  x.push_back(two);
  EXPECT_EQ(x.back(), 2);
}

TEST(Scalar, IsTheTargetOfEveryReduction) {
  const us::vector<int> x{1, 2, 2, 3};
  const us::vector<int> none;
  std::vector<us::scalar<int>> results(7);
  us::reduce(x, 10, &results[0]);
  us::accumulate(x, results[0], us::minus<>{}, &results[1]);
  us::inner_product(x, x.begin(), 1, &results[2]);
  us::count(x, 2, &results[3]);
  us::count_if(none, _1 > 0, &(results[4] = 9), second_queue());
  us::accumulate(none, 5, &results[5]);
  results[6] = us::scalar<int>(us::lazy::max_value(x));
  EXPECT_EQ(converted<int>(results), (ints{18, 10, 19, 2, 0, 5, 3}));
}

TEST(Scalar, MayBeReadByTheCallThatWritesIt) {
  const us::vector<int> ones(several_tiles(4), 1);
  us::scalar<std::int64_t> value = 3;
  us::sum(ones * value, &value);
  EXPECT_EQ(cost_of([&] { value += value; }).kernel_launches, 1U);
  EXPECT_EQ(value.read(), static_cast<std::int64_t>(6 * ones.size()));
}

TEST(Scalar, IsOrderedAcrossQueues) {
  us::vector<int> x(several_tiles(4), 1, second_queue());
  us::vector<int> y(3);
  us::scalar<std::int64_t> total;
  for (int round = 1; round < 20; ++round) {
    us::sum(x, &total);
    y = total;
    x += 1;
    ASSERT_TRUE(holds(y, ints(3, round * static_cast<int>(x.size()))));
  }
}

}  // namespace
