// How a pool's tweens are named, grouped and described.
#pragma once

#include <lissom/core/seconds.hpp>

#include <cstdint>

namespace lissom {

/// Names a tween in a pool. Once that tween has ended, the handle is stale and every use of it is harmless. So is a
/// default handle, and one from another pool.
struct TweenId {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  friend bool operator==(TweenId, TweenId) = default;
};

/// Names one owner's tweens, by the owner's address or by any number or enum. The default is no group.
struct Group {
  std::uint64_t key = 0;
  bool exists = false;

  Group() = default;
  explicit Group(const void* owner) : key(reinterpret_cast<std::uintptr_t>(owner)), exists(true) {}
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  explicit Group(Number number) : key(static_cast<std::uint64_t>(number)), exists(true) {}

  friend bool operator==(Group, Group) = default;
};

/// How much later each element of an array starts than the one before. A negative or NaN time is 0.
struct Stagger {
  Seconds each;
};

/// One tween of a pool, for a debug view.
struct TweenInfo {
  enum class Kind : unsigned char { tween, additive, array, timeline };

  TweenId id;
  Kind kind = Kind::tween;
  Group group;
  const void* target = nullptr; // Null if it has no one fixed address.
  double time = 0;
  double total_duration = 0;
  double progress = 0;
  bool is_waiting = false; // In its delay.
  bool is_paused = false;  // Itself, or by its group.
  bool is_on_fast_path = false;
};

} // namespace lissom
