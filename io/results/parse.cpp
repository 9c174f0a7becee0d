// Builds a Result from SAX events. Unlike a DOM, this detects duplicate keys, stops at the first value that
// the format does not allow, and allocates only for valid content.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bitset>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/results/result_format.hpp"

namespace atombench {
namespace {

using Json = nlohmann::json;
using FieldMask = std::bitset<64>;

struct FormatNumber {
  std::uint64_t value = 0;
};

struct File {
  FormatNumber format;
  Result result;
};

template <class Visit>
void for_each_field(File& file, Visit visit) {
  visit("format", file.format);
  for_each_field(file.result, visit);
}

std::string describe_value(const Value& value) {
  if (const auto* const text = std::get_if<std::string>(&value)) return fmt::format("{:.40?}", *text);
  return is_set(value) ? format_value(value) : "null";
}

template <class T>
const T& get_as(const Value& value, std::string_view expected) {
  if (const T* alternative = std::get_if<T>(&value)) return *alternative;
  throw FormatError(fmt::format("expected {}, but got {}", expected, describe_value(value)));
}

template <class Number>
Number check_range(Number number, std::string_view field) {
  const auto [low, high] = get_allowed_range(field);
  if (static_cast<double>(number) < low) throw FormatError(fmt::format("{} is below {}", number, low));
  if (static_cast<double>(number) > high) throw FormatError(fmt::format("{} is above {}", number, high));
  return number;
}

Capability parse_capability(const std::string& text) {
  constexpr int max_component = 99;
  Capability capability;
  const char* const end = text.data() + text.size();
  const char* const dot = std::from_chars(text.data(), end, capability.major).ptr;
  if (dot != end) std::from_chars(dot + 1, end, capability.minor);
  if (format_as(capability) != text || capability.major < 1 || capability.major > max_component ||
      capability.minor < 0 || capability.minor > max_component) {
    throw FormatError(fmt::format("expected a compute capability such as \"9.0\", but got {:.40?}", text));
  }
  return capability;
}

template <class T>
T convert_value(const Value& value, std::string_view field) {
  if constexpr (std::is_same_v<T, FormatNumber>) {
    const auto number = get_as<std::uint64_t>(value, "an integer");
    if (number >= min_result_format && number <= result_format) return {number};
    throw FormatError(fmt::format("expected {} to {}, but got {}{}", min_result_format, result_format, number,
                                  number > result_format ? "; use a newer atombench" : ""));
  } else if constexpr (NamedEnum<T>) {
    if (const auto enumerator = parse_enum<T>(get_as<std::string>(value, "a string"))) return *enumerator;
    throw FormatError(fmt::format("expected one of {}, but got {}", fmt::join(get_enum_names<T>(), ", "),
                                  describe_value(value)));
  } else if constexpr (std::is_same_v<T, Capability>) {
    return parse_capability(get_as<std::string>(value, "a string"));
  } else if constexpr (std::is_same_v<T, Addresses>) {
    if (value == to_value(Addresses::per_thread())) return Addresses::per_thread();
    return {check_range(get_as<std::uint64_t>(value, "a count or \"thread\""), field)};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return get_as<std::string>(value, "a string");
  } else if constexpr (std::is_same_v<T, bool>) {
    return get_as<bool>(value, "true or false");
  } else if constexpr (std::is_same_v<T, double>) {
    const auto* const integer = std::get_if<std::uint64_t>(&value);
    return check_range(integer ? static_cast<double>(*integer) : get_as<double>(value, "a number"), field);
  } else {
    const auto number = check_range(get_as<std::uint64_t>(value, "a non-negative integer"), field);
    if (!std::in_range<T>(number))
      throw FormatError(fmt::format("{} is above {}", number, std::numeric_limits<T>::max()));
    return static_cast<T>(number);
  }
}

// The member that receives the next JSON value. Its type determines which function pointers are set.
struct Slot {
  std::string_view field;
  void* target = nullptr;
  void (*assign)(const Slot&, const Value&) = nullptr;
  Slot (*append)(const Slot&) = nullptr;
  Slot (*member)(Slot&, std::string_view) = nullptr;
  void (*finish)(const Slot&) = nullptr;
  FieldMask seen_fields;
  std::size_t index = 0;  // in the parent list
};

template <class T>
Slot make_slot(std::string_view field, T& target);

template <class T>
Slot find_member(Slot& object, std::string_view key) {
  Slot found;
  std::size_t index = 0;
  for_each_field(*static_cast<T*>(object.target), [&](std::string_view field, auto& member) {
    if (field == key) {
      if (object.seen_fields[index]) throw FormatError(fmt::format("the field \"{}\" is duplicated", key));
      object.seen_fields.set(index);
      found = make_slot(field, member);
    }
    ++index;
  });
  if (found.target == nullptr)
    throw FormatError(fmt::format("unknown field {:.40?}: misspelt, or from a newer atombench", key));
  return found;
}

template <class T>
void check_complete(const Slot& object) {
  std::size_t index = 0;
  for_each_field(*static_cast<T*>(object.target), [&]<class Member>(std::string_view field, Member&) {
    if (is_required<Member> && !object.seen_fields[index]) {
      throw FormatError(fmt::format("the field \"{}\" is missing", field));
    }
    ++index;
  });
}

template <class List>
Slot append_item(const Slot& slot) {
  auto& list = *static_cast<List*>(slot.target);
  if (list.size() == max_list_length)
    throw FormatError(fmt::format("the list has more than {} items", max_list_length));
  Slot item = make_slot(slot.field, list.emplace_back());
  item.index = list.size() - 1;
  return item;
}

template <class T>
Slot make_slot(std::string_view field, T& target) {
  if constexpr (is_optional<T>) {
    return make_slot(field, target.emplace());
  } else if constexpr (is_list<T>) {
    return {.field = field, .target = &target, .append = append_item<T>};
  } else if constexpr (HasFields<T>) {
    return {.field = field, .target = &target, .member = find_member<T>, .finish = check_complete<T>};
  } else {
    return {.field = field, .target = &target, .assign = [](const Slot& slot, const Value& value) {
              *static_cast<T*>(slot.target) = convert_value<T>(value, slot.field);
            }};
  }
}

// `path_` holds the slots from the root to the current value.
class ResultSaxHandler {
 public:
  explicit ResultSaxHandler(File& file) : path_{make_slot("", file)} {}

  bool null() { return assign_scalar({}); }
  bool boolean(bool value) { return assign_scalar(value); }
  bool number_integer(std::int64_t value) { return assign_scalar(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return assign_scalar(value); }
  bool number_float(double value, const std::string& /*text*/) { return assign_scalar(value); }
  bool string(std::string& value) { return assign_scalar(value); }
  bool binary(Json::binary_t& /*value*/) { return assign_scalar({}); }
  bool start_object(std::size_t /*size*/) { return enter_value().member != nullptr || throw_type_error(); }
  bool start_array(std::size_t /*size*/) {
    if (enter_value().append == nullptr) throw_type_error();
    in_list_ = true;
    return true;
  }
  bool key(std::string& name) {
    path_.push_back(path_.back().member(path_.back(), name));
    return true;
  }
  bool end_object() {
    path_.back().finish(path_.back());
    return leave_value();
  }
  bool end_array() { return leave_value(); }
  static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                          const Json::exception& error) {
    const std::string_view message = error.what();
    throw FormatError(fmt::format("truncated, or not JSON:{:.200}", message.substr(message.find(']') + 1)));
  }

  // "records[3].parameters.bins: "
  [[nodiscard]] std::string format_path() const {
    std::string text;
    for (std::size_t i = 1; i < path_.size(); ++i) {
      text += path_[i - 1].append ? fmt::format("[{}]", path_[i].index)
                                  : fmt::format("{}{}", i > 1 ? "." : "", path_[i].field);
    }
    return text.empty() ? text : text + ": ";
  }

 private:
  const Slot& enter_value() {
    if (std::exchange(in_list_, false)) path_.push_back(path_.back().append(path_.back()));
    return path_.back();
  }

  bool leave_value() {
    path_.pop_back();
    in_list_ = !path_.empty() && path_.back().append != nullptr;
    return true;
  }

  bool assign_scalar(const Value& value) {
    const Slot& slot = enter_value();
    if (slot.assign == nullptr) throw_type_error();
    slot.assign(slot, value);
    return leave_value();
  }

  bool throw_type_error() {
    const Slot& slot = path_.back();
    if (slot.assign != nullptr) throw FormatError("expected a scalar, but got a list or an object");
    throw FormatError(slot.append != nullptr ? "expected a list" : "expected an object");
  }

  std::vector<Slot> path_;
  bool in_list_ = false;
};

// Format 1 has the thread limit of a case only in its note.
void restore_thread_limit(Record& record) {
  constexpr std::string_view prefix = "run by ";
  if (!record.note || !record.note->starts_with(prefix)) return;
  const std::string& note = *record.note;
  std::uint32_t thread_count = 0;
  std::from_chars(note.data() + prefix.size(), note.data() + note.size(), thread_count);
  if (thread_count > 0) record.limited_threads = thread_count;
}

}  // namespace

Result parse_result(std::string_view text) {
  File file;
  ResultSaxHandler handler(file);
  try {
    Json::sax_parse(text, &handler);
  } catch (const FormatError& error) {
    throw FormatError(handler.format_path() + error.what());
  }
  check_result(file.result);
  if (file.format.value == 1) std::ranges::for_each(file.result.records, restore_thread_limit);
  return std::move(file.result);
}

}  // namespace atombench
