// Calls that no form of the library's algorithm fits, and that must reach another function.
#pragma once

#include <cstdio>

namespace valid {

using namespace upsweep;

struct mine {};
mine search(const vector<int>& haystack, std::size_t needle);
mine fill(vector<float>& values, double level, const std::string& why);
mine count(const std::string& word);
template <class T>
mine merge(const vector<T>& a, const vector<T>& b, long flags = 0);

template <class T>
T mean(std::span<const float> values);

inline void template_arguments(vector<int>& x, std::vector<float>& on_host) {
  mean<double>(on_host);
  upsweep::max_element<vector<int>::const_iterator>(x.begin(), x.end());
  const auto every = &make_strided_iterator<vector<int>::iterator>;
}

// Names that system headers would take.
struct file_handle {};
enum { LOCK_READ };

inline void users_functions(vector<int>& x, vector<float>& y) {
  const mine results[] = {search(x, 3), fill(y, 1, "why"), count("word"), merge(x, x, 1)};
}

inline void standard_algorithms(std::list<int>& list, std::vector<half>& halves, vector<int>& x) {
  transform(list.begin(), list.end(), list.begin(), [](int v) { return v + 1; });
  count_if(halves.begin(), halves.end(), [](half v) { return v > 0; });
  copy(halves.begin(), halves.end(), std::back_inserter(halves));
  reverse(list.begin(), list.end());
  remove("file");
  std::sort(x.begin(), x.end());
}

}  // namespace valid
