// Recognizes other libraries' types by their shape, so that Lissom need not include their headers.
#pragma once

#include <lissom/core/detail/primitives.hpp>

#include <cstddef>
#include <type_traits>

namespace lissom::detail {

template <class T> concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// std::array.
template <class T>
concept FixedArray = std::is_aggregate_v<T> && requires(T array, typename T::value_type value) {
  array.fill(value);
  array[array.size()];
};

template <class T> concept HasXy = Number<decltype(T::x)> && std::is_same_v<decltype(T::x), decltype(T::y)>;
template <class T> concept HasXyz = HasXy<T> && std::is_same_v<decltype(T::x), decltype(T::z)>;
template <class T> concept HasXyzw = HasXyz<T> && std::is_same_v<decltype(T::x), decltype(T::w)>;

/// A vector that holds x and y, perhaps z and w, and nothing else.
template <class T> concept NamedVector = HasXy<T> && sizeof(T) == sizeof(T::x) * (2 + HasXyz<T> + HasXyzw<T>);

/// A vector of x, y and z that fills a SIMD register of four.
template <class T> concept PaddedVector = HasXyz<T> && !HasXyzw<T> && sizeof(T) == 4 * sizeof(T::x);

/// `value * 0.5f` compiles for these too, but it multiplies by 0. Braces refuse to narrow, which gives them away.
template <class T>
concept ScalesByIntegersOnly =
    (requires(const T& value) { value.operator*({1}); } || requires(const T& value) { operator*(value, {1}); }) &&
    !requires(const T& value, float factor) { value.operator*({factor}); } &&
    !requires(const T& value, float factor) { operator*(value, {factor}); };

template <class T, class Scalar>
concept ScalesBy = requires(const T& value, Scalar factor) { static_cast<T>(value + (value - value) * factor); } &&
                   !ScalesByIntegersOnly<T>;

/// A slerp for another type, to which T merely converts, gives that other type.
template <class Result, class T> concept ResultFor = std::is_base_of_v<std::remove_cvref_t<Result>, T>;

/// In the spellings of GLM, Godot, Eigen, Unreal, Ogre and Jolt. `a.slerp(a, a, t)` finds a static member.
// clang-format off
template <class T, class Scalar>
concept HasSlerp = requires(T a, Scalar t) { { slerp(a, a, t) } -> ResultFor<T>; } ||
                   requires(T a, Scalar t) { { Slerp(a, a, t) } -> ResultFor<T>; } ||
                   requires(T a, Scalar t) { a.slerp(a, t); } || requires(T a, Scalar t) { a.Slerp(a, t); } ||
                   requires(T a, Scalar t) { a.slerp(t, a); } || requires(T a, Scalar t) { a.SLERP(a, t); } ||
                   requires(T a, Scalar t) { a.slerp(a, a, t); } || requires(T a, Scalar t) { a.Slerp(a, a, t); } ||
                   requires(T a, Scalar t) { a.Slerp(t, a, a); };

template <class T>
concept HasW = requires(T a) { a.w; } || requires(T a) { a.W; } || requires(T a) { a.w(); } ||
               requires(T a) { a.GetW(); };
// clang-format on

/// GLM declares its slerp in another header. Its vectors have a bool_type, and its quaternions do not.
template <class T>
concept GlmQuaternion = HasXyzw<T> && requires {
  T::length();
  typename T::type;
  typename T::length_type;
} && !requires { typename T::bool_type; };

/// GLM's matrices, by column.
template <class T>
concept Columns = requires(T matrix) {
  matrix[T::length()].x;
  typename T::col_type;
};

/// Eigen's vectors and matrices. A view of other memory cannot hold a sum, so it is left out.
template <class T>
concept NumberStore = requires(T store) {
  store.size();
  requires std::is_same_v<decltype(store.data()), typename T::Scalar*>;
} && Real<typename T::Scalar> && ScalesBy<T, typename T::Scalar>;

template <class T>
concept ComplexNumber = requires(T number) { number.real(number.imag()); } && Real<typename T::value_type> &&
                        sizeof(T) == 2 * sizeof(typename T::value_type);

/// The type of each of a rotation's four numbers.
template <class T> using RotationNumber = std::conditional_t<sizeof(T) == 4 * sizeof(float), float, double>;

// NOLINTBEGIN(bugprone-branch-clone): each test may only be compiled if those before it failed
/// Vectors of two and three have a slerp as well. Two doubles, or three floats and padding, are as large as four
/// floats, but they are aligned more strictly and have no w.
template <class T> constexpr bool looks_like_rotation() {
  using Scalar = RotationNumber<T>;
  if constexpr (!std::is_class_v<T> || sizeof(T) != 4 * sizeof(Scalar))
    return false;
  else if constexpr (HasW<T> || (alignof(T) == alignof(Scalar) && !NamedVector<T>))
    return GlmQuaternion<T> || HasSlerp<T, Scalar>;
  else
    return false;
}
// NOLINTEND(bugprone-branch-clone)

} // namespace lissom::detail
