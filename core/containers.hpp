// C++23 container operations that the library of GCC 13 lacks.
#pragma once

#include <ranges>
#include <utility>
#include <vector>

namespace atombench {

template <class T, std::ranges::input_range Range>
void append_range(std::vector<T>& target, Range&& range) {
  for (auto&& element : std::forward<Range>(range))
    target.push_back(std::forward<decltype(element)>(element));
}

template <std::ranges::input_range Range>
auto to_vector(Range&& range) {
  std::vector<std::ranges::range_value_t<Range>> elements;
  append_range(elements, std::forward<Range>(range));
  return elements;
}

}  // namespace atombench
