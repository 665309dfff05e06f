// A resizable array in device memory.
#pragma once

#include <initializer_list>
#include <upsweep/algorithm/copy.hpp>
#include <upsweep/algorithm/fill.hpp>
#include <upsweep/algorithm/transform_reduce.hpp>
#include <upsweep/container/storage.hpp>

namespace upsweep {

/// A position was past a container's end.
class out_of_range : public invalid_argument {
 public:
  using invalid_argument::invalid_argument;
};

/// Has `std::vector`'s interface, and belongs to a queue: the one that it was made with, or the
/// default one. Each access to a single element is a blocking transfer.
///
///     vector<float> x(host_values);
///     vector<int> zeros(1000), sevens(1000, 7);
template <class T>
class vector {
  static_assert(device_value<T> && !std::is_const_v<T>,
                "upsweep: this type cannot live on a device. Use scalars, vector types, pairs and "
                "tuples, or describe your struct with UPSWEEP_ADAPT_STRUCT.");

 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = buffer_value<T>;
  using const_reference = T;
  using iterator = buffer_iterator<T>;
  using const_iterator = buffer_iterator<const T>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;

  vector() noexcept : storage_(sizeof(T)) {}
  explicit vector(const command_queue& queue) noexcept : storage_(sizeof(T), queue) {}
  explicit vector(const context& owner) : vector(detail::queue_for(owner)) {}

  /// `count` elements of value `T()`.
  explicit vector(size_type count, const command_queue& queue = {}) : vector(queue) {
    resize(count);
  }
  vector(size_type count, const context& owner) : vector(count, detail::queue_for(owner)) {}

  vector(size_type count, const T& value, const command_queue& queue = {}) : vector(queue) {
    assign(count, value);
  }

  /// From host or device iterators.
  template <std::input_iterator In>
  vector(In first, In last, const command_queue& queue = {}) : vector(queue) {
    assign(std::move(first), std::move(last));
  }

  /// From a host or device range.
  template <any_range Range>
  requires(!std::is_same_v<std::remove_cvref_t<Range>, vector>) explicit(
      !std::is_same_v<std::remove_cvref_t<Range>, std::vector<T>>)
      vector(Range&& values,
             const command_queue& queue = {})  // NOLINT(bugprone-forwarding-reference-overload)
      : vector(queue) {
    storage_ = filled_from(std::ranges::begin(values), std::ranges::end(values), {});
  }

  vector(std::initializer_list<T> values, const command_queue& queue = {})
      : vector(values.begin(), values.end(), queue) {}

  vector(const vector& other) = default;
  vector(const vector& other, const command_queue& queue)
      : vector(other.begin(), other.end(), queue) {}
  vector(vector&& other) noexcept = default;
  ~vector() = default;

  /// Copying keeps this vector's queue. Moving and swapping take the other's along.
  vector& operator=(const vector& other) {
    if (this == &other) return *this;
    if (get_queue() == other.get_queue().get()) {
      storage_ = other.storage_;
    } else {
      assign(other.begin(), other.end());
    }
    return *this;
  }
  vector& operator=(vector&& other) noexcept = default;
  vector& operator=(std::initializer_list<T> values) {
    assign(values);
    return *this;
  }
  vector& operator=(const std::vector<T>& values) {
    assign(values.begin(), values.end());
    return *this;
  }

  void assign(size_type count, const T& value, queue_ref queue = {}) {
    replace(0, size(), filled_with(count, value, queue));
  }
  template <std::input_iterator In>
  void assign(In first, In last, queue_ref queue = {}) {
    if constexpr (host_iterator<In> && detail::measurable<In, In>) {
      // Refilling a vector from the host is common, and needs no memory of its own.
      if (const size_type count = detail::length_of(first, last); count <= capacity()) {
        storage_.splice(0, size(), count);
        upsweep::copy(std::move(first), std::move(last), begin(), queue);
        return;
      }
    }
    replace(0, size(), filled_from(std::move(first), std::move(last), queue));
  }
  void assign(std::initializer_list<T> values, queue_ref queue = {}) {
    assign(values.begin(), values.end(), queue);
  }

  const buffer& get_buffer() const noexcept { return storage_.memory(); }
  const command_queue& get_queue() const { return storage_.queue(); }

  iterator begin() noexcept { return {get_buffer(), 0}; }
  iterator end() noexcept { return {get_buffer(), size()}; }
  const_iterator begin() const noexcept { return {get_buffer(), 0}; }
  const_iterator end() const noexcept { return {get_buffer(), size()}; }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }

  /// Every access is checked, and throws `out_of_range`.
  reference at(size_type index) { return *iterator(get_buffer(), checked(index)); }
  T at(size_type index) const { return *const_iterator(get_buffer(), checked(index)); }
  reference operator[](size_type index) { return at(index); }
  T operator[](size_type index) const { return at(index); }
  reference front() { return at(0); }
  T front() const { return at(0); }
  reference back() { return at(size() - 1); }
  T back() const { return at(size() - 1); }

  bool empty() const noexcept { return size() == 0; }
  size_type size() const noexcept { return storage_.size(); }
  size_type capacity() const noexcept { return storage_.capacity(); }
  size_type max_size() const { return storage_.max_size(); }

  // Members that take a queue are ordered with it like any other use of the vector.
  void reserve(size_type count, queue_ref /*queue*/ = {}) {
    if (count > capacity()) storage_.reallocate(count);
  }
  void shrink_to_fit(queue_ref /*queue*/ = {}) {
    if (size() < capacity()) storage_.reallocate(size());
  }
  void clear() { storage_.splice(0, size(), 0); }

  void resize(size_type count, queue_ref queue = {}) { resize(count, T(), queue); }
  void resize(size_type count, const T& value, queue_ref queue = {}) {
    if (count <= size()) return storage_.splice(count, size() - count, 0);
    insert(cend(), count - size(), value, queue);
  }

  iterator insert(const const_iterator& position, size_type count, const T& value,
                  queue_ref queue = {}) {
    const size_type index = index_of(position);
    if (index != size()) return replace(index, 0, filled_with(count, value, queue));
    storage_.splice(index, 0, count);
    try {
      fill_elements(storage_, index, count, value, queue);
    } catch (...) {
      storage_.splice(index, count, 0);
      throw;
    }
    return {get_buffer(), index};
  }
  iterator insert(const const_iterator& position, const T& value, queue_ref queue = {}) {
    return insert(position, 1, value, queue);
  }
  template <std::input_iterator In>
  iterator insert(const const_iterator& position, In first, In last, queue_ref queue = {}) {
    return replace(index_of(position), 0, filled_from(std::move(first), std::move(last), queue));
  }
  iterator insert(const const_iterator& position, std::initializer_list<T> values,
                  queue_ref queue = {}) {
    return insert(position, values.begin(), values.end(), queue);
  }
  template <class... Args>
  iterator emplace(const const_iterator& position, Args&&... args) {
    return insert(position, make_value(std::forward<Args>(args)...));
  }

  iterator erase(const const_iterator& first, const const_iterator& last,
                 queue_ref /*queue*/ = {}) {
    const size_type index = index_of(first);
    index_of(last);
    storage_.splice(index, detail::length_of(first, last), 0);
    return {get_buffer(), index};
  }
  iterator erase(const const_iterator& position, queue_ref queue = {}) {
    return erase(position, position + 1, queue);
  }

  void push_back(const T& value, queue_ref queue = {}) { insert(cend(), value, queue); }
  template <class... Args>
  reference emplace_back(Args&&... args) {
    return *emplace(cend(), std::forward<Args>(args)...);
  }
  void pop_back(queue_ref /*queue*/ = {}) { storage_.splice(checked(size() - 1), 1, 0); }

  void swap(vector& other) noexcept { std::swap(storage_, other.storage_); }
  friend void swap(vector& a, vector& b) noexcept { a.swap(b); }

  /// Compares on the device.
  friend bool operator==(const vector& a, const vector& b) {
    return a.size() == b.size() && upsweep::transform_reduce(a.begin(), a.end(), b.begin(), true,
                                                             logical_and<>{}, equal_to<>{});
  }

  /// Compares lexicographically, on the device.
  friend auto operator<=>(const vector& a, const vector& b) requires detail::number<T> {
    const auto order = [](auto x, auto y) {
      return select(x == y, 0, select(x < y, -1, select(y < x, 1, 2)));
    };
    const auto first_difference = [](auto earlier, auto later) {
      return select(earlier != 0, earlier, later);
    };
    const int found =
        upsweep::transform_reduce(a.begin(), detail::after(a.begin(), std::min(a.size(), b.size())),
                                  b.begin(), 0, first_difference, order);
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      return found != 0 ? found <=> 0 : a.size() <=> b.size();
    } else {
      return found == 2   ? std::partial_ordering::unordered
             : found != 0 ? found <=> 0
                          : a.size() <=> b.size();
    }
  }

 private:
  size_type checked(size_type index) const {
    if (index >= size()) {
      detail::fail<out_of_range>("there is no element $0 in a vector of $1", {index, size()});
    }
    return index;
  }

  size_type index_of(const const_iterator& position) const {
    const auto index = static_cast<size_type>(position - begin());
    return index == size() ? index : checked(index);
  }

  template <class... Args>
  static T make_value(Args&&... args) {
    if constexpr (std::is_aggregate_v<T> &&
                  !std::is_same_v<std::tuple<std::remove_cvref_t<Args>...>, std::tuple<T>>) {
      return T{std::forward<Args>(args)...};
    } else {
      return T(std::forward<Args>(args)...);
    }
  }

  /// Zeros and short runs need no kernel.
  static void fill_elements(detail::storage& target, size_type index, size_type count,
                            const T& value, queue_ref queue) {
    constexpr size_type short_run = std::max<size_type>(1, 4096 / sizeof(T));
    const iterator first(target.memory(), index);
    const auto* bytes = reinterpret_cast<const unsigned char*>(&value);
    if (std::all_of(bytes, bytes + sizeof(T), [](unsigned char byte) { return byte == 0; })) {
      target.zero(index, count);
    } else if (count <= short_run) {
      std::array<T, short_run> run;
      std::fill_n(run.data(), count, value);
      upsweep::copy(run.data(), run.data() + count, first, queue);
    } else {
      upsweep::fill(first, detail::after(first, count), value, queue);
    }
  }

  // New elements are made apart from the old ones. So a failure changes nothing, and a vector can
  // be assigned from itself.
  detail::storage filled_with(size_type count, const T& value, queue_ref queue) const {
    detail::storage made = storage_.sibling(count);
    fill_elements(made, 0, count, value, queue);
    return made;
  }

  template <class In, class End>
  detail::storage filled_from(In first, End last, queue_ref queue) const {
    if constexpr (detail::measurable<In, End>) {
      detail::storage made = storage_.sibling(detail::length_of(first, last));
      upsweep::copy(std::move(first), std::move(last), iterator(made.memory(), 0), queue);
      return made;
    } else {
      const std::vector<T> values = detail::read_all<T>(std::move(first), std::move(last));
      return filled_from(values.begin(), values.end(), queue);
    }
  }

  iterator replace(size_type index, size_type removed, detail::storage added) {
    if (removed == size() && added.size() > capacity()) {
      storage_ = std::move(added);
    } else {
      storage_.splice(index, removed, added.size());
      storage_.write(index, added);
    }
    return {get_buffer(), index};
  }

  detail::storage storage_;
};

template <std::input_iterator In>
vector(In, In, const command_queue& = {}) -> vector<std::iter_value_t<In>>;
template <any_range Range>
vector(Range&&, const command_queue& = {})
    -> vector<std::iter_value_t<decltype(std::ranges::begin(std::declval<Range&>()))>>;

}  // namespace upsweep
