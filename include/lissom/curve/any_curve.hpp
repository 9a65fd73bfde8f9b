#pragma once

#include <lissom/curve/calculus.hpp>
#include <lissom/curve/detail/curve_ref.hpp>
#include <lissom/curve/detail/shared_table.hpp>

#include <concepts>
#include <new>

namespace lissom {

/// A curve with SIMD kernels in the library: a family, a table or an AnyCurve, under any mirrors.
/// Other curves become one through `bake`.
template <class C> concept CompiledCurve = detail::is_compiled<C>;

/// A curve chosen at run time. It is a copyable value: a family lies inside it, and a table is shared between copies.
/// A callable or a combination of curves needs `bake` first.
class AnyCurve {
public:
  using is_lissom_curve = void;

  AnyCurve() : AnyCurve(Linear{}) {}

  template <CompiledCurve C> AnyCurve(const C& curve) {
    detail::with_ref(curve, [this](detail::CurveRef ref) { assign_rebuilt(ref); });
  }

  /// The values of the curve that it holds.
  float operator()(float t) const { return call_(t, ref()); }
  template <std::same_as<double> T> double operator()(T t) const { return at(t); }

  /// The family inside, with its parameters. Null if it is another one, or is under a mirror.
  template <class Family>
    requires(detail::Families::index_of<Family> != detail::table_family)
  [[nodiscard]] const Family* get_if() const {
    if (family_ != detail::Families::index_of<Family> || mirrors_ != 0) return nullptr;
    return std::launder(static_cast<const Family*>(ref().object));
  }

  /// As Out, InOut or OutIn of this curve, chosen at run time.
  [[nodiscard]] AnyCurve mirrored(Mirror kind) const {
    return kind == Mirror::none ? *this : AnyCurve(ref().mirrored(kind));
  }

  /// Equal families, parameters and mirrors, or equal tables.
  friend bool operator==(const AnyCurve& a, const AnyCurve& b) { return detail::same_curve(a.ref(), b.ref()); }

  // The rest is for Lissom's own use.

  explicit AnyCurve(detail::CurveRef ref) { assign(ref); }

  /// Valid while this AnyCurve is, and is not assigned to.
  [[nodiscard]] LISSOM_INLINE detail::CurveRef ref() const {
    return {family_ == detail::table_family ? static_cast<const void*>(table_.get()) : object_, family_, mirrors_};
  }

  template <class V> V shape(V t) const { return shape_as(Mirror::none, t); }
  template <class V> V half_shape(V t) const { return shape_as(Mirror::in_out, t); }

  [[nodiscard]] bool is_stepped() const { return stepped_; }
  [[nodiscard]] detail::Extent extent() const;
  [[nodiscard]] math::Dual differentiate(double t) const;

private:
  void assign(detail::CurveRef ref);
  /// Derives a family's coefficients again, so that they do not depend on the caller's floating-point flags, and equal
  /// curves give equal bits.
  void assign_rebuilt(detail::CurveRef ref);
  [[nodiscard]] double at(double t) const;

  /// `reader` is the mirror that reads the shape. An InOut reads another one from Back and Elastic.
  [[nodiscard]] float shape_as(Mirror reader, float t) const;
  [[nodiscard]] double shape_as(Mirror reader, double t) const;
  [[nodiscard]] math::Dual shape_as(Mirror reader, math::Dual t) const;

  float (*call_)(float, detail::CurveRef) = nullptr;
  std::uint16_t family_ = 0;
  bool stepped_ = false;
  std::uint32_t mirrors_ = 0;
  detail::SharedTable table_;
  alignas(double) unsigned char object_[detail::Families::largest()];
};

} // namespace lissom
