// The one erased tween: how a pool and a timeline hold a tween of any value, curve and target.
#pragma once

#include <lissom/tween/detail/clock.hpp>
#include <lissom/tween/detail/owned.hpp>
#include <lissom/tween/detail/row_kind.hpp>

#include <optional>

namespace lissom::detail {

/// Where a target lies. It is empty for one that has no fixed place.
struct TargetBytes {
  void* first = nullptr;
  std::size_t size = 0;

  [[nodiscard]] std::uintptr_t begin() const { return reinterpret_cast<std::uintptr_t>(first); }
  [[nodiscard]] std::uintptr_t end() const { return begin() + size; }
  [[nodiscard]] bool is_empty() const { return first == nullptr || size == 0; }
  [[nodiscard]] bool overlaps(TargetBytes other) const {
    return !is_empty() && !other.is_empty() && begin() < other.end() && other.begin() < end();
  }
  [[nodiscard]] bool covers(TargetBytes other) const { return begin() <= other.begin() && other.end() <= end(); }
};

template <class T> inline char type_marker = 0; // Not const, or the linker might merge them.

/// Tells value types apart without RTTI. Types of one RowKind count as one, and pass as bytes.
template <class T> std::uintptr_t type_tag() {
  if constexpr (row_kind<T> != RowKind::none)
    return static_cast<std::uintptr_t>(row_kind<T>);
  else
    return reinterpret_cast<std::uintptr_t>(&type_marker<T>);
}

/// A value on its way to or from a tween whose type the caller does not know. A number of any type suits any other.
struct AnyValue {
  std::uintptr_t type;
  void* place;                  // A T, or room for one.
  std::optional<double> number; // Set if T is a number.
  bool is_in_number = false;    // A read gave `number`, and left `place` empty.
};

/// A whole number rounds and saturates.
template <Number T> constexpr T number_as(double number) {
  if constexpr (Integer<T>)
    return lerp_integer(T{0}, T{1}, number);
  else if constexpr (std::is_same_v<T, float>)
    return math::to_float(number);
  else
    return static_cast<T>(number);
}

template <class T> AnyValue any_value(T& value) {
  AnyValue any{type_tag<T>(), &value, {}};
  if constexpr (Number<T>) any.number = static_cast<double>(value);
  return any;
}

/// `read(value)` fills an AnyValue, or gives false.
template <class T, class Read> LISSOM_INLINE std::optional<T> read_value(const Read& read) {
  alignas(T) unsigned char room[sizeof(T)];
  AnyValue any{type_tag<T>(), room, {}};
  if constexpr (Number<T>) any.number = 0;
  if (!read(any)) return {};
  if constexpr (Number<T>)
    if (any.is_in_number) return number_as<T>(*any.number);
  T* value = std::launder(reinterpret_cast<T*>(room));
  const struct Destroy {
    T* object;
    ~Destroy() { object->~T(); }
  } destroy{value};
  return std::move(*value);
}

class AnyTween : public Owned {
public:
  enum class Kind : unsigned char {
    absolute,    // It sets its target.
    from_target, // The same, once it has captured its start.
    travel,      // It adds to its target, for good.
    swing,       // It adds to its target, and takes that back.
    array,
    timeline,
  };

  AnyTween(Kind its_kind, const Clock& its_clock, TargetBytes bytes)
      : clock(its_clock), target(bytes), kind(its_kind) {}

  [[nodiscard]] bool is_additive() const { return kind == Kind::travel || kind == Kind::swing; }

  /// Sets the target, or adds to it.
  virtual void write(const Pose& /*pose*/) {}
  /// The same, for a first play that is under way.
  virtual void write_at(double t) { write({t}); }
  /// Writes what its own clock says.
  virtual void show() { write(clock.pose()); }

  // Each of these moves the clock and then writes.

  /// Returns the part of dt that it did not need.
  virtual double update(double dt);
  virtual void seek(double time);
  virtual void finish();

  /// Takes the target's value as its start.
  virtual void capture() {}
  /// Takes back what the last write added.
  virtual void lift() {}
  /// Of a timeline that has not moved since `lift`.
  virtual void put_back() {}
  /// Of a timeline that is cancelled.
  virtual void take_swings_off() {}
  /// Of a timeline: whether a tween in it is setting some of these bytes, through a pointer.
  [[nodiscard]] virtual bool is_setting(TargetBytes /*bytes*/) const { return false; }
  /// Where the target is now.
  virtual TargetBytes locate() { return target; }

  // These two give false if the tween has no single value. A value of another type is misuse.
  virtual bool read(AnyValue& /*value*/) const { return false; }
  virtual bool retarget(const AnyValue& /*to*/, bool /*smoothly*/) { return false; }

  Clock clock;
  TargetBytes target;
  Kind kind;
  bool has_plain_bytes = false; // Its target is trivially copyable.
  bool has_locator = false;     // Its target is a callable that returns a pointer.
  bool writes_anywhere = false; // Through a setter, or to many places.
  bool has_additions = false;   // It is a timeline with additive tweens.
  bool is_gone = false;         // A callable has said so of its object.
};

/// Reports the misuse, and gives false.
bool refuse_value_type();

template <class T> bool hand_over(const T& value, AnyValue& out) {
  if (out.type == type_tag<T>()) {
    new (out.place) T(value);
    return true;
  }
  if constexpr (Number<T>) {
    if (out.number) {
      out.number = static_cast<double>(value);
      out.is_in_number = true;
      return true;
    }
  }
  return refuse_value_type();
}

} // namespace lissom::detail
