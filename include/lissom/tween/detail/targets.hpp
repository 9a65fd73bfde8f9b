// The three forms of a target: a pointer, a callable that returns one, and a setter.
#pragma once

#include <lissom/tween/detail/any_tween.hpp>

namespace lissom::detail {

template <class F>
concept Locator = requires(F& locate) {
  static_cast<bool>(locate());
  *locate();
};

template <class P> concept ObjectPointer = std::is_pointer_v<P> && std::is_object_v<std::remove_pointer_t<P>>;

/// A target whose value can be read.
template <class Target> concept Reachable = ObjectPointer<Target> || Locator<Target>;

template <Reachable Target> decltype(auto) reach(Target& target) {
  if constexpr (ObjectPointer<Target>)
    return target;
  else
    return target();
}

template <Reachable Target> using Pointee = std::remove_reference_t<decltype(*reach(std::declval<Target&>()))>;

template <class Target, class T> constexpr bool takes_value() {
  if constexpr (Reachable<Target>)
    return std::is_assignable_v<Pointee<Target>&, const T&>;
  else
    return std::is_invocable_v<Target&, const T&>;
}

/// Whole ends blend in the target's own type if that is real, so that `Tween{0, 1, 1.0}` can fade a float. Braces
/// refuse to narrow, and a generic setter refuses braces.
template <class T, class Target> constexpr auto find_blended() {
  if constexpr (!Integer<T>)
    return std::type_identity<T>{};
  else if constexpr (Reachable<Target>)
    return std::type_identity<std::conditional_t<Real<Pointee<Target>>, Pointee<Target>, T>>{};
  else if constexpr (requires(Target& set, double x) { set({x}); })
    return std::type_identity<double>{};
  else if constexpr (requires(Target& set, float x) { set({x}); })
    return std::type_identity<float>{};
  else
    return std::type_identity<T>{};
}

template <class T, class Target> using Blended = typename decltype(find_blended<T, Target>())::type;

template <class Target> TargetBytes bytes_of(Target& target) {
  if constexpr (ObjectPointer<Target>)
    return {target, sizeof *target};
  else
    return {};
}

/// Gives false if the target is gone. A null pointer is no target, and so is not gone.
template <class Target, class T> LISSOM_INLINE bool write_to(Target& target, const T& value) {
  if constexpr (Reachable<Target>) {
    const auto& place = reach(target);
    if (!place) return ObjectPointer<Target>;
    if constexpr (Real<T> && Integer<Pointee<Target>>)
      *place = number_as<Pointee<Target>>(static_cast<double>(value));
    else if constexpr (Number<T> && Number<Pointee<Target>>)
      *place = static_cast<Pointee<Target>>(value);
    else
      *place = value;
    return true;
  } else if constexpr (std::is_same_v<std::invoke_result_t<Target&, const T&>, bool>) {
    return target(value);
  } else {
    static_cast<void>(target(value));
    return true;
  }
}

template <class Target> TargetBytes locate_bytes(Target& target) {
  if constexpr (Reachable<Target>)
    if (const auto& place = reach(target)) return {&reinterpret_cast<char&>(*place), sizeof *place};
  return {};
}

} // namespace lissom::detail
