// Each operation wraps the array's buffer and the session's queue anew, and calls one algorithm.
#include "ndarray.hpp"

#include <stdexcept>
#include <upsweep/upsweep.hpp>

namespace nd = us::nd;

namespace {

/// The function for elements of type `T`. The same text finds the same kernel again.
template <class T>
auto function_for(const std::string& formula) {
  using number = std::conditional_t<std::is_integral_v<T>, T, float>;
  const std::string type = us::type_name<number>();
  return us::make_function_from_source<number(number, number)>(
      "formula", type + " formula(" + type + " a, " + type + " b) { return " + formula + "; }");
}

}  // namespace

// OpenCL has no empty buffers.
ndarray::ndarray(session& owner, const dims& shape, dtype type)
    : owner_(&owner),
      type_(type),
      layout_(shape),
      memory_(owner.context, CL_MEM_READ_WRITE,
              std::max<std::size_t>(size(), 1) * (type == dtype::float16 ? 2 : 4)) {}

template <class T>
auto ndarray::view() const {
  return nd::view(us::make_buffer_iterator<T>(memory_), layout_);
}

template <class Use>
auto ndarray::visit(Use use) const {
  if (type_ == dtype::float16) return use(view<us::half>());
  if (type_ == dtype::float32) return use(view<float>());
  return use(view<int>());
}

template <class T>
using view_of = nd::view<us::buffer_iterator<T>>;

ndarray ndarray::from_host(session& owner, const std::vector<float>& values, const dims& shape,
                           dtype type) {
  const ndarray floats(owner, shape, dtype::float32);
  if (values.size() != floats.size()) {
    throw std::invalid_argument(std::to_string(values.size()) + " values do not have the shape " +
                                shape.text());
  }
  us::copy(values, floats.view<float>().base(), owner.queue);
  return floats.as_type(type);
}

ndarray ndarray::normal(session& owner, const dims& shape, dtype type, float mean,
                        float deviation) {
  ndarray result(owner, shape, type);
  result.visit([&](const auto& out) {
    us::normal_distribution<float>(mean, deviation).generate(out, owner.engine, owner.queue);
  });
  return result;
}

std::vector<float> ndarray::to_host() const {
  const auto first = as_type(dtype::float32).view<float>().base();
  return us::to_host(first, first + size(), owner_->queue);
}

ndarray ndarray::as_type(dtype type) const {
  ndarray result(*owner_, shape(), type);
  visit([&](const auto& in) {
    result.visit([&](const auto& out) { nd::copy(in, out, owner_->queue); });
  });
  return result;
}

ndarray combine(const std::string& formula, const ndarray& a, const ndarray& b) {
  if (a.type() != b.type()) {
    return combine(formula, a.as_type(dtype::float32), b.as_type(dtype::float32));
  }
  ndarray result(*a.owner_, nd::common_shape(a.shape(), b.shape()), a.type());
  result.visit([&]<class T>(const view_of<T>& out) {
    nd::transform(a.view<T>(), b.view<T>(), out, function_for<T>(formula), a.owner_->queue);
  });
  return result;
}

ndarray ndarray::one_for_each_line(int axis, dtype type) const {
  return {*owner_, layout_.reduced_shape(axis), type};
}

ndarray ndarray::sum(int axis) const {
  ndarray result = one_for_each_line(axis, type_);
  visit([&]<class T>(const view_of<T>& in) {
    nd::reduce(in, axis, result.view<T>(), owner_->queue);
  });
  return result;
}

ndarray ndarray::fold(const std::string& formula, int axis) const {
  ndarray result = one_for_each_line(axis, type_);
  visit([&]<class T>(const view_of<T>& in) {
    nd::reduce(in, axis, result.view<T>(), function_for<T>(formula), owner_->queue);
  });
  return result;
}

ndarray ndarray::argmax(int axis) const {
  ndarray result = one_for_each_line(axis, dtype::int32);
  visit([&](const auto& in) { nd::argmax(in, axis, result.view<int>(), owner_->queue); });
  return result;
}

ndarray ndarray::running_sum(int axis) const {
  ndarray result(*owner_, shape(), type_);
  visit([&]<class T>(const view_of<T>& in) {
    nd::inclusive_scan(in, axis, result.view<T>(), owner_->queue);
  });
  return result;
}

ndarray ndarray::sorted(int axis) const {
  ndarray result = as_type(type_);
  result.visit([&](const auto& values) { nd::sort(values, axis, owner_->queue); });
  return result;
}

std::pair<float, float> ndarray::mean_and_variance() const {
  // Integers would be taken as doubles, which not every device has.
  return visit([&](const auto& in) {
    const auto first = us::make_transform_iterator(in.begin(), us::convert<float>());
    return us::mean_and_variance(first, first + size(), owner_->queue);
  });
}

ndarray ndarray::histogram(int bins, float low, float high) const {
  ndarray counts(*owner_, {bins}, dtype::int32);
  visit([&](const auto& in) {
    us::histogram(in, bins, low, high, counts.view<int>().base(), owner_->queue);
  });
  return counts;
}

ndarray ndarray::nonzero() const {
  const ndarray indices(*owner_, {size()}, dtype::int32);
  const auto first = indices.view<int>().base();
  const auto last = visit([&](const auto& in) { return us::nonzero(in, first, owner_->queue); });
  return indices.sliced(0, 0, last - first);
}
