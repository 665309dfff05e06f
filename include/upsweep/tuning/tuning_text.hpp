// A tuning as the text of its file. doc/tuning.md describes the format.
#pragma once

#include <charconv>
#include <upsweep/tuning/built_in_tuning.hpp>

namespace upsweep {
namespace detail {

inline constexpr std::string_view tuning_header = "upsweep tuning";
inline constexpr std::string_view tuning_version = "1";

/// No device gains from more, and a file with more is taken for damaged.
inline constexpr tile_policy largest_policy{4096, 16 << 20, 1 << 16};

/// Takes a number from 1 to `most` off the front of `text`.
UPSWEEP_COLD inline std::size_t take_number(std::string_view& text, const char* name,
                                            std::size_t most) {
  constexpr std::string_view separators = " \t,{}";
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  text = trim(text.substr(word.size()), separators);
  std::size_t number = 0;
  const char* const end = word.data() + word.size();
  if (std::from_chars(word.data(), end, number).ptr != end || number < 1 || number > most) {
    fail<invalid_argument>("$0 is \"$1\", and must be from 1 to $2", {name, word, most});
  }
  return number;
}

/// Takes a line such as `scan = 128, 256, 4`.
UPSWEEP_COLD inline void change_policy(tuning& values, std::string_view line) {
  const std::string name = lower_case(trim(take_until(line, '=')));
  line = trim(line, " \t{");
  std::string known;
  for (const named_policy& each : tile_policies) {
    append_item(known, each.name);
    if (name != each.name) continue;
    values.*each.member = {take_number(line, "group_size", largest_policy.group_size),
                           take_number(line, "item_bytes", largest_policy.item_bytes),
                           take_number(line, "groups_per_unit", largest_policy.groups_per_unit)};
    if (!line.empty()) fail<invalid_argument>("$0 has more than three numbers", {name});
    return;
  }
  fail<invalid_argument>("there is no policy \"$0\", only $1", {name, known});
}

/// All that counts in the file is ASCII. Without the other bytes, a byte-order mark is gone and
/// UTF-16 reads the same. Messages quote the text, so nothing stays that a terminal would obey.
UPSWEEP_COLD inline std::string ascii_of(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    if (c == '\r' || c == '\n') {
      text += '\n';
    } else if (static_cast<signed char>(c) > 0) {
      text += (c < ' ' && c != '\t') || c > '~' ? '?' : c;
    }
  }
  return text;
}

inline std::string_view without_comment(std::string_view line) {
  return trim(line.substr(0, line.find('#')));
}

/// `values` with the changes that a tuning file makes. Throws `invalid_argument` for a damaged one.
UPSWEEP_COLD inline tuning read_tuning(std::string_view bytes, tuning values,
                                       const device_traits& traits) {
  const std::string text = ascii_of(bytes);
  bool has_header = false;
  bool is_same_driver = false;
  collective_form form = values.collectives;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = without_comment(take_until(rest, '\n'));
    if (line.empty()) continue;
    std::string_view value = line;
    const std::string name = lower_case(trim(take_until(value, '=')));
    if (!has_header) {
      if (!name.starts_with(tuning_header)) break;
      value = trim(line.substr(tuning_header.size()));
      if (value != tuning_version) {
        fail<invalid_argument>("its format is \"$0\", and this version of upsweep reads $1",
                               {value, tuning_version});
      }
      has_header = true;
    } else if (name == "driver") {
      is_same_driver = trim(value) == without_comment(ascii_of(traits.driver));
    } else if (name == "collectives") {
      form = static_cast<collective_form>(choice_of(name, trim(value), collective_names));
    } else {
      change_policy(values, line);
    }
  }
  if (!has_header) {
    fail<invalid_argument>("it is no readable file that starts with \"$0\"", {tuning_header});
  }
  // Any tile is right on any driver, but a driver's collectives are trusted only as checked.
  if (is_same_driver && can_use(traits, values, form)) values.collectives = form;
  return values;
}

/// The members that are as in `usual` become comments.
UPSWEEP_COLD inline std::string tuning_lines(const tuning& values, const tuning* usual) {
  std::string text = format("collectives = $0\n", {to_string(values.collectives)});
  for (const named_policy& each : tile_policies) {
    const tile_policy& policy = values.*each.member;
    text += format("$0$1 = $2, $3, $4\n",
                   {usual != nullptr && policy == usual->*each.member ? "# " : "", each.name,
                    policy.group_size, policy.item_bytes, policy.groups_per_unit});
  }
  return text;
}

}  // namespace detail

/// The collectives and the tile policies, one on each line.
inline std::string to_string(const tuning& values) { return detail::tuning_lines(values, nullptr); }

}  // namespace upsweep
