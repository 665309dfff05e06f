// Device functions in OpenCL C.
#include "support/evaluate.hpp"

/// The library's kernels have a function of this name.
struct post {
  int likes;
};
UPSWEEP_ADAPT_STRUCT(post, post, (likes))

namespace {

UPSWEEP_FUNCTION(int, twice, (int x), { return 2 * x; });

TEST(Function, AloneAndInsideExpressions) {
  EXPECT_EQ(on_device(std::vector{1, 2}, twice), (std::vector{2, 4}));
  EXPECT_EQ(on_device(std::vector{1.5F}, twice(twice(_1)) + twice(10)), std::vector{24});
}

TEST(Function, TakesPairsAndConstReferences) {
  UPSWEEP_FUNCTION(float, weigh, (const std::pair<int, float>& p), {
    const float parts[] = {p.first, p.second};
    return parts[0] * parts[1];
  });
  EXPECT_EQ(on_device(std::vector{std::pair(3, 0.5F)}, weigh), std::vector{1.5F});
}

TEST(Function, ABoolResultIsNotTruncated) {
  UPSWEEP_FUNCTION(bool, has_bit_8, (int x), { return x & 256; });
  EXPECT_EQ(on_device(std::vector{256, 255}, has_bit_8), (std::vector{true, false}));
}

TEST(Function, ComputesWithHalves) {
  const us::half step = 0.5F;
  UPSWEEP_CLOSURE(us::half, scale, (us::half x), (step), { return x * 3 + step; });
  EXPECT_EQ(on_device(std::vector<us::half>{2.F}, scale).front(), 6.5F);
}

TEST(Function, BodiesOfOneNameAndTypeAreToldApart) {
  const auto outer = twice;
  UPSWEEP_FUNCTION(int, twice, (int x), { return x + 100; });
  EXPECT_EQ(on_device(std::vector{1}, outer), std::vector{2});
  EXPECT_EQ(on_device(std::vector{1}, twice), std::vector{101});
  EXPECT_EQ(on_device(std::vector{1}, twice(outer(_1))), std::vector{102});
}

TEST(Function, ClosuresSeeTheirCapturesAsTheyAreAtTheCall) {
  us::vector<int> table{10, 20};
  int bias = 1;
  UPSWEEP_CLOSURE(int, look, (int i), (table, bias), { return table[i] + bias; });
  EXPECT_EQ(on_device(std::vector{1, 0}, look), (std::vector{21, 11}));
  table.resize(1000, 30);
  bias = 2;
  const auto cost = cost_of([&] { EXPECT_EQ(on_device(std::vector{999}, look), std::vector{32}); });
  EXPECT_EQ(cost.source_builds, 0U);
}

TEST(Function, ClosuresCaptureAnyValueAndEmptyVectors) {
  const padded record{1, 20, 300};
  const us::int2_ vector(4000, 50'000);
  const bool flag = true;
  const us::vector<int> empty;
  UPSWEEP_CLOSURE(int, mixed, (int i), (flag, record, vector, empty), {
    return flag ? i + record.first + record.sum + record.last + vector.x + vector.y : empty[0];
  });
  EXPECT_EQ(on_device(std::vector{0}, mixed), std::vector{54'321});
}

TEST(Function, AClosureAsAnOperator) {
  const uint_ modulus = 1000;
  UPSWEEP_CLOSURE(uint_, add, (uint_ a, uint_ b), (modulus), { return (a + b) % modulus; });
  EXPECT_EQ(us::reduce(us::vector<uint_>(12'345, 1U), 0U, add), 345U);
}

TEST(Function, FromSourceOrByName) {
  const auto cube = us::make_function_from_source<int(int)>(
      "cube",
      "int square(int x) { return x * x; }\r\nint cube(int x) { return x * square(x); } // $0 @");
  const us::function<int(int, int)> rotate("rotate");
  EXPECT_EQ(on_device(std::vector{3}, rotate(cube(_1), 1) + cube(2)), std::vector{62});
  EXPECT_TRUE(throws<us::invalid_argument>(
      [] { us::make_function_from_source<int(int)>("a b", ""); }, {"a b"}));
}

TEST(Function, UsersNamesDoNotClashWithTheLibrarys) {
  const auto combine = us::make_function_from_source<post(post, post)>("combine", R"(
    typedef int share_t;
    share_t join(int a, int b) { return a + b; }
    int reduce(int a) { return a; }
    post combine(post a, post b) { a.likes = reduce(join(a.likes, b.likes)); return a; })");
  EXPECT_EQ(us::reduce(us::vector<post>(10, post{2}), post{1}, combine).likes, 21);
}

TEST(Function, ATypoShowsItsLine) {
  UPSWEEP_FUNCTION(int, broken, (int x), { return 2 * exx; });
  const std::string device = us::system::default_device().name();
  EXPECT_TRUE(throws<us::build_error>([&] { on_device(std::vector{1}, broken); },
                                      {device, "broken:1", "return 2 * exx;"}));

  const auto longer =
      us::make_function_from_source<int(int)>("f", "int f(int x) {\n  x += 1;\n  return why;\n}");
  EXPECT_TRUE(
      throws<us::build_error>([&] { on_device(std::vector{1}, longer); }, {"f:3: return why;"}));
}

}  // namespace
