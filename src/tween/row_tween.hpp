// A row as the tween that it stands for, so that the pool needs no second copy of a tween's rules.
#pragma once

#include "tween/row_store.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace lissom::detail {

/// Stands for one to four floats, so that the code exists once for all of them.
using FourFloats = std::array<float, 4>;

/// Stands for any quaternion. Nothing depends on which number is the real part.
struct RowRotation {
  float x;
  float y;
  float z;
  float w;
};

/// From a value's own bytes to the floats that a row keeps.
LISSOM_INLINE void unpack_row(RowKind kind, const void* value, float* floats) {
  if (floats_in(kind) == 1)
    std::memcpy(floats, value, sizeof(float));
  else if (kind == RowKind::rgba8)
    std::copy_n(static_cast<const std::uint8_t*>(value), 4, floats);
  else
    std::memcpy(floats, value, bytes_in(kind));
}

struct RowCopy {
  RowKind kind;
  Clock clock;
  void* target;
  const AnyCurve& curve;
  FourFloats from{};
  FourFloats to{};
};

class RowTween : public AnyTween {
public:
  explicit RowTween(const RowCopy& row) : AnyTween(Kind::absolute, row.clock, {row.target, bytes_in(row.kind)}) {
    has_plain_bytes = true;
  }

  virtual void coast(const void* ahead) = 0;
  /// Whether a smooth retarget still has a say in its values.
  [[nodiscard]] virtual bool will_coast() const = 0;
  virtual void unpack_ends(float* from, float* to) const = 0;
};

RowTween* make_row_tween(std::pmr::memory_resource* memory, const RowCopy& row);

bool use_row_tween(const RowCopy& row, const void* context, bool (*use)(const void* context, RowTween& tween));

/// Calls `use` with a tween that lives for that call, and returns what it returns.
template <class Use> bool as_tween(const RowCopy& row, const Use& use) {
  return use_row_tween(row, &use,
                       [](const void* context, RowTween& tween) { return (*static_cast<const Use*>(context))(tween); });
}

} // namespace lissom::detail
