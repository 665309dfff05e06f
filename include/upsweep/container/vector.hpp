// A resizable array in device memory.
#pragma once

#include <initializer_list>
#include <upsweep/algorithm/copy.hpp>
#include <upsweep/algorithm/fill.hpp>
#include <upsweep/container/sequence.hpp>

namespace upsweep {

/// Has `std::vector`'s interface, and belongs to a queue: the one that it was made with, or the
/// default one. Each access to a single element is a blocking transfer.
///
///     vector<float> x(host_values);
///     vector<int> zeros(1000), sevens(1000, 7);
template <class T>
class vector : public detail::sequence<vector<T>, T> {
  static_assert(!std::is_const_v<T>, "upsweep: make the vector const, not its elements");
  using base = detail::sequence<vector, T>;
  using base::checked, base::storage_;

 public:
  using base::begin, base::cend, base::get_buffer, base::get_queue, base::size;
  using size_type = std::size_t;
  using reference = buffer_value<T>;
  using iterator = buffer_iterator<T>;
  using const_iterator = buffer_iterator<const T>;

  vector() noexcept : vector(command_queue()) {}
  explicit vector(const command_queue& queue) noexcept : base(detail::storage(sizeof(T), queue)) {}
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

  /// From a host range or another container.
  template <any_range Range>
  requires(!std::is_same_v<std::remove_cvref_t<Range>, vector> &&
           !detail::array_view<Range>) explicit(!std::is_same_v<std::remove_cvref_t<Range>,
                                                                std::vector<T>>)
      vector(Range&& values,
             const command_queue& queue = {})  // NOLINT(bugprone-forwarding-reference-overload)
      : vector(queue) {
    storage_ = filled_from(std::ranges::begin(values), std::ranges::end(values), {});
  }

  /// From an array expression or a slice. Without a queue, the vector takes that of its arrays.
  template <detail::array_view Values>
  vector(const Values& values, const command_queue& queue = {})
      : vector(values.begin(), values.end(),
               queue.get() != nullptr
                   ? queue
                   : detail::skeleton::queue_of(values.begin(), values.size(), {})) {}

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
    if (get_queue() != other.get_queue().get()) {
      assign(other.begin(), other.end());
    } else if (other.size() > capacity()) {
      storage_ = other.storage_;
    } else {
      storage_.splice(0, size(), other.size(), other.get_buffer());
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

  /// A statement: the lengths must match, except that an empty vector takes the expression's.
  template <detail::assignable_to<vector> Value>
  vector& operator=(const Value& value) {
    if constexpr (detail::array_operand<Value>) {
      if (size() == 0 && value.size() != 0) {
        detail::storage made = storage_.sibling(value.size());
        detail::assign_elements(iterator(made.memory(), 0), made.size(), value);
        replace(0, 0, std::move(made));
        return *this;
      }
    }
    detail::assign_elements(begin(), size(), value);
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
        return overwrite(0, count,
                         [&] { upsweep::copy(std::move(first), std::move(last), begin(), queue); });
      }
    }
    replace(0, size(), filled_from(std::move(first), std::move(last), queue));
  }
  void assign(std::initializer_list<T> values, queue_ref queue = {}) {
    assign(values.begin(), values.end(), queue);
  }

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
    overwrite(index, count, [&] { fill_elements(storage_, index, count, value, queue); });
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

 private:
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

  /// Replaces all from `index` on by the `count` elements that `write()` puts there.
  template <class Write>
  void overwrite(size_type index, size_type count, Write write) {
    const size_type removed = size() - index;
    storage_.splice(index, removed, count);
    try {
      write();
    } catch (...) {
      storage_.splice(index, count, removed);
      throw;
    }
  }

  iterator replace(size_type index, size_type removed, detail::storage added) {
    if (removed == size() && added.size() > capacity()) {
      storage_ = std::move(added);
    } else {
      storage_.splice(index, removed, added.size(), added.memory());
    }
    return {get_buffer(), index};
  }
};

template <std::input_iterator In>
vector(In, In, const command_queue& = {}) -> vector<std::iter_value_t<In>>;
template <any_range Range>
vector(Range&&, const command_queue& = {})
    -> vector<std::iter_value_t<decltype(std::ranges::begin(std::declval<Range&>()))>>;

}  // namespace upsweep
