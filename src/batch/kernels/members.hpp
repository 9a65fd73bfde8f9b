#pragma once

#include <lissom/core/detail/lanes.hpp>

#include "batch/kernels.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// Where an operand's elements lie. One value for all has no stride. A loop can keep this in registers.
struct Members {
  char* first;
  std::size_t stride;

  /// For a loop: the compiler cannot work this place out ahead, as it can with `from`. See reg::advance.
  [[nodiscard]] LISSOM_INLINE char* at(std::size_t index) const {
    char* place = first;
    reg::advance(place, index * stride);
    return place;
  }
  [[nodiscard]] LISSOM_INLINE Members from(std::size_t index) const { return {first + index * stride, stride}; }
  [[nodiscard]] LISSOM_INLINE float* floats() const { return reinterpret_cast<float*>(first); }
  [[nodiscard]] LISSOM_INLINE bool is_array() const { return stride == sizeof(float); }
  /// An array, or one value for all.
  [[nodiscard]] LISSOM_INLINE bool is_contiguous() const { return stride == 0 || is_array(); }
  [[nodiscard]] LISSOM_INLINE bool is_followed_by(Members next) const {
    return stride == next.stride && first + sizeof(float) == next.first;
  }
};

LISSOM_INLINE Members members_at(const void* first, std::size_t stride) {
  return {static_cast<char*>(const_cast<void*>(first)), stride}; // NOLINT(*-const-cast): only outputs are written
}
LISSOM_INLINE Members array_members(const float* array) { return members_at(array, sizeof(float)); }
/// One value for all gives a stride of 0, and no place that may be read.
LISSOM_INLINE Members members_in(const Operand& operand) { return members_at(operand.data, operand.stride); }
LISSOM_INLINE Operand array_operand(const float* array) {
  return {{array}, sizeof(float), 0, format_with(NumberType::float32, 1)};
}
LISSOM_INLINE Members input_members(const Operand& operand) {
  if (operand.is_single()) [[unlikely]]
    return members_at(operand.value, 0);
  return members_in(operand);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
