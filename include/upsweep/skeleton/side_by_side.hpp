// Several folds as one, for the reduce skeleton. Each keeps what it would have alone: its vector
// form on a CPU, and the accuracy of a long sum.
#pragma once

#include <upsweep/functional/compose.hpp>
#include <upsweep/kernel/side_by_side.hpp>
#include <upsweep/skeleton/folding.hpp>

namespace upsweep::detail::skeleton {

/// Gathers the macros that kernel/side_by_side.hpp needs.
class total_list {
 public:
  explicit total_list(program_text& program) : program_(program) {}

  UPSWEEP_COLD void add_source(std::string_view reader) { sources_ += format(" DO($0)", {reader}); }

  UPSWEEP_COLD void add(const device_type& type, std::string_view reader, std::string_view op,
                        bool is_lanewise, bool is_floating_sum) {
    totals_ += format(" DO(v$0, $1, $2, $3)", {count_, program_.name_of(type), reader, op});
    if (is_floating_sum) sums_ += format(" DO(.v$0, .v$0)", {count_});
    is_lanewise_ = is_lanewise_ && is_lanewise;
    ++count_;
  }

  UPSWEEP_COLD void define(const device_type& accumulator) const {
    program_.alias("acc_t", accumulator);
    program_.constant("EACH_SOURCE(DO)", sources_);
    program_.constant("EACH_TOTAL(DO)", totals_);
    if (!sums_.empty()) program_.constant("EACH_SUM(DO)", sums_);
    if (is_lanewise_) program_.constant("HAS_combine16", 1);
    program_.include(kernels::side_by_side);
  }

 private:
  program_text& program_;
  std::string sources_;
  std::string totals_;
  std::string sums_;
  std::size_t count_ = 0;
  bool is_lanewise_ = true;
};

/// A total by `Op`, a built-in operator, of each of some `Terms`: functions of an element of `In`.
template <class Op, class In, class... Terms>
struct totals_of {
  using element = value_of<In>;
  using totals = std::tuple<first_of<element, Terms>...>;
  static constexpr bool is_floating_sum =
      std::is_same_v<Op, plus_op> && std::is_floating_point_v<real_t<element>>;

  void bind(arguments& bound, std::uint64_t n) const {
    bound.range(in, n, access::read);
    std::apply([&](const Terms&... each) { (each.bind(bound), ...); }, terms);
  }

  UPSWEEP_COLD void define(program_text& program, total_list& list) const {
    // The terms share one reader, so that the device's compiler evaluates each element once.
    const std::string source = nested_reader(program, in);
    list.add_source(source);
    const std::string op = program.new_hook_name();
    const bool is_lanewise = define_hook<element, element, element>(
        program, op, make_node(Op{}, argument<0>{}, argument<1>{}));
    const auto add = [&]<class Term>(const Term& function) {
      range_hooks hooks(program);
      const term loaded = hooks.load_from(source, type_of<element>());
      const term value = compose_op<Term>{function}.template emit<element>(program, {&loaded, 1});
      const std::string reader = program.new_hook_name();
      hooks.define_reader(reader, value);
      list.add(type_of<element>(), reader, op, is_lanewise, is_floating_sum);
    };
    std::apply([&](const Terms&... each) { (add(each), ...); }, terms);
  }

  In in;
  std::tuple<Terms...> terms;
};

/// A fold whose accumulator is a tuple of all the totals of its `Parts`, which are `totals_of`.
template <class... Parts>
struct side_by_side {
  using accumulator = decltype(std::tuple_cat(std::declval<typename Parts::totals>()...));

  static constexpr fold_traits traits{type_of<accumulator>,
                                      sizeof(accumulator),
                                      true,
                                      (Parts::is_floating_sum || ...),
                                      (std::is_integral_v<typename Parts::element> && ...),
                                      false};

  void bind(arguments& bound, std::uint64_t n) const {
    std::apply([&](const Parts&... each) { (each.bind(bound, n), ...); }, parts);
  }

  UPSWEEP_COLD void define(program_text& program) const {
    total_list list(program);
    std::apply([&](const Parts&... each) { (each.define(program, list), ...); }, parts);
    list.define(type_of<accumulator>());
  }

  std::tuple<Parts...> parts;
};

}  // namespace upsweep::detail::skeleton
