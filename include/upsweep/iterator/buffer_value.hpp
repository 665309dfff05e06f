// A reference to one element in device memory.
#pragma once

#include <upsweep/codegen/arguments.hpp>
#include <upsweep/core/system.hpp>
#include <upsweep/core/transfer.hpp>

namespace upsweep {

/// Each read and each write is a blocking transfer, so move ranges with `copy` instead.
template <class T>
class buffer_value {
 public:
  buffer_value(buffer memory, std::int64_t index) : memory_(std::move(memory)), index_(index) {}
  buffer_value(const buffer_value&) = default;
  ~buffer_value() = default;

  T read(queue_ref queue = {}) const {
    const detail::byte_address from = address(detail::access::read);
    T value;
    detail::read_bytes(detail::choose_queue(queue, &from.memory).state(), from, sizeof(T), &value);
    return value;
  }

  void write(const T& value, queue_ref queue = {}) const {
    const detail::byte_address to = address(detail::access::write);
    detail::write_bytes(detail::choose_queue(queue, &to.memory).state(), to, sizeof(T), &value);
  }

  operator T() const { return read(); }

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment): a proxy
  const buffer_value& operator=(const T& value) const {
    write(value);
    return *this;
  }
  const buffer_value& operator=(const buffer_value& other) const { return *this = other.read(); }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

#define UPSWEEP_UPDATE(op)                                        \
  const buffer_value& operator op##=(const auto& operand) const { \
    return *this = static_cast<T>(read() op operand);             \
  }
  UPSWEEP_UPDATE(+)
  UPSWEEP_UPDATE(-)
  UPSWEEP_UPDATE(*)
  UPSWEEP_UPDATE(/)
  UPSWEEP_UPDATE(%)
  UPSWEEP_UPDATE(&)
  UPSWEEP_UPDATE(|)
  UPSWEEP_UPDATE(^)
#undef UPSWEEP_UPDATE
  const buffer_value& operator++() const { return *this += 1; }
  const buffer_value& operator--() const { return *this -= 1; }
  T operator++(int) const { return exchange(1); }
  T operator--(int) const { return exchange(-1); }

  // Numbers compare through the conversion, which a class's own operators do not look at.
  friend bool operator==(const buffer_value& a, const T& b) requires std::is_class_v<T> {
    return a.read() == b;
  }
  friend bool operator==(const buffer_value& a, const buffer_value& b) requires std::is_class_v<T> {
    return a.read() == b.read();
  }

  friend void swap(buffer_value a, buffer_value b) {  // NOLINT(bugprone-exception-escape)
    const T held = a;
    a = b;
    b = held;
  }

 private:
  detail::byte_address address(detail::access use) const {
    detail::arguments::check_bounds(memory_.shared_state().get(), index_, 1, sizeof(T), use);
    return {memory_.state(), static_cast<std::size_t>(index_) * sizeof(T)};
  }

  T exchange(int step) const {
    const T before = read();
    write(static_cast<T>(before + step));
    return before;
  }

  buffer memory_;
  std::int64_t index_;
};

}  // namespace upsweep
