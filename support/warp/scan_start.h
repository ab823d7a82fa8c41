// CUB adds a scan in the common type of its items and its first value. hipCUB takes the type of the first value.
#ifndef HIPIFY_SCAN_START_H
#define HIPIFY_SCAN_START_H

#include <iterator>
#include <type_traits>

namespace hipify {

template <class Iterator, class Start> constexpr auto scan_start(Start start) {
  using Item = typename std::iterator_traits<std::decay_t<Iterator>>::value_type;
  if constexpr (std::is_arithmetic_v<Item>) return std::common_type_t<Item, Start>(start);
  else return start;
}

}  // namespace hipify

#endif
