// Host memory that algorithms can use where it is.
#pragma once

#include <memory>
#include <upsweep/algorithm/copy.hpp>
#include <upsweep/container/host_loan.hpp>
#include <upsweep/container/sequence.hpp>

namespace upsweep {

/// Lends host memory to the device. A CPU works on it in place; a GPU's runtime may keep a copy.
///
/// The host may touch the memory only between `map()` and `unmap()`, and after the view and all
/// its copies are gone. By then the device's work has ended, and the memory holds the results.
///
///     {
///       mapped_view view(values);
///       inclusive_scan(view, view.begin());
///     }  // `values` holds the sums
template <class T>
class mapped_view : public detail::sequence<mapped_view<T>, T> {
  using base = detail::sequence<mapped_view, T>;
  using element = std::remove_const_t<T>;

 public:
  mapped_view() noexcept : base(detail::storage(sizeof(T))) {}

  /// A view of const memory is read-only: writing to it throws, or does not compile if `T` is
  /// const.
  template <class Host>
  requires std::same_as<const Host, const T> mapped_view(Host* host, std::size_t count,
                                                         const command_queue& queue = {})
      : base(detail::storage(sizeof(T), queue)),
        host_(const_cast<element*>(host)),
        read_only_(std::is_const_v<Host> || std::is_const_v<T>) {
    lend(count);
  }
  template <class Host>
  requires std::same_as<const Host, const T> mapped_view(Host* host, std::size_t count,
                                                         const context& owner)
      : mapped_view(host, count, detail::queue_for(owner)) {}

  /// Of a contiguous range, such as a `std::vector`, which must not be a temporary.
  template <std::ranges::contiguous_range Range>
  requires std::ranges::borrowed_range<Range> &&
      std::same_as<std::ranges::range_value_t<Range>, element>
  explicit mapped_view(Range&& values, const command_queue& queue = {})
      : mapped_view(std::ranges::data(values), std::ranges::size(values), queue) {}

  /// Copies are views of the same buffer.
  mapped_view(const mapped_view& other)
      : base(other.storage_.alias(other.get_buffer())),
        host_(other.host_),
        read_only_(other.read_only_),
        loan_(other.loan_) {}
  mapped_view(mapped_view&& other) noexcept = default;
  mapped_view& operator=(const mapped_view& other) {
    if (this != &other) *this = mapped_view(other);
    return *this;
  }
  mapped_view& operator=(mapped_view&& other) noexcept = default;
  ~mapped_view() = default;

  /// A statement, which writes the elements.
  template <detail::assignable_to<mapped_view> Value>
  mapped_view& operator=(const Value& value) {
    detail::assign_elements(this->begin(), this->size(), value);
    return *this;
  }

  T* get_host_ptr() noexcept { return host_; }
  const T* get_host_ptr() const noexcept { return host_; }

  /// Waits for the device's work, and hands the memory to the host. Until `unmap()`, an algorithm
  /// that is given the view throws.
  void map(cl_map_flags flags, queue_ref queue = {}) {
    if (loan_) loan_->map(flags, queue);
  }
  void map(queue_ref queue = {}) { map(CL_MAP_READ | CL_MAP_WRITE, queue); }

  /// Hands the memory back to the device. If it is not mapped, this waits for the device's work,
  /// and the host may read the results until the next algorithm.
  void unmap(queue_ref queue = {}) {
    if (loan_) loan_->unmap(queue);
  }

  /// Views `count` elements from the same address. Iterators become invalid.
  void resize(std::size_t count) {
    if (count == this->size()) return;
    if (loan_) loan_->settle();
    lend(count);
  }

 private:
  void lend(std::size_t count) {
    loan_ = count != 0 ? detail::share<detail::host_loan>(host_, count, sizeof(T), read_only_,
                                                          this->get_queue())
                       : nullptr;
    this->storage_ = this->storage_.alias(loan_ ? loan_->memory() : buffer());
  }

  element* host_ = nullptr;
  bool read_only_ = false;
  std::shared_ptr<detail::host_loan> loan_;  ///< Null if the view is empty.
};

template <class T>
mapped_view(T*, std::size_t, const command_queue& = {}) -> mapped_view<T>;
template <class T>
mapped_view(T*, std::size_t, const context&) -> mapped_view<T>;
template <std::ranges::contiguous_range Range>
mapped_view(Range&&, const command_queue& = {})
    -> mapped_view<std::remove_reference_t<std::ranges::range_reference_t<Range>>>;

}  // namespace upsweep
