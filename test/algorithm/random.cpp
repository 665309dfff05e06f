// The engine, the distributions and shuffles.
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "support/checks.hpp"

namespace {

/// The next `count` words of a copy of `engine`, computed on the host.
template <class Word = uint_>
std::vector<Word> host_words(us::philox engine, std::size_t count) {
  std::vector<uint_> outputs(count * sizeof(Word) / sizeof(uint_));
  std::generate(outputs.begin(), outputs.end(), engine);
  std::vector<Word> words(count);
  std::memcpy(static_cast<void*>(words.data()), outputs.data(), count * sizeof(Word));
  return words;
}

template <class Distribution>
auto drawn_from(const Distribution& distribution, std::size_t count,
                us::philox engine = us::philox(1)) {
  us::vector<typename Distribution::result_type> x(count);
  distribution.generate(x, engine);
  return us::to_host(x);
}

/// Pearson's test. It fails by chance about once in 10^5 seeds, or if the counts fit too well.
testing::AssertionResult fits_chances(const std::vector<double>& counts,
                                      const std::vector<double>& chances) {
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  double statistic = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    statistic += std::pow(counts[i] - total * chances[i], 2) / (total * chances[i]);
  }
  // The cube root of a chi-square is nearly normal.
  const auto freedom = static_cast<double>(counts.size() - 1);
  const double variance = 2 / (9 * freedom);
  const double deviations = (std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(variance);
  if (std::abs(deviations) < 4.5) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "chi-square is " << statistic << " for " << freedom;
}

testing::AssertionResult is_level(const std::vector<double>& counts) {
  return fits_chances(counts, std::vector(counts.size(), 1.0 / static_cast<double>(counts.size())));
}

template <class T, class Bin>
std::vector<double> counts_by(const std::vector<T>& values, std::size_t bins, Bin bin) {
  std::vector<double> counts(bins);
  for (const T value : values) ++counts.at(static_cast<std::size_t>(bin(value)));
  return counts;
}

std::size_t sample_size() { return on_simulator() ? 1001 : 200'001; }

TEST(Philox, GivesThePublishedAnswers) {
  // Random123's vectors, whose words are listed from the lowest.
  const auto expect_block = [](std::array<uint_, 4> counter, ulong_ key,
                               const std::vector<uint_>& block) {
    us::philox engine(key);
    engine.set_counter({counter[3], counter[2], counter[1], counter[0]});
    EXPECT_EQ(host_words(engine, 4), block);
    us::vector<uint_> x(64);
    engine.generate(x);
    EXPECT_TRUE(begins(block, us::to_host(x)));
  };
  expect_block({0, 0, 0, 0}, 0, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
  expect_block({~0U, ~0U, ~0U, ~0U}, ~ulong_{0}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
  expect_block({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 0x299f31d0'a4093822,
               {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});

  static_assert(std::uniform_random_bit_generator<us::philox>);
  EXPECT_EQ(host_words(us::philox(), 10'000).back(), 1955073260U);
  EXPECT_EQ(us::make_random_iterator(us::philox())[9999], 1955073260U);
}

TEST(Philox, TheDeviceAgreesWithTheHostAtEveryPlacement) {
  // The counter's lowest word carries on the way.
  us::philox engine(0x123456789abcdef, 7, (ulong_{1} << 34) - 1001);
  for (const placement& where : placements(several_tiles(4))) {
    const std::vector<uint_> expected = host_words(engine, where.size + 1);
    const guarded<uint_> out(where.size, where.output_offset);
    engine.generate(out.begin(), out.end());
    ASSERT_TRUE(begins(out.values(), expected)) << where;
    ASSERT_EQ(engine(), expected.back()) << where;
  }
}

TEST(Philox, JumpsAndStreams) {
  us::philox engine(5, 6);
  const std::vector<uint_> words = host_words(engine, 20);
  engine.discard(3);
  engine.discard(14);
  EXPECT_EQ(engine, us::philox(engine.key(), engine.stream(), engine.offset()));
  EXPECT_EQ(engine.offset(), 17U);
  EXPECT_EQ(engine(), words[17]);
  EXPECT_NE(us::philox(5, 7)(), words[0]);
  engine.seed(5);
  EXPECT_EQ(engine, us::philox(5, 0));
}

TEST(Philox, IsAnIteratorInAnyAlgorithm) {
  const std::size_t n = several_tiles(4) + 3;
  const std::vector<uint_> words = host_words(us::philox(2), n);
  const auto first = us::make_random_iterator(us::philox(2));
  EXPECT_EQ(us::reduce(first + 1, first + n), std::accumulate(words.begin() + 1, words.end(), 0U));

  us::vector<uint_> x(n);
  us::inclusive_scan(first, first + n, x.begin());
  EXPECT_TRUE(holds(x, running_totals<uint_>(words)));

  const auto later = us::make_random_iterator(us::philox(2, 0, n));
  EXPECT_EQ(later - first, static_cast<std::ptrdiff_t>(n));
  x = us::slice(us::reverse_iterator(later), us::reverse_iterator(first)) ^ us::slice(first, later);
  std::vector<uint_> expected(n);
  std::transform(words.begin(), words.end(), words.rbegin(), expected.begin(), std::bit_xor<>{});
  EXPECT_TRUE(holds(x, expected));
}

TEST(Distributions, TakeBoostComputesSpellingAndMoveTheEngine) {
  us::command_queue queue = second_queue();
  us::default_random_engine engine(queue);
  const us::uniform_real_distribution<float> unit(0, 1);
  us::vector<float> x(1000, queue.get_context());
  unit.generate(x.begin(), x.begin() + 333, engine, queue);
  unit.generate(x.begin() + 333, x.end(), engine, queue);
  EXPECT_TRUE(holds(x, mapped<float>(host_words(us::philox(), 1000), [](uint_ word) {
                      return static_cast<float>(word >> 8) * 0x1p-24F;
                    })));

  EXPECT_TRUE(throws<us::invalid_argument>([&] { unit.generate(x.begin(), x.end() + 1, engine); }));
  EXPECT_EQ(engine.offset(), 1000U);
  engine.seed(9, queue);
  const auto cost =
      cost_of([&] { us::uniform_real_distribution(2.F, 3.F).generate(x, engine, queue); });
  EXPECT_EQ(cost.source_builds, 0U);
  EXPECT_EQ(cost.kernel_launches, 1U);
}

template <class T>
void expect_uniform_reals() {
  // Only four numbers lie in this interval, so many values round to its end.
  constexpr T step = std::numeric_limits<T>::epsilon();
  const auto narrow = drawn_from(us::uniform_real_distribution<T>(1, 1 + 4 * step), sample_size());
  EXPECT_TRUE(is_level(counts_by(narrow, 4, [](T x) { return (x - 1) / step; })));

  constexpr T most = std::numeric_limits<T>::max();
  const auto wide = drawn_from(us::uniform_real_distribution<T>(-most, most), sample_size());
  EXPECT_TRUE(is_level(counts_by(wide, 64, [](T x) { return std::floor(x / most * 32) + 32; })));
}

TEST(Distributions, UniformFloatsNeverReachTheEnd) { expect_uniform_reals<float>(); }

TEST(Distributions, UniformIntegersAreExactProducts) {
  __extension__ using wide = unsigned __int128;
  const us::philox engine(3, 0, 1);
  constexpr std::size_t n = 1001;
  for (const auto& ends : {std::pair(-3, 3), {7, 7}, {INT32_MIN, INT32_MAX}, {-5, INT32_MAX}}) {
    const auto count = static_cast<ulong_>(std::int64_t{ends.second} - ends.first + 1);
    EXPECT_TRUE(begins(drawn_from(us::uniform_int_distribution(ends.first, ends.second), n, engine),
                       mapped<int>(host_words<ulong_>(engine, n), [&](wide word) {
                         return static_cast<int>(ends.first + (word * count >> 64));
                       })));
  }
  using limits = std::numeric_limits<std::int64_t>;
  for (const auto& ends :
       {std::pair(limits::min(), limits::max()), {-3, 3}, {limits::min() / 2, limits::max()}}) {
    const wide count = wide{static_cast<ulong_>(ends.second) - ends.first} + 1;
    EXPECT_TRUE(begins(
        drawn_from(us::uniform_int_distribution(ends.first, ends.second), n, engine),
        mapped<std::int64_t>(host_words<us::ulong2_>(engine, n), [&](us::ulong2_ word) {
          return static_cast<std::int64_t>(ends.first +
                                           ((word.y * count + (word.x * count >> 64)) >> 64));
        })));
  }
}

/// Checks each value against the chance that its word stands for, out to the furthest.
template <class T, class Word>
void expect_normal_quantiles() {
  std::vector<Word> words = host_words<Word>(us::philox(4), 640);
  for (std::size_t i = 0; i < words.size(); ++i) words[i] >>= i % (8 * sizeof(Word));
  words.insert(words.end(), {0, 1, ~Word{0}});
  us::vector<T> x(words.size());
  us::transform(us::vector<Word>(words), x.begin(), us::normal_distribution<T>().of_word({}));
  const std::vector<T> values = us::to_host(x);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const long double tails = std::ldexp((words[i] >> 1) + 0.5L, 1 - 8 * int{sizeof(Word)});
    const long double z = (words[i] & 1) != 0 ? -values[i] : values[i];
    const long double density = std::exp(-z * z / 2) * std::sqrt(2 / std::numbers::pi);
    const long double error = (std::erfc(z / std::sqrt(2.L)) - tails) / density;
    ASSERT_LE(std::abs(error), 6 * std::numeric_limits<T>::epsilon() * (1 + z)) << words[i];
  }
}

TEST(Distributions, NormalFloats) {
  expect_normal_quantiles<float, uint_>();
  const auto values = drawn_from(us::normal_distribution<float>(10, 3), sample_size());
  EXPECT_TRUE(is_level(counts_by(
      values, 50, [](double x) { return 25 * std::erfc((x - 10) / 3 / std::numbers::sqrt2); })));
}

TEST(Distributions, Doubles) {
  SKIP_WITHOUT_DOUBLE();
  expect_uniform_reals<double>();
  expect_normal_quantiles<double, ulong_>();
}

TEST(Distributions, Bernoulli) {
  for (const double p : {0.0, 0.3, 1.0}) {
    EXPECT_TRUE(begins(drawn_from(us::bernoulli_distribution(p), 1001),
                       mapped<bool>(host_words(us::philox(1), 1001),
                                    [&](uint_ word) { return word < p * 0x1p32; })));
  }
}

TEST(Distributions, Discrete) {
  const us::discrete_distribution<int> odd{0, 1, 0, 20, 0, 2.5, 0, 0.5, 0};
  EXPECT_DOUBLE_EQ(odd.probabilities()[3], 20.0 / 24);
  const auto halved = [](int i) { return i % 2 == 1 ? i / 2 : 4; };  // past the bins if it is even
  EXPECT_TRUE(fits_chances(counts_by(drawn_from(odd, sample_size()), 4, halved),
                           {1 / 24., 20 / 24., 2.5 / 24, 0.5 / 24}));

  const std::vector<uchar_> bytes = random_values<uchar_>(100);
  const auto weights = mapped<int>(bytes, [](int x) { return x + 100; });
  const us::discrete_distribution<int> many(weights.begin(), weights.end());
  EXPECT_TRUE(fits_chances(counts_by(drawn_from(many, sample_size()), 100, std::identity()),
                           many.probabilities()));
  EXPECT_EQ(drawn_from(us::discrete_distribution<int>(), 2), (std::vector{0, 0}));

  const us::context other(us::system::default_device());
  us::vector<int> elsewhere(100, other);
  us::philox engine(1);
  odd.generate(elsewhere, engine);
  EXPECT_TRUE(holds(elsewhere, drawn_from(odd, 100)));
}

TEST(Distributions, RefuseBadParameters) {
  const auto refuses = [](const std::function<void()>& make, const char* part) {
    EXPECT_TRUE(throws<us::invalid_argument>(make, {part}));
  };
  refuses([] { return us::uniform_real_distribution(1.F, 1.F); }, "a < b");
  refuses([] { return us::uniform_real_distribution(0.F, INFINITY); }, "finite");
  refuses([] { return us::uniform_int_distribution(2, -1); }, "2 and -1");
  refuses([] { return us::normal_distribution(0.F, -1.F); }, "stddev");
  refuses([] { return us::bernoulli_distribution(NAN); }, "from 0 to 1");
  refuses([] { return us::discrete_distribution<int>{1, -1}; }, "weight 1");
  refuses([] { return us::discrete_distribution<int>{0, 0}; }, "above 0");
  const std::vector ones(257, 1);
  refuses([&] { return us::discrete_distribution<uchar_>(ones.begin(), ones.end()); }, "255");
}

/// `count` permutations of `n`, one after another.
std::vector<uint_> shuffled_rows(std::size_t n, std::size_t count) {
  us::philox engine(n);
  us::vector<uint_> x(n * count);
  const us::counting_iterator<uint_> numbers(0);
  for (auto out = x.begin(); out != x.end();)
    out = us::shuffle_copy(numbers, numbers + n, out, engine);
  return us::to_host(x);
}

TEST(Shuffle, MovesEachElementOnceAndAsItsCopyDoes) {
  for (const placement& where : placements(several_tiles(4))) {
    std::vector<uint_> numbers(where.size);
    std::iota(numbers.begin(), numbers.end(), 0);
    const guarded<uint_> x(numbers, where.size, where.output_offset);
    us::shuffle(x, us::philox(where.size));
    std::vector<uint_> shuffled = x.values();
    ASSERT_EQ(shuffled, shuffled_rows(where.size, 1)) << where;
    std::sort(shuffled.begin(), shuffled.end());
    ASSERT_EQ(shuffled, numbers) << where;
  }
}

TEST(Shuffle, IsTheSameOnEveryDevice) {
  EXPECT_EQ(shuffled_rows(8, 1), (std::vector<uint_>{6, 1, 7, 4, 3, 2, 5, 0}));
  EXPECT_EQ(shuffled_rows(1000, 1).front(), 701U);
}

TEST(Shuffle, KeepsZippedRangesTogether) {
  const std::vector<uint_> keys = random_values<uint_>(1000);
  us::vector<uint_> x(keys);
  us::vector<uchar_> y(converted<uchar_>(keys));
  const auto both = us::make_zip_iterator(x.begin(), y.begin());
  us::random_shuffle(both, both + 1000);
  EXPECT_NE(us::to_host(x), keys);
  EXPECT_TRUE(holds(y, converted<uchar_>(us::to_host(x))));
}

TEST(ShuffleChances, EveryOrderOfAFewIsAsLikely) {
  for (const auto& [n, orders] : {std::pair(2, 2), {3, 6}, {4, 24}, {5, 120}}) {
    const std::vector<uint_> rows = shuffled_rows(n, 1000 + 30 * orders);
    std::map<std::vector<uint_>, double> seen;
    for (auto row = rows.begin(); row != rows.end(); row += n) ++seen[{row, row + n}];
    std::vector<double> counts;
    counts.reserve(orders);
    for (const auto& each : seen) counts.push_back(each.second);
    ASSERT_EQ(std::ssize(counts), orders);
    EXPECT_TRUE(is_level(counts)) << n;
  }
}

TEST(ShuffleChances, AFullGridIsAsOftenOddAsEven) {
  constexpr std::size_t n = 256;
  std::vector<uint_> rows = shuffled_rows(n, 400);
  std::vector<double> parities(2);
  for (auto row = rows.begin(); row != rows.end(); row += n) {
    std::size_t swaps = 0;
    for (uint_ i = 0; i < n; ++i) {
      for (; row[i] != i; ++swaps) std::swap(row[i], row[row[i]]);
    }
    ++parities[swaps % 2];
  }
  EXPECT_TRUE(is_level(parities));
}

TEST(ShuffleChances, NeighboursPartCompany) {
  constexpr uint_ n = 1 << 20;
  const std::vector<uint_> order = shuffled_rows(n, 1);
  for (const uint_ apart : {1U, 1024U}) {
    std::vector<double> coarse(1024), fine(1024);
    for (uint_ i = 0; i + apart < n; ++i) {
      const uint_ step = (order[i + apart] - order[i]) % n;
      ++coarse[step / 1024];
      ++fine[step % 1024];
    }
    EXPECT_TRUE(is_level(coarse)) << apart;
    EXPECT_TRUE(is_level(fine)) << apart;
  }
}

}  // namespace
