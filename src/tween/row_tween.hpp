// A row as the tween that it stands for, so that the pool needs no second copy of a tween's rules.
#pragma once

#include <lissom/tween/detail/leg.hpp>

#include "tween/row_store.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace lissom::detail {

/// Stands for one to four floats, so that the code exists once for all of them.
using FourFloats = std::array<float, 4>;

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

template <class T> class RowTweenOf final : public RowTween {
public:
  explicit RowTweenOf(const RowCopy& row)
      : RowTween(row), leg_(packed(row.from), packed(row.to), row.curve), row_kind_(row.kind) {}

  void write(const Pose& pose) override {
    const T value = leg_.value(pose);
    if (target.first != nullptr) std::memcpy(target.first, &value, target.size);
  }

  void capture() override {
    if (target.first != nullptr) leg_.from = copy_of(target.first);
  }

  bool read(AnyValue& out) const override {
    const T value = leg_.value(clock);
    if (out.type == static_cast<std::uintptr_t>(row_kind_)) {
      std::memcpy(out.place, &value, target.size);
      return true;
    }
    if constexpr (std::is_same_v<T, FourFloats>)
      if (row_kind_ == RowKind::float1) return hand_over(value[0], out);
    return refuse_value_type();
  }

  bool retarget(const AnyValue& to, bool smoothly) override {
    const bool matches = to.type == static_cast<std::uintptr_t>(row_kind_);
    if (!matches && (row_kind_ != RowKind::float1 || !to.number)) return refuse_value_type();
    leg_.retarget(clock, matches ? copy_of(to.place) : packed({number_as<float>(to.number.value_or(0))}), smoothly);
    return true;
  }

  void coast(const void* ahead) override { leg_.coast(copy_of(ahead)); }

  [[nodiscard]] bool will_coast() const override {
    return leg_.is_coasting() && (clock.is_backward() || leg_.coasts_at(clock.pose()));
  }

  void unpack_ends(float* from, float* to) const override {
    unpack_row(row_kind_, &leg_.from, from);
    unpack_row(row_kind_, &leg_.to, to);
  }

private:
  static T packed(const FourFloats& floats) {
    if constexpr (std::is_same_v<T, Rgba8>)
      return {from_byte_scale(floats[0]), from_byte_scale(floats[1]), from_byte_scale(floats[2]),
              from_byte_scale(floats[3])};
    else if constexpr (std::is_same_v<T, Angle>)
      return {floats[0]};
    else
      return floats;
  }

  T copy_of(const void* bytes) const {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes, math::lesser(target.size, sizeof value));
    return value;
  }

  Leg<T, AnyCurve> leg_;
  RowKind row_kind_;
};

/// Calls `use` with the identity of the class for this kind.
template <class Use> auto with_row_class(RowKind kind, const Use& use) {
  if (kind == RowKind::rgba8) return use(std::type_identity<RowTweenOf<Rgba8>>{});
  if (kind == RowKind::angle) return use(std::type_identity<RowTweenOf<Angle>>{});
  return use(std::type_identity<RowTweenOf<FourFloats>>{});
}

/// Calls `use` with a tween that lives for that call.
template <class Use> auto as_tween(const RowCopy& row, const Use& use) {
  return with_row_class(row.kind, [&]<class Class>(std::type_identity<Class>) {
    Class tween(row);
    return use(static_cast<RowTween&>(tween));
  });
}

} // namespace lissom::detail
