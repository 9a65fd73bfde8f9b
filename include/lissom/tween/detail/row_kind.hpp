#pragma once

#include <lissom/batch/detail/format.hpp>
#include <lissom/value/angle.hpp>

namespace lissom::detail {

/// The values that the pool's kernels can blend and deliver. float1 to float4 are also their count of floats.
enum class RowKind : unsigned char { none, float1, float2, float3, float4, rgba8, angle, rotation };

template <class T> constexpr RowKind find_row_kind() {
  if (std::is_same_v<T, Rgba8>) return RowKind::rgba8;
  if (value_kind<T> == ValueKind::angle) return RowKind::angle;
  if (value_kind<T> == ValueKind::rotation) return sizeof(T) == 4 * sizeof(float) ? RowKind::rotation : RowKind::none;
  return format_of<T>.type == NumberType::float32 ? static_cast<RowKind>(format_of<T>.channels) : RowKind::none;
}

template <class T> inline constexpr RowKind row_kind = find_row_kind<T>();

/// Of a value once it is unpacked.
LISSOM_INLINE constexpr std::size_t floats_in(RowKind kind) {
  if (kind == RowKind::angle) return 1;
  return kind > RowKind::float4 ? 4 : static_cast<std::size_t>(kind);
}

} // namespace lissom::detail
