// What a pool should do with one tween, worked out by a plain Tween.
#pragma once

#include <lissom/tween/pool.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>

namespace lissom::test {

enum class Control { pause, resume, reverse, scale, seek, finish, retarget, retarget_smoothly };
inline constexpr int control_count = 8;

/// Spreads a number from 0 to 1 over the parts of a value.
template <class T> T value_from(double unit) {
  const auto part = [unit](int index) { return std::fmod(unit * (1 + 37 * index), 1.); };
  if constexpr (std::is_same_v<T, Rgba8>) {
    return std::bit_cast<Rgba8>(static_cast<std::uint32_t>(unit * 0x1p20) * 2654435761U);
  } else if constexpr (std::is_same_v<T, double>) {
    return part(0);
  } else {
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    std::array<float, sizeof(T) / sizeof(float)> floats{};
    for (std::size_t i = 0; i < floats.size(); ++i) floats[i] = static_cast<float>(10 * part(static_cast<int>(i)) - 5);
    return std::bit_cast<T>(floats);
  }
}

/// The kernels may fuse a multiply and an add that the plain tween does not.
template <class T> void expect_close(const void* actual, const T& expected) {
  using Part = std::conditional_t<std::is_same_v<T, Rgba8>, std::uint8_t, std::conditional_t<Real<T>, T, float>>;
  // NOLINTNEXTLINE(bugprone-sizeof-expression)
  std::array<Part, sizeof(T) / sizeof(Part)> parts{};
  std::memcpy(parts.data(), actual, sizeof(T));
  const auto wanted = std::bit_cast<decltype(parts)>(expected);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    double gap = static_cast<double>(parts[i]) - static_cast<double>(wanted[i]);
    if (std::is_same_v<T, Angle>) gap = std::remainder(gap, 2 * math::pi);
    ASSERT_LE(std::abs(gap), sizeof(Part) == 1 ? 1 : 1e-4) << +parts[i] << " for " << +wanted[i] << ", part " << i;
  }
}

class Modeled {
public:
  explicit Modeled(std::span<const std::byte> bytes) : target(bytes) {}
  virtual ~Modeled() = default;

  /// Returns whether it has finished.
  virtual bool update(double dt) = 0;
  virtual void apply(Control control, double number) = 0;
  virtual void check_target() const = 0;
  virtual void check_queries(const TweenPool& pool, TweenId id, bool group_paused) const = 0;

  bool apply(Control control, double number, TweenPool& pool, TweenId id) const {
    switch (control) {
    case Control::pause: return pool.pause(id);
    case Control::resume: return pool.resume(id);
    case Control::reverse: return pool.reverse(id);
    case Control::scale: return pool.time_scale(id, number);
    case Control::seek: return pool.seek(id, number);
    case Control::finish: return pool.finish(id);
    default: return retarget(pool, id, number, control == Control::retarget_smoothly);
    }
  }

  [[nodiscard]] bool overlaps(const Modeled& other) const {
    return !target.empty() && !other.target.empty() && target.data() <= &other.target.back() &&
           other.target.data() <= &target.back();
  }

  std::span<const std::byte> target;

private:
  virtual bool retarget(TweenPool& pool, TweenId id, double number, bool smoothly) const = 0;
};

template <class T, class C> class ModeledTween : public Modeled {
public:
  ModeledTween(const Tween<T, C>& tween, const std::byte* bytes)
      : Modeled({bytes, bytes != nullptr ? sizeof(T) : 0}), tween_(tween) {}

  bool update(double dt) override {
    tween_.update(dt);
    return tween_.finished();
  }

  void apply(Control control, double number) override {
    switch (control) {
    case Control::pause: tween_.pause(); break;
    case Control::resume: tween_.resume(); break;
    case Control::reverse: tween_.reverse(); break;
    case Control::scale: tween_.time_scale(number); break;
    case Control::seek: tween_.seek(number); break;
    case Control::finish: tween_.finish(); break;
    case Control::retarget: tween_.retarget(value_from<T>(number)); break;
    case Control::retarget_smoothly: tween_.retarget_smoothly(value_from<T>(number)); break;
    }
  }

  void check_target() const override {
    if (target.empty()) return;
    const T value = tween_.value();
    expect_close(target.data(), value);
    if (tween_.finished() && !tween_.coasting()) {
      EXPECT_TRUE(std::ranges::equal(target, std::as_bytes(std::span{&value, 1}))) << "the end is not exact";
    }
  }

  void check_queries(const TweenPool& pool, TweenId id, bool group_paused) const override {
    const std::optional<T> value = pool.value<T>(id);
    ASSERT_TRUE(value.has_value());
    expect_close(&*value, tween_.value());
    EXPECT_NEAR(pool.time(id).value_or(-1), tween_.time(), 1e-6);
    EXPECT_NEAR(pool.progress(id).value_or(-1), tween_.progress(), 1e-6);
    EXPECT_EQ(pool.paused(id), tween_.paused() || group_paused);
  }

protected:
  Tween<T, C> tween_;

private:
  bool retarget(TweenPool& pool, TweenId id, double number, bool smoothly) const override {
    return smoothly ? pool.retarget_smoothly(id, value_from<T>(number)) : pool.retarget(id, value_from<T>(number));
  }
};

/// The base's tween is the clock of the whole array.
template <class T, class C> class ModeledArray final : public ModeledTween<double, Linear> {
public:
  ModeledArray(const Tween<T, C>& each, std::span<T> values, double stagger)
      : ModeledTween({0, 1, each.total_duration() + stagger * std::fmax(static_cast<double>(values.size()) - 1, 0)},
                     nullptr),
        each_(each), stagger_(stagger) {
    target = std::as_bytes(values);
  }

  void apply(Control control, double number) override {
    if (control < Control::retarget) ModeledTween::apply(control, number);
  }

  void check_target() const override {
    for (std::size_t i = 0; i < target.size() / sizeof(T); ++i)
      expect_close(&target[i * sizeof(T)], each_.value_at(tween_.time() - stagger_ * static_cast<double>(i)));
  }

  void check_queries(const TweenPool& pool, TweenId id, bool /*group_paused*/) const override {
    EXPECT_NEAR(pool.time(id).value_or(-1), tween_.time(), 1e-6);
  }

private:
  bool retarget(TweenPool& /*pool*/, TweenId /*id*/, double /*number*/, bool /*smoothly*/) const override {
    return true;
  }

  Tween<T, C> each_;
  double stagger_;
};

} // namespace lissom::test
