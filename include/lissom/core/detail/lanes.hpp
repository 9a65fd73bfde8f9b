// Lanes: the value type that runs a formula on SIMD registers. It needs xsimd, so only the kernels and
// <lissom/simd.hpp> include it.
#pragma once

#include <lissom/core/detail/level.hpp>
#include <lissom/core/detail/primitives.hpp>

#if LISSOM_LEVEL == LISSOM_SCALAR
#include <lissom/core/detail/plain_adapter.hpp>
#else
#include <lissom/core/detail/xsimd_records.hpp>
#endif

#include <cstddef>
#include <utility>

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// Several registers that go through each operation together, so that one's latency hides behind the others.
/// K counts them from 0, so `at[K]...` stands for each register in turn.
template <std::size_t... K> struct LanesOf {
  static constexpr std::size_t registers = sizeof...(K);
  static constexpr std::size_t width = registers * reg::width;
  using Lanes = LanesOf;

  struct Mask {
    reg::Mask at[registers];

    LISSOM_INLINE friend Mask operator&&(Mask a, Mask b) { return {{reg::both(a.at[K], b.at[K])...}}; }
    LISSOM_INLINE friend Mask operator||(Mask a, Mask b) { return {{reg::either(a.at[K], b.at[K])...}}; }
    LISSOM_INLINE friend Mask operator!(Mask a) { return {{reg::opposite(a.at[K])...}}; }
    [[nodiscard]] LISSOM_INLINE bool any() const {
      reg::Mask some = at[0];
      for (std::size_t k = 1; k < registers; ++k) some = reg::either(some, at[k]);
      return reg::any(some);
    }
  };

  reg::Floats at[registers];

  LanesOf() = default;

  template <class Number>
    requires std::is_arithmetic_v<Number>
  LISSOM_INLINE LanesOf(Number x) : at{broadcast<K>(static_cast<float>(x))...} {}

  /// From a function of each register's index.
  template <class F> LISSOM_INLINE static Lanes make(const F& f) { return of(f(K)...); }

  LISSOM_INLINE static Lanes load(const float* from) { return of(reg::load(from + K * reg::width)...); }
  LISSOM_INLINE void store(float* to) const { (reg::store(to + K * reg::width, at[K]), ...); }

  LISSOM_INLINE friend Lanes operator+(Lanes a, Lanes b) { return of(a.at[K] + b.at[K]...); }
  LISSOM_INLINE friend Lanes operator-(Lanes a, Lanes b) { return of(a.at[K] - b.at[K]...); }
  LISSOM_INLINE friend Lanes operator*(Lanes a, Lanes b) { return of(a.at[K] * b.at[K]...); }
  LISSOM_INLINE friend Lanes operator/(Lanes a, Lanes b) { return of(reg::divide(a.at[K], b.at[K])...); }
  LISSOM_INLINE friend Lanes operator-(Lanes a) { return of(reg::as_floats(a.bits(K) ^ reg::Ints(INT32_MIN))...); }
  LISSOM_INLINE Lanes& operator+=(Lanes b) { return *this = *this + b; }
  LISSOM_INLINE Lanes& operator-=(Lanes b) { return *this = *this - b; }
  LISSOM_INLINE Lanes& operator*=(Lanes b) { return *this = *this * b; }
  LISSOM_INLINE Lanes& operator/=(Lanes b) { return *this = *this / b; }

  LISSOM_INLINE friend Mask operator==(Lanes a, Lanes b) { return {{(a.at[K] == b.at[K])...}}; }
  LISSOM_INLINE friend Mask operator<(Lanes a, Lanes b) { return {{(a.at[K] < b.at[K])...}}; }
  LISSOM_INLINE friend Mask operator<=(Lanes a, Lanes b) { return {{(a.at[K] <= b.at[K])...}}; }
  LISSOM_INLINE friend Mask operator>(Lanes a, Lanes b) { return b < a; }
  LISSOM_INLINE friend Mask operator>=(Lanes a, Lanes b) { return b <= a; }

  // The operations of primitives.hpp.
  LISSOM_INLINE static Lanes select(Mask mask, Lanes yes, Lanes no) {
    return of(reg::select(mask.at[K], yes.at[K], no.at[K])...);
  }
  LISSOM_INLINE static Lanes lesser(Lanes a, Lanes b) { return of(reg::lesser(a.at[K], b.at[K])...); }
  LISSOM_INLINE static Lanes greater(Lanes a, Lanes b) { return of(reg::greater(a.at[K], b.at[K])...); }
  LISSOM_INLINE static Lanes quick_lesser(Lanes a, Lanes b) { return of(reg::quick_lesser(a.at[K], b.at[K])...); }
  LISSOM_INLINE static Lanes quick_greater(Lanes a, Lanes b) { return of(reg::quick_greater(a.at[K], b.at[K])...); }
  LISSOM_INLINE static Mask exceeds(Lanes a, Lanes b) { return {{reg::exceeds(a.at[K], b.at[K])...}}; }
#if LISSOM_LEVEL == LISSOM_SCALAR
  /// The compiler would run both sides of the branch, to vectorize the loop.
  template <class... Each> LISSOM_INLINE static bool any_huge(Each... /*each*/) { return true; }
#else
  template <class... Others> LISSOM_INLINE static bool any_huge(Lanes first, Others... others) {
    Lanes sizes = first.abs();
    [[maybe_unused]] const auto widen = [&sizes](Lanes more) {
      sizes = of(reg::larger_exponent(sizes.at[K], more.at[K])...);
    };
    (widen(others.abs()), ...);
    reg::Floats largest = sizes.at[0];
    for (std::size_t k = 1; k < registers; ++k) largest = reg::larger_exponent(largest, sizes.at[k]);
    return reg::any_from(largest, reg::Floats(static_cast<float>(math::huge<float>)));
  }
#endif
  LISSOM_INLINE static Lanes mul_add(Lanes a, Lanes b, Lanes c) {
    return deterministic ? a * b + c : of(reg::fused_add(a.at[K], b.at[K], c.at[K])...);
  }
  LISSOM_INLINE static Lanes neg_mul_add(Lanes a, Lanes b, Lanes c) {
    return deterministic ? c - a * b : of(reg::fused_subtract(a.at[K], b.at[K], c.at[K])...);
  }
  [[nodiscard]] LISSOM_INLINE Lanes keep_if(Mask mask) const { return of(reg::keep_if(mask.at[K], at[K])...); }
  [[nodiscard]] LISSOM_INLINE Lanes abs() const { return of(reg::as_floats(bits(K) & reg::Ints(0x7fffffff))...); }
  [[nodiscard]] LISSOM_INLINE Lanes with_sign_of(Lanes x) const {
    return of(reg::as_floats(bits(K) | (x.bits(K) & reg::Ints(INT32_MIN)))...);
  }
  [[nodiscard]] LISSOM_INLINE Lanes sqrt() const { return of(reg::sqrt(at[K])...); }
  [[nodiscard]] LISSOM_INLINE Lanes quick_sqrt() const { return of(reg::quick_sqrt(at[K])...); }
  [[nodiscard]] LISSOM_INLINE Lanes truncate() const { return of(reg::to_floats(reg::to_ints(at[K]))...); }
  [[nodiscard]] LISSOM_INLINE Lanes nearest() const { return of(reg::nearest(at[K])...); }
  [[nodiscard]] LISSOM_INLINE Lanes power_of_two() const {
    return of(reg::as_floats((reg::to_ints(at[K]) + reg::Ints(127)) << 23)...);
  }
  [[nodiscard]] LISSOM_INLINE Lanes exponent() const { return of(reg::to_floats((bits(K) >> 23) - reg::Ints(127))...); }
  [[nodiscard]] LISSOM_INLINE Lanes rough_cbrt() const {
    return of(
        reg::as_floats(reg::to_ints(reg::to_floats(bits(K)) * reg::Floats(1.F / 3)) + reg::Ints(math::cbrt_bias))...);
  }

private:
  template <std::size_t> LISSOM_INLINE static reg::Floats broadcast(float x) { return reg::Floats(x); }

  template <class... Register> LISSOM_INLINE static Lanes of(Register... each) {
    Lanes lanes;
    ((lanes.at[K] = each), ...);
    return lanes;
  }

  [[nodiscard]] LISSOM_INLINE reg::Ints bits(std::size_t k) const { return reg::as_ints(at[k]); }
};

template <std::size_t... K> LanesOf<K...> lanes_of(std::index_sequence<K...>);
template <std::size_t Registers> using Lanes = decltype(lanes_of(std::make_index_sequence<Registers>{}));

/// The elements from `index` on, as many as fill the lanes.
template <std::size_t Registers> struct FullVector {
  using V = Lanes<Registers>;
  std::size_t index;

  [[nodiscard]] LISSOM_INLINE V load(const float* array) const { return V::load(array + index); }
  LISSOM_INLINE void store(float* array, V x) const { x.store(array + index); }
  [[nodiscard]] LISSOM_INLINE std::size_t element(std::size_t lane) const { return index + lane; }
  [[nodiscard]] LISSOM_INLINE static constexpr std::size_t size() { return V::width; }
};

/// One register of the last few elements, which may not fill it. It touches no memory past them.
struct TailVector {
  using V = Lanes<1>;
  std::size_t index;
  std::size_t remaining;

  /// Lanes past the end are 0.
  [[nodiscard]] LISSOM_INLINE V load(const float* array) const {
    V x;
    x.at[0] = remaining >= reg::width ? reg::load(array + index) : reg::load_first(array + index, remaining);
    return x;
  }
  LISSOM_INLINE void store(float* array, V x) const {
    if (remaining >= reg::width)
      x.store(array + index);
    else
      reg::store_first(array + index, remaining, x.at[0]);
  }
  /// Lanes past the end repeat the last element.
  [[nodiscard]] LISSOM_INLINE std::size_t element(std::size_t lane) const {
    return index + math::lesser(lane, remaining - 1);
  }
  [[nodiscard]] LISSOM_INLINE std::size_t size() const { return math::lesser(remaining, reg::width); }
};

/// Calls `body` with FullVectors of `Unroll` registers, and then with TailVectors, until `count` elements are covered.
/// All lanes do the same arithmetic, so an element's bits do not depend on its place.
template <std::size_t Unroll, class Body> LISSOM_INLINE void for_each_vector(std::size_t count, const Body& body) {
  constexpr std::size_t width = Lanes<Unroll>::width;
  const std::size_t tail = count - count % width;
  for (std::size_t index = 0; index < tail; index += width) body(FullVector<Unroll>{index});
  if constexpr (width > 1)
    for (std::size_t index = tail; index < count; index += reg::width) body(TailVector{index, count - index});
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
