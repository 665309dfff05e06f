// ViennaCL, on the same queue and buffers as upsweep.

#include "../cases/all.hpp"
#include "../device_data.hpp"

#define VIENNACL_WITH_OPENCL
#include <viennacl/linalg/inner_prod.hpp>
#include <viennacl/linalg/maxmin.hpp>
#include <viennacl/linalg/norm_1.hpp>
#include <viennacl/linalg/norm_2.hpp>
#include <viennacl/linalg/norm_inf.hpp>
#include <viennacl/linalg/sum.hpp>
#include <viennacl/scalar.hpp>
#include <viennacl/vector.hpp>

namespace bench {
namespace {

namespace linalg = viennacl::linalg;

// Copying one of its vectors copies the elements, so each call wraps the buffers anew.
template <class T>
struct position {
  cl_mem buffer;
  std::size_t index = 0;

  position operator+(std::size_t n) const { return {buffer, index + n}; }
  std::size_t operator-(position other) const { return index - other.index; }

  viennacl::vector<T> next(std::size_t n) const { return viennacl::vector<T>(buffer, n, index); }
  viennacl::vector<T> to(position last) const { return next(last - *this); }
};

using words = position<u32>;
using floats = position<float>;

struct viennacl_library : library {
  device_data* data;

  template <class T>
  position<T> begin(array which) const {
    return {data->buffer(which).get()};
  }

  using library::pass;

  static auto pass(form::scalar, floats first, floats last) {
    return std::tuple(viennacl::scalar<float>(float{first.to(last)[0]}));
  }

  static void copy(words first, words last, words out) { out.next(last - first) = first.to(last); }

  static void transform(floats x, floats last, floats y, floats out, saxpy) {
    out.next(last - x) = saxpy_gain * x.to(last) + y.next(last - x);
  }

  template <class T, class Factor>
  static void expression(position<T> y, position<T> last, position<T> z, position<T> x,
                         const Factor& a, const Factor& b) {
    x.next(last - y) = y.to(last) * a + z.next(last - y) / b;
  }

  static void expression_update(floats x, floats last, floats y, float a) {
    auto updated = x.to(last);
    updated += a * y.next(last - x);
  }

  static void stencil(floats x, floats last, floats out) {
    const std::size_t n = last - x - 2;
    (out + 1).next(n) = x.next(n) + (x + 2).next(n) - 2.F * (x + 1).next(n);
  }

  static void cube(floats first, floats last, floats out) {
    const auto x = first.to(last);
    out.next(x.size()) = linalg::element_prod(linalg::element_prod(x, x), x);
  }

  // A statement may not read what it writes elsewhere.
  static void shifted_statement(floats x, floats last) {
    const viennacl::vector<float> doubled = x.next(last - x - 1) * 2.F;
    (x + 1).to(last) = doubled;
  }

  template <class T>
  static T array_dot(position<T> x, position<T> last, position<T> y) {
    return linalg::inner_prod(x.to(last), y.next(last - x));
  }

  static float dot(floats x, floats last, floats y) { return array_dot(x, last, y); }
  static float dot_with_itself(floats x, floats last) { return array_dot(x, last, x); }

  static void array_dot_to_device(floats x, floats last, floats y, floats out) {
    viennacl::scalar<float> result(out.buffer, 1);
    result = linalg::inner_prod(x.to(last), y.next(last - x));
  }

  template <class T>
  static T norm_2(position<T> x, position<T> last) {
    return linalg::norm_2(x.to(last));
  }

  static float sum(floats x, floats last) { return linalg::sum(x.to(last)); }
  static float norm_1(floats x, floats last) { return linalg::norm_1(x.to(last)); }
  static float norm_inf(floats x, floats last) { return linalg::norm_inf(x.to(last)); }
  static float max_value(floats x, floats last) { return linalg::max(x.to(last)); }

  static statistics in_one_pass(floats x, floats last) {
    return {sum(x, last), linalg::min(x.to(last)), max_value(x, last)};
  }

  static float distance(floats x, floats last, floats y) {
    return linalg::norm_2(x.to(last) - y.next(last - x));
  }
};

}  // namespace

implementation viennacl_peer(const std::shared_ptr<device_data>& data) {
  const us::command_queue& queue = data->queue;
  viennacl::ocl::setup_context(0, queue.get_context().get(), queue.get_device().id(), queue.get());
  return {"viennacl", data, cases_of(viennacl_library{{}, data.get()}, data->host), true};
}

}  // namespace bench
