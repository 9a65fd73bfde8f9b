#include <lissom/curve/any_curve.hpp>

#include "curve/key_segments.hpp"
#include "curve/table_owner.hpp"
#include "curve/visit.hpp"

#include <algorithm>
#include <array>

namespace lissom {
namespace detail {
namespace {

template <class V> V table_shape(const Table& table, V t) {
  if constexpr (std::is_same_v<V, float>) {
    return sample_table(table, t);
  } else if (keys_of(table).empty()) {
    return read_table(table, t);
  } else if constexpr (math::is_dual<V>) {
    const auto y = keys_at<math::Dual>(table, t.value);
    return t.through(y.value, y.slope);
  } else {
    return keys_at<double>(table, t);
  }
}

template <class V> V shape_of_ref(CurveRef curve, Mirror reader, V t) {
  if (curve.mirrors != 0) {
    return visit_mirror(curve.outermost(), [&](auto kind) {
      return unfold<kind()>(t, shape_of_ref(curve.unmirrored(), kind, fold<kind()>(t)));
    });
  }
  if (const Table* table = table_of(curve)) return table_shape(*table, t);
  return visit_family(curve, [reader, t](const auto& family) {
    return reader == Mirror::in_out ? half_shape_of(family, t) : family.shape(t);
  });
}

/// Keyframes have their own range of time, so a bare table is not clamped.
template <Real T> T call_slowly(T t, CurveRef curve) {
  const bool clamps_itself = curve.bare_table() != nullptr || curve.mirrors != 0;
  return shape_of_ref(curve, Mirror::none, clamps_itself ? math::or_zero(t) : math::clamp_unit(t));
}

float call_table(float t, CurveRef curve) { return sample_table(*table_of(curve), t); }

template <class C, Mirror Kind> LISSOM_FLATTEN float call_directly(float t, CurveRef curve) {
  return mirrored<Kind>(object_as<C>(curve.object), t);
}

/// By family, and by mirror.
using Call = float (*)(float, CurveRef);

template <class... C> constexpr auto make_calls(const FamilyList<C...>& /*list*/) {
  return std::array{std::array<Call, 4>{call_directly<C, Mirror::none>, call_directly<C, Mirror::out>,
                                        call_directly<C, Mirror::in_out>, call_directly<C, Mirror::out_in>}...,
                    std::array<Call, 4>{call_table, call_slowly<float>, call_slowly<float>, call_slowly<float>}};
}

constexpr auto calls = make_calls(families);

bool same_table(const Table& a, const Table& b) {
  if (a.records == b.records) return true;
  if (a.count != b.count || a.terms != b.terms || a.first != b.first || a.last != b.last || a.before != b.before ||
      a.after != b.after || !std::equal(a.records, a.record_of(a.count), b.records))
    return false;
  return std::equal(a.pivots + 1, a.pivots + (1 << a.depth), b.pivots + 1) &&
         std::ranges::equal(keys_of(a), keys_of(b));
}

template <class C> bool same_parameters(const C& a, const C& b) {
  if constexpr (TakesParameters<C>)
    return values_of(a) == values_of(b);
  else
    return true;
}

template <class C> C rebuilt(const C& curve) {
  if constexpr (TakesParameters<C>)
    return from_values<C>(values_of(curve));
  else
    return curve;
}

} // namespace

bool same_curve(CurveRef a, CurveRef b) {
  if (a.family != b.family || a.mirrors != b.mirrors) return false;
  if (a.family == table_family) return same_table(*table_of(a), *table_of(b));
  return visit_family(a, [b]<class C>(const C& family) { return same_parameters(family, object_as<C>(b.object)); });
}

} // namespace detail

void AnyCurve::assign(detail::CurveRef ref) {
  family_ = static_cast<std::uint16_t>(ref.family);
  mirrors_ = ref.mirrors;
  call_ = ref.has_nested_mirrors() ? detail::call_slowly<float> : detail::calls[ref.family][ref.mirrors];
  if (const detail::Table* table = detail::table_of(ref)) {
    table_ = detail::SharedTable(*table);
    stepped_ = table->stepped;
    return;
  }
  detail::visit_family(ref, [this]<class C>(const C& family) {
    static_assert(std::is_trivially_copyable_v<C>);
    new (object_) C(family);
    stepped_ = detail::is_stepped(family);
  });
}

void AnyCurve::assign_rebuilt(detail::CurveRef ref) {
  assign(ref);
  if (ref.family != detail::table_family)
    detail::visit_family(ref, [this]<class C>(const C& family) { new (object_) C(detail::rebuilt(family)); });
}

double AnyCurve::at(double t) const { return detail::call_slowly(t, ref()); }

float AnyCurve::shape_as(Mirror reader, float t) const { return detail::shape_of_ref(ref(), reader, t); }
double AnyCurve::shape_as(Mirror reader, double t) const { return detail::shape_of_ref(ref(), reader, t); }
math::Dual AnyCurve::shape_as(Mirror reader, math::Dual t) const { return detail::shape_of_ref(ref(), reader, t); }

detail::Extent AnyCurve::extent() const {
  const auto keyframes = Keyframes::inside(*this);
  return keyframes ? keyframes->extent() : detail::Extent{};
}

math::Dual AnyCurve::differentiate(double t) const {
  const bool keyed = ref().bare_table() != nullptr && !detail::keys_of(*table_.get()).empty();
  return !keyed && (t < 0 || t > 1) ? math::Dual(at(t)) : shape(math::Dual{t, 1});
}

} // namespace lissom
