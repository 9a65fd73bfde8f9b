// Curves made of other curves, a user's callables included. All are constexpr; `bake` gives them SIMD speed.
#pragma once

#include <lissom/curve/detail/combinators.hpp>
#include <lissom/curve/mirror.hpp>

namespace lissom {

/// Plays a curve backward, from 1 to 0.
template <Curve C> struct Reverse : Clamped<Reverse<C>> {
  C curve{};

  constexpr Reverse() = default;
  constexpr explicit Reverse(C forward) : curve(std::move(forward)) {}

  template <class V> constexpr V shape(V t) const { return detail::shape_of(curve, V(1) - t); }
};

/// Plays a curve forward and then backward, from 0 to 1 to 0.
template <Curve C> struct ThereAndBack : Clamped<ThereAndBack<C>> {
  C curve{};

  constexpr ThereAndBack() = default;
  constexpr explicit ThereAndBack(C there) : curve(std::move(there)) {}

  template <class V> constexpr V shape(V t) const { return detail::shape_of(curve, detail::fold<Mirror::in_out>(t)); }
};

/// Plays a curve `count` times, jumping back to its start in between.
template <Curve C> struct Repeat : Clamped<Repeat<C>> {
  C curve;
  int count;

  constexpr Repeat(C once, int times) : curve(std::move(once)), count(math::clamp(times, 1, 1 << 24)) {
    detail::refuse_constant(count == times ? nullptr : "Repeat's count must be from 1 to 2^24");
  }

  template <class V> constexpr V shape(V t) const {
    const V plays = t * V(static_cast<double>(count));
    return detail::shape_of(curve, plays - math::lesser(math::truncate(plays), V(count - 1.0)));
  }
};

/// Lies between two curves: a weight of 0 is the first, and 1 the second.
template <Curve A, Curve B> struct Mix : Clamped<Mix<A, B>> {
  A first;
  B second;
  double weight;

  constexpr Mix(A a, B b, double of_second = 0.5)
      : first(std::move(a)), second(std::move(b)), weight(math::nearest_within(of_second, -1e30, 1e30, 0.5)) {
    detail::refuse_constant(math::is_finite(of_second) ? nullptr : "Mix's weight must be finite");
  }

  [[nodiscard]] constexpr bool is_stepped() const { return detail::is_stepped(first) || detail::is_stepped(second); }

  template <class V> constexpr V shape(V t) const {
    const V a = detail::shape_of(first, t);
    const V b = detail::shape_of(second, t);
    if constexpr (math::is_dual<V>) // A difference of infinite slopes would be NaN.
      return V(1 - weight) * a + V(weight) * b;
    else
      return math::lerp(a, b, V(weight));
  }
};

/// One curve after another. They meet at `time`, at `height`; by default that is the middle.
template <Curve A, Curve B> struct Then : Clamped<Then<A, B>> {
  A first;
  B second;
  double time;
  double height;

  constexpr Then(A a, B b, double at = 0.5)
      : Then(std::move(a), std::move(b), at, math::nearest_within(at, 0, 1, 0.5)) {}
  constexpr Then(A a, B b, double at, double level)
      : first(std::move(a)), second(std::move(b)), time(math::nearest_within(at, 1e-6, 1 - 1e-6, 0.5)),
        height(math::nearest_within(level, -1e30, 1e30, time)) {
    const bool valid = math::is_within(at, 0, 1) && math::is_finite(level);
    detail::refuse_constant(valid ? nullptr : "Then's curves must meet at a time from 0 to 1, and at a finite height");
  }

  [[nodiscard]] constexpr bool is_stepped() const { return detail::is_stepped(first) || detail::is_stepped(second); }

  template <class V> constexpr V shape(V t) const {
    const V join = V(time);
    const auto early = t < join;
    V y = V(0);
    if (math::any(early)) y = V(height) * detail::shape_of(first, math::lesser(t, join) / join);
    if (math::any(t >= join)) {
      const V late = detail::shape_of(second, (math::greater(join, t) - join) / (V(1) - join));
      y = math::select(early, y, math::pin(late == V(1), V(1), math::mul_add(late, V(1 - height), V(height))));
    }
    return y;
  }
};

/// One curve through another: outer(inner(t)). The outer curve clamps its input, as any curve does.
template <Curve Outer, Curve Inner> struct Compose : Clamped<Compose<Outer, Inner>> {
  Outer outer{};
  Inner inner{};

  constexpr Compose() = default;
  constexpr Compose(Outer last, Inner first) : outer(std::move(last)), inner(std::move(first)) {}

  [[nodiscard]] constexpr bool is_stepped() const { return detail::is_stepped(outer) || detail::is_stepped(inner); }

  template <class V> constexpr V shape(V t) const {
    if constexpr (math::is_dual<V>)
      return t.through(shape(t.value), detail::composed_slope(*this, t.value));
    else
      return detail::shape_of(outer, math::clamp_unit(detail::shape_of(inner, t)));
  }
};

/// Stretches a curve so that it runs from 0 to 1 without the jumps that pinned ends leave in Expo and Elastic.
template <Curve C> class Continuous : public Clamped<Continuous<C>> {
public:
  constexpr Continuous() : Continuous(C{}) {}
  constexpr explicit Continuous(C jumpy)
      : curve(std::move(jumpy)), whole_(curve, Mirror::none), half_(curve, Mirror::in_out) {}

  template <class V> constexpr V shape(V t) const { return whole_(t, detail::shape_of(curve, t)); }
  template <class V> constexpr V half_shape(V t) const { return half_(t, detail::half_shape_of(curve, t)); }

  C curve;

private:
  detail::Stretch<C> whole_;
  detail::Stretch<C> half_;
};

template <class C> Reverse(Reverse<C>) -> Reverse<Reverse<C>>;
template <class C> ThereAndBack(ThereAndBack<C>) -> ThereAndBack<ThereAndBack<C>>;

} // namespace lissom
