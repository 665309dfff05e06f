// Structs, pairs, tuples and vector types: their layout, and picking and building their members.
#include "support/evaluate.hpp"

struct keywords {
  int local, global;
};
UPSWEEP_ADAPT_STRUCT(keywords, keywords, (local, global))

struct CHUNK {
  int TILE, ROWS;
};
UPSWEEP_ADAPT_STRUCT(CHUNK, CHUNK, (TILE, ROWS))

namespace geometry {
struct alignas(32) particle {
  us::float4_ position;
  us::half mass;
  bool alive;
  int unlisted;
};
}  // namespace geometry
UPSWEEP_ADAPT_STRUCT(geometry::particle, particle, (alive, position, mass))

namespace one {
struct twin {
  int x;
};
}  // namespace one
namespace another {
struct twin {
  float x;
};
}  // namespace another
UPSWEEP_ADAPT_STRUCT(one::twin, twin, (x))
UPSWEEP_ADAPT_STRUCT(another::twin, twin, (x))

namespace {

TEST(Members, Get) {
  using item = std::tuple<uchar_, std::pair<ulong_, float>, us::short16_>;
  const auto values = random_values<item>(3);
  const auto results = on_device(values, us::make_tuple(us::get<0>(_1), us::get<1>(us::get<1>(_1)),
                                                        us::get<13>(us::get<2>(_1))));
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto& [byte, pair, vector] = values[i];
    EXPECT_EQ(results[i], std::tuple(byte, pair.second, vector[13]));
  }
}

TEST(Members, GetAsAFunctor) {
  EXPECT_EQ(on_device(std::vector{std::pair(1, 2.F)}, us::get<1>()), std::vector{2.F});
}

TEST(Members, FieldsOfOneTypeAreDifferentKernels) {
  const std::vector<affine> values{{3, 4}};
  EXPECT_EQ(on_device(values, us::field<uint_>("scale")), std::vector{3U});
  EXPECT_EQ(on_device(values, us::field<uint_>("shift")), std::vector{4U});
}

TEST(Members, FieldsOfEveryKind) {
  const auto results = on_device(std::vector<nested>{{1, {2, 3}}}, [](auto n) {
    const auto v = us::int4_(0, 1, 2, 3) + us::field<int>("tag")(n);
    return std::tuple(us::field<uint_>("shift")(us::field<affine>("map")(n)),
                      us::field<int>("z")(v), us::field<us::int2_>("wx")(v),
                      us::field<int>("second")(us::make_pair(n, 9)));
  });
  EXPECT_EQ(results.front(), std::tuple(3U, 3, us::int2_(4, 1), 9));
}

TEST(Members, AMissingFieldListsThoseThatExist) {
  EXPECT_TRUE(throws<us::invalid_argument>(
      [] { on_device(std::vector<affine>(1), us::field<uint_>("shfit")); },
      {"shfit", "scale", "shift"}));
}

TEST(Members, StructsCompareMemberByMember) {
  auto values = random_values<bundle>(1);
  values.push_back(values.front());
  values.back().maps[4][1] += 1;
  expect_as_on_host(values, [first = values.front()](auto b) { return b == first; });
}

TEST(Members, TheDeviceHasTheHostsLayout) {
  using geometry::particle;
  UPSWEEP_FUNCTION(particle, advance, (particle p), {
    p.position.y += sizeof(particle);
    p.alive = !p.alive;
    return p;
  });
  const particle moved =
      on_device(std::vector<particle>(3, {{1, 2, 3, 4}, 0.5F, false, 77}), advance).back();
  EXPECT_EQ(moved.position, us::float4_(1, 2 + sizeof(particle), 3, 4));
  EXPECT_EQ(moved.mass, 0.5F);
  EXPECT_TRUE(moved.alive);
  EXPECT_EQ(moved.unlisted, 77);
}

TEST(Members, TwoStructsOfOneNameAreRefused) {
  EXPECT_TRUE(throws<us::invalid_argument>(
      [] { on_device(std::vector<one::twin>(1), us::make_pair(_1, another::twin{})); },
      {"twin", "UPSWEEP_ADAPT_STRUCT"}));
}

TEST(Members, TypeNames) {
  EXPECT_STREQ(us::type_name<ulong_>(), "ulong");
  EXPECT_STREQ(us::type_name<us::float4_>(), "float4");
  EXPECT_STREQ(us::type_name<geometry::particle>(), "particle");
}

TEST(Members, MayBeNamedLikeKeywords) {
  EXPECT_EQ(on_device(std::vector{keywords{1, 2}}, us::field<int>("global")), std::vector{2});
}

TEST(Members, MayBeNamedLikeTheKernelsMacros) {
  EXPECT_EQ(on_device(std::vector{CHUNK{1, 2}}, us::field<int>("ROWS")), std::vector{2});
}

}  // namespace
