// A comparison that accepted anything would pass every sample.
#include "preamble.hpp"

TEST(DocResults, AWrongResultFails) {
  const us::vector<int> x{1, 2};
  EXPECT_THROW(DOC_EQUAL(x, "1 3"), std::logic_error);
  EXPECT_THROW(DOC_EQUAL(x, "1"), std::logic_error);
  EXPECT_THROW(DOC_NEAR(x, "1.0"), std::logic_error);
  EXPECT_THROW(DOC_NEAR(3.16, "3.14"), std::logic_error);
  EXPECT_THROW(DOC_NEAR(std::nan(""), "3.14"), std::logic_error);
}
