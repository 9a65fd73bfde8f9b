#include "tween/row_tween.hpp"

#include <lissom/tween/detail/leg.hpp>

template <> inline constexpr bool lissom::is_rotation<lissom::detail::RowRotation> = true;

namespace lissom::detail {
namespace {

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
    else if constexpr (std::is_same_v<T, RowRotation>)
      return {floats[0], floats[1], floats[2], floats[3]};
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
  if (kind == RowKind::rotation) return use(std::type_identity<RowTweenOf<RowRotation>>{});
  return use(std::type_identity<RowTweenOf<FourFloats>>{});
}

} // namespace

RowTween* make_row_tween(std::pmr::memory_resource* memory, const RowCopy& row) {
  return with_row_class(
      row.kind, [&]<class Class>(std::type_identity<Class>) -> RowTween* { return Owned::make<Class>(memory, row); });
}

bool use_row_tween(const RowCopy& row, const void* context, bool (*use)(const void* context, RowTween& tween)) {
  return with_row_class(row.kind, [&]<class Class>(std::type_identity<Class>) {
    Class tween(row);
    return use(context, tween);
  });
}

} // namespace lissom::detail
