// How to tell Lissom about a value type of your own. Most types need nothing from here.
#pragma once

#include <lissom/value/detail/recognize.hpp>

namespace lissom {

/// Specialize this to say how a type blends. It wins over every other rule, in a member of a struct too:
///   template <> struct lissom::Interpolator<Zoom> { static Zoom lerp(const Zoom& a, const Zoom& b, float t); };
/// Tweens, batches and `follow` then use it. t may lie outside [0, 1].
template <class T> struct Interpolator {};

/// Whether a type is a quaternion: four floats or doubles, in any order, that turn the short way. Any such type with a
/// `slerp` is recognized. Specialize this for one that has none.
template <class T> inline constexpr bool is_rotation = detail::looks_like_rotation<T>();

} // namespace lissom
