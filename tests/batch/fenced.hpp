// Memory that shows whether a batch strayed outside its elements.
#pragma once

#include <lissom/batch/strided.hpp>

#include <algorithm>
#include <cstring>
#include <vector>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#define LISSOM_HAS_MMAP
#endif

namespace lissom::test {

/// Where a column's elements lie.
struct Layout {
  const char* name;
  std::size_t gap;    // Units of other data between two elements, where a unit is the element's alignment.
  std::size_t margin; // Units between the column and the fence.
  bool at_end;
};

inline constexpr Layout layouts[] = {{"packed, after a fence", 0, 0, false},
                                     {"packed, before a fence", 0, 0, true},
                                     {"packed, oddly aligned", 0, 3, false},
                                     {"strided, after a fence", 1, 0, false},
                                     {"strided, before a fence", 7, 0, true}};

/// Bytes between two pages that kill the program when touched, on systems that have mmap.
class Fenced {
public:
  static constexpr std::size_t size = 0x20000; // A multiple of every system's page size.

  Fenced() {
#ifdef LISSOM_HAS_MMAP
    start_ = static_cast<char*>(mmap(nullptr, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) + size;
    mprotect(start_, size, PROT_READ | PROT_WRITE);
#else
    start_ = new char[3 * size] + size;
#endif
  }
  Fenced(const Fenced&) = delete;
  Fenced& operator=(const Fenced&) = delete;
  ~Fenced() {
#ifdef LISSOM_HAS_MMAP
    munmap(start_ - size, 3 * size);
#else
    delete[] (start_ - size);
#endif
  }

  /// Makes room for the elements, and fills it and its surroundings with bytes that read as NaN.
  Strided<char> clear(const Layout& layout, std::size_t element, std::size_t unit, std::size_t count) {
    const std::size_t stride = element + layout.gap * unit;
    const std::size_t span = count == 0 ? 0 : (count - 1) * stride + element;
    const std::size_t offset = layout.at_end ? size - span - layout.margin * unit : layout.margin * unit;
    watched_ = offset - std::min(offset, reach);
    watched_end_ = std::min(size, offset + span + reach);
    std::memset(start_ + watched_, filler, watched_end_ - watched_);
    element_ = element;
    column_ = {start_ + offset, stride, count};
    return column_;
  }

  void fill(const void* packed) {
    for (std::size_t i = 0; i < column_.size(); ++i)
      std::memcpy(&column_[i], static_cast<const char*>(packed) + i * element_, element_);
  }

  template <class T> Strided<const T> place(const Layout& layout, const T* values, std::size_t count) {
    clear(layout, sizeof(T), alignof(T), count);
    fill(values);
    return {reinterpret_cast<const T*>(column_.first()), column_.stride(), count};
  }

  /// Whether the column holds these packed values, and the bytes between and around them are untouched.
  [[nodiscard]] bool holds_only(const void* packed) const {
    std::vector<char> wanted(watched_end_ - watched_, filler);
    for (std::size_t i = 0; i < column_.size(); ++i) {
      const std::ptrdiff_t offset = &column_[i] - (start_ + watched_);
      std::memcpy(wanted.data() + offset, static_cast<const char*>(packed) + i * element_, element_);
    }
    return std::memcmp(wanted.data(), start_ + watched_, wanted.size()) == 0;
  }

private:
  static constexpr std::size_t reach = 256;
  static constexpr char filler = '\xff';

  char* start_;
  Strided<char> column_{nullptr, 0, 0};
  std::size_t element_ = 0;
  std::size_t watched_ = 0;
  std::size_t watched_end_ = 0;
};

} // namespace lissom::test
