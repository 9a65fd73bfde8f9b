#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/any_curve.hpp>

#include <initializer_list>
#include <optional>
#include <span>

namespace lissom {

/// How a curve gets from a key to the next.
enum class Segment : unsigned char {
  linear,
  hold,    // Keeps the key's value.
  hermite, // A cubic, by this key's out slope and the next key's in slope. An infinite slope holds.
  bezier,  // The same, with handles that reach a given fraction of the way across.
  smooth,  // A Hermite key whose slopes are chosen never to overshoot. It is flat at the ends and at peaks.
  eased,   // By any curve.
};

/// Slopes are in value per unit of time. Weights are in [0, 1]; a third on both sides is a Hermite segment.
struct Key {
  double time = 0;
  double value = 0;
  Segment segment = Segment::linear;
  double in_slope = 0;
  double out_slope = 0;
  double in_weight = 1. / 3;
  double out_weight = 1. / 3;
  AnyCurve curve = {};

  static Key linear(double time, double value) { return {time, value}; }
  static Key hold(double time, double value) { return {time, value, Segment::hold}; }
  static Key smooth(double time, double value) { return {time, value, Segment::smooth}; }
  static Key hermite(double time, double value, double in_slope, double out_slope) {
    return {time, value, Segment::hermite, in_slope, out_slope};
  }
  static Key bezier(double time, double value, double in_slope, double out_slope, double in_weight, double out_weight) {
    return {time, value, Segment::bezier, in_slope, out_slope, in_weight, out_weight};
  }
  static Key eased(double time, double value, const AnyCurve& curve) {
    return {time, value, Segment::eased, 0, 0, 1. / 3, 1. / 3, curve};
  }

  friend bool operator==(const Key&, const Key&) = default;
};

/// A curve through keys. Unlike other curves it is not clamped to [0, 1]: its input is the keys' own time. A key's
/// time gives its value exactly; of several keys at one time, the last one's. Copies share their data.
class Keyframes {
public:
  using is_lissom_curve = void;

  /// Keys, and the pieces of tables, count together with those inside the curves of eased keys.
  static constexpr std::size_t most_keys = 65'536;
  static constexpr int most_nesting = 8;

  /// One key: 0 throughout.
  Keyframes();

  /// The keys must be in order of time. An Error names the key at fault, counting from 0.
  static Result<Keyframes> from(std::span<const Key> keys, Wrap before, Wrap after);
  static Result<Keyframes> from(std::span<const Key> keys, Wrap wrap = Wrap::clamp) { return from(keys, wrap, wrap); }
  static Result<Keyframes> from(std::initializer_list<Key> keys, Wrap before, Wrap after) {
    return from(std::span{keys.begin(), keys.size()}, before, after);
  }
  static Result<Keyframes> from(std::initializer_list<Key> keys, Wrap wrap = Wrap::clamp) {
    return from(keys, wrap, wrap);
  }

  /// The keyframes inside a curve, if that is all it holds.
  static std::optional<Keyframes> inside(const AnyCurve& curve);

  template <Real T> T operator()(T time) const { return shape(time); }

  [[nodiscard]] std::span<const Key> keys() const;
  [[nodiscard]] Wrap before() const { return table().before; }
  [[nodiscard]] Wrap after() const { return table().after; }

  /// The same motion over times 0 to 1, which is the part of a curve that tweens and mirrors use.
  [[nodiscard]] Result<Keyframes> normalized() const;

  // The rest is for Lissom's own use.

  [[nodiscard]] float shape(float time) const { return detail::sample_table(table(), time); }
  [[nodiscard]] double shape(double time) const;
  [[nodiscard]] math::Dual shape(math::Dual time) const {
    const math::Dual y = differentiate(time.value);
    return time.through(y.value, y.slope);
  }

  [[nodiscard]] bool is_stepped() const { return table().stepped; }
  [[nodiscard]] detail::Extent extent() const;
  [[nodiscard]] math::Dual differentiate(double time) const;
  [[nodiscard]] const detail::Table& table() const { return *table_.get(); }

private:
  explicit Keyframes(const detail::Table& table) : table_(table) {}

  detail::SharedTable table_;
};

} // namespace lissom
