// One random tween under random controls, in every home that a tween can have, against the naive model.
#include <lissom/tween/pool.hpp>
#include <lissom/tween/timeline.hpp>

#include "support/levels.hpp"
#include "tween/model_bridge.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <sstream>

namespace {

using namespace lissom;
using namespace test::model;

enum class Control { pause, resume, reverse, scale, seek, finish, retarget, retarget_smoothly };
constexpr std::array control_names{"pause", "resume", "reverse",  "time_scale",
                                   "seek",  "finish", "retarget", "retarget_smoothly"};

struct Order {
  Control control;
  double number; // A time scale, or seconds.
  Parts end;
};

struct Plan {
  Motion motion;
  AnyCurve curve;
  double tick;
  double stagger; // In ticks.

  template <class T> Tween<T> tween() const { return tween_of<T>(motion, curve, tick); }
};

class Home {
public:
  virtual ~Home() = default;
  virtual void update(double dt) = 0;
  virtual void apply(const Order& order) = 0;
  virtual Parts value(std::size_t element) const = 0;
  virtual bool finished() const = 0;
  virtual double time() const = 0;
};

template <class Playable> void steer(Playable& playable, const Order& order) {
  switch (order.control) {
  case Control::pause: playable.pause(); break;
  case Control::resume: playable.resume(); break;
  case Control::reverse: playable.reverse(); break;
  case Control::scale: playable.time_scale(order.number); break;
  case Control::seek: playable.seek(order.number); break;
  default: playable.finish();
  }
}

template <class T> class Alone final : public Home {
public:
  explicit Alone(const Plan& plan) : tween_(plan.tween<T>()) {}

  void update(double dt) override { tween_.update(dt); }
  void apply(const Order& order) override {
    if (order.control == Control::retarget)
      tween_.retarget(value_of<T>(order.end));
    else if (order.control == Control::retarget_smoothly)
      tween_.retarget_smoothly(value_of<T>(order.end));
    else
      steer(tween_, order);
  }
  Parts value(std::size_t /*element*/) const override { return parts_of(tween_.value()); }
  bool finished() const override { return tween_.finished(); }
  double time() const override { return tween_.time(); }

private:
  Tween<T> tween_;
};

enum class Way { pointer, setter, getter, no_target, group, array, staggered, timeline, timeline_around };

/// The delay and loops are the timeline's own, or else those of the tween inside it.
Timeline timeline_of(Plan plan, float* target, bool keeps_the_clock) {
  Timeline timeline;
  if (keeps_the_clock) {
    set_clock(timeline, plan.motion.clock, plan.tick);
    plan.motion.clock = {.period = plan.motion.clock.period};
  }
  timeline.then(plan.tween<float>(), target);
  return timeline;
}

class InTimeline final : public Home {
public:
  InTimeline(const Plan& plan, Way way) : timeline_(timeline_of(plan, &target_, way == Way::timeline)) {}

  void update(double dt) override { timeline_.update(dt); }
  void apply(const Order& order) override { steer(timeline_, order); }
  Parts value(std::size_t /*element*/) const override { return {target_}; }
  bool finished() const override { return timeline_.finished(); }
  double time() const override { return timeline_.time(); }

private:
  float target_ = 99;
  Timeline timeline_;
};

constexpr std::size_t staggered_count = 19; // More than fill a SIMD register.

template <class T> class Pooled final : public Home {
public:
  Pooled(const Plan& plan, Way way) : way_(way), id_(start(plan)) {
    pool_.on_finish(id_, [this] { ++finishes_; });
    const Clock& clock = plan.motion.clock;
    if ((way == Way::pointer || way == Way::group) && clock.period > 0 && clock.gap == 0) {
      EXPECT_EQ(pool_.info(id_)->is_on_fast_path, (!std::is_same_v<T, double>));
    }
  }

  void update(double dt) override {
    const bool was_there = pool_.contains(id_);
    pool_.update(dt);
    EXPECT_EQ(pool_.finished().size(), was_there && finished() ? 1U : 0U);
  }

  void apply(const Order& order) override {
    const bool by_group = way_ == Way::group;
    switch (order.control) {
    case Control::pause: return by_group ? pool_.pause(Group{0}) : (void)pool_.pause(id_);
    case Control::resume: return by_group ? pool_.resume(Group{0}) : (void)pool_.resume(id_);
    case Control::scale:
      return by_group ? pool_.time_scale(Group{0}, order.number) : (void)pool_.time_scale(id_, order.number);
    case Control::reverse: return (void)pool_.reverse(id_);
    case Control::seek: return (void)pool_.seek(id_, order.number);
    case Control::finish: return (void)pool_.finish(id_);
    case Control::retarget: return (void)pool_.retarget(id_, value_of<T>(order.end));
    default: pool_.retarget_smoothly(id_, value_of<T>(order.end));
    }
  }

  Parts value(std::size_t element) const override {
    return parts_of(way_ == Way::no_target ? pool_.value<T>(id_).value() : targets_[element]);
  }
  bool finished() const override {
    EXPECT_EQ(finishes_, pool_.contains(id_) ? 0 : 1);
    return finishes_ > 0;
  }
  double time() const override { return pool_.time(id_).value_or(-1); }

private:
  TweenId start(const Plan& plan) {
    const Tween<T> tween = plan.tween<T>();
    T* target = targets_.data();
    if constexpr (std::is_same_v<T, float>) {
      if (way_ == Way::setter) return pool_.start(tween, [target](float value) { *target = value; });
      if (way_ == Way::getter) return pool_.start(tween, [target] { return target; });
      if (way_ == Way::no_target) return pool_.start(tween);
      if (way_ >= Way::timeline) return pool_.start(timeline_of(plan, target, way_ == Way::timeline));
    }
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, Rgba8>) {
      const std::span<T> elements(target, way_ == Way::array ? 1 : staggered_count);
      if (way_ >= Way::array) return pool_.start(tween, elements, Stagger{plan.stagger * plan.tick});
    }
    return pool_.start(tween, target, way_ == Way::group ? Group{0} : Group{});
  }

  std::array<T, staggered_count> targets_{};
  int finishes_ = 0;
  TweenPool pool_;
  Way way_;
  TweenId id_;
};

struct Subject {
  std::unique_ptr<Home> (*make)(const Plan&, Way);
  Blend blend;
  std::size_t parts;
  bool is_pooled;
  Way way;
};

template <class T> Subject alone() {
  return {[](const Plan& plan, Way) -> std::unique_ptr<Home> { return std::make_unique<Alone<T>>(plan); }, blend_of<T>,
          part_count<T>, false, Way::pointer};
}

template <class T> Subject pooled(Way way) {
  return {[](const Plan& plan, Way how) -> std::unique_ptr<Home> { return std::make_unique<Pooled<T>>(plan, how); },
          blend_of<T>, part_count<T>, true, way};
}

Subject in_timeline(Way way) {
  return {[](const Plan& plan, Way how) -> std::unique_ptr<Home> { return std::make_unique<InTimeline>(plan, how); },
          Blend::plain, 1, false, way};
}

/// Odd seeds have a tick that is not exact in binary, so that the library's sums round where the model's do not.
class Trial {
public:
  Trial(const Subject& subject, int seed) : subject_(subject), chance_(seed), tick_(seed % 2 ? 1. / 240 : 1. / 256) {
    const Easing& easing = easings()[chance_.index(seed % 2 ? 2 : easings().size())];
    motion_ = chance_.motion(subject.blend, easing);
    stagger_ = chance_.below(4);
    if (subject.way == Way::staggered) {
      if (clock_.period == 0) clock_.period = 8;
      clock_.tail = stagger_ * (staggered_count - 1);
    }
    home_ = subject.make({motion_, easing.curve, tick_, stagger_}, subject.way);
    story_ << "seed " << seed << ", in ticks: duration " << clock_.period << ", delay " << clock_.delay << ", loops "
           << clock_.plays << " of kind " << static_cast<int>(clock_.repeat) << ", loop_delay " << clock_.gap
           << ", stagger " << stagger_;
  }

  void run() {
    for (int round = 0; round < 30 && !is_over(); ++round) {
      if (round > 0 && chance_.one_in(3)) control(static_cast<Control>(chance_.index(control_names.size())));
      if (!is_over()) update(chance_.one_in(20) ? 160 : chance_.ticks(24));
    }
  }

private:
  bool is_over() const { return has_left_ || testing::Test::HasFailure(); }

  void update(double ticks) {
    story_ << "; update " << ticks;
    clock_.advance(ticks);
    home_->update(ticks * tick_);
    has_left_ = subject_.is_pooled && clock_.is_finished;
    ASSERT_EQ(home_->finished(), clock_.is_finished) << story_.str();
    if (!clock_.is_paused) check();
  }

  void check() const {
    if (has_left_ && subject_.way == Way::no_target) return;
    if (!has_left_) {
      ASSERT_NEAR(home_->time() / tick_, clock_.time(), 1e-3) << story_.str();
    }
    for (std::size_t element = 0; element < (subject_.way == Way::staggered ? staggered_count : 1); ++element) {
      const Parts actual = home_->value(element);
      const Parts wanted = motion_.value(stagger_ * static_cast<double>(element));
      for (std::size_t i = 0; i < subject_.parts; ++i)
        ASSERT_LE(std::abs(motion_.difference(actual[i], wanted[i])), motion_.slack())
            << actual[i] << " for " << wanted[i] << " in element " << element << ", " << story_.str();
    }
    const Clock::Pose pose = clock_.pose();
    if (clock_.is_finished && pose.t == 1 && !pose.is_swapped) {
      ASSERT_EQ(home_->value(0)[0], motion_.to[0]) << "the end is not exact, " << story_.str();
    }
  }

  /// Leaves out what means something else in this home.
  bool suits(Control control, double scale) const {
    const Way way = subject_.way;
    if (control >= Control::retarget)
      return way < Way::array && !motion_.is_merging() && (way != Way::group || clock_.scale >= 0);
    const bool turns = control == Control::reverse || (control == Control::scale && scale < 0);
    // A timeline goes back to its own start, not to that of a play inside it.
    if (turns) return way != Way::timeline_around || (clock_.delay == 0 && clock_.period > 0);
    if (control == Control::finish && clock_.plays < 0) return way != Way::staggered && way != Way::timeline_around;
    return true;
  }

  void control(Control control) {
    const double number = control == Control::seek ? chance_.ticks(160) : chance_.scale();
    const Parts end = chance_.parts(subject_.blend);
    if (!suits(control, number) || end[0] == motion_.to[0]) return;
    story_ << "; " << control_names[static_cast<std::size_t>(control)];
    if (control == Control::seek || control == Control::scale) story_ << ' ' << number;
    switch (control) {
    case Control::pause: clock_.is_paused = true; break;
    case Control::resume: clock_.is_paused = false; break;
    case Control::reverse: clock_.reverse(); break;
    case Control::scale: clock_.set_scale(number); break;
    case Control::seek: clock_.seek(number); break;
    case Control::finish: clock_.finish(); break;
    default: motion_.retarget(end, control == Control::retarget_smoothly);
    }
    home_->apply({control, control == Control::seek ? number * tick_ : number, end});
    if (control == Control::retarget && chance_.one_in(2)) home_->apply({control, 0, end}); // Changes nothing.
    has_left_ = subject_.is_pooled && control == Control::finish;
    if (control == Control::seek || control == Control::finish) check();
  }

  Subject subject_;
  Chance chance_;
  double tick_, stagger_ = 0;
  Motion motion_;
  Clock& clock_ = motion_.clock;
  std::unique_ptr<Home> home_;
  std::ostringstream story_;
  bool has_left_ = false; // Its pool.
};

/// Run with --gtest_shuffle --gtest_repeat=N for other seeds.
void expect_as_modeled(const Subject& subject, int trials = 300) {
  const int first = GTEST_FLAG_GET(shuffle) ? 1000 * testing::UnitTest::GetInstance()->random_seed() : 0;
  for (int seed = first; seed < first + trials && !testing::Test::HasFailure(); ++seed) Trial(subject, seed).run();
}

void expect_as_modeled_on_every_level(const Subject& subject) {
  test::on_every_level([&] { expect_as_modeled(subject, 150); });
}

TEST(TweenModel, Alone) {
  for (const Subject& subject : {alone<float>(), alone<double>(), alone<Point>(), alone<Angle>(), alone<Rgba8>()})
    expect_as_modeled(subject);
}

TEST(TweenModel, PooledFloat) { expect_as_modeled_on_every_level(pooled<float>(Way::pointer)); }
TEST(TweenModel, PooledVector) { expect_as_modeled_on_every_level(pooled<Point>(Way::pointer)); }
TEST(TweenModel, PooledAngle) { expect_as_modeled_on_every_level(pooled<Angle>(Way::pointer)); }
TEST(TweenModel, PooledBytes) { expect_as_modeled_on_every_level(pooled<Rgba8>(Way::pointer)); }
TEST(TweenModel, PooledDouble) { expect_as_modeled(pooled<double>(Way::pointer)); }
TEST(TweenModel, PooledSetter) { expect_as_modeled(pooled<float>(Way::setter)); }
TEST(TweenModel, PooledGetter) { expect_as_modeled(pooled<float>(Way::getter)); }
TEST(TweenModel, PooledWithoutTarget) { expect_as_modeled(pooled<float>(Way::no_target)); }
TEST(TweenModel, FloatInAGroup) { expect_as_modeled(pooled<float>(Way::group)); }
TEST(TweenModel, DoubleInAGroup) { expect_as_modeled(pooled<double>(Way::group)); }
TEST(TweenModel, ArrayOfOne) { expect_as_modeled(pooled<float>(Way::array)); }
TEST(TweenModel, StaggeredFloats) { expect_as_modeled_on_every_level(pooled<float>(Way::staggered)); }
TEST(TweenModel, StaggeredBytes) { expect_as_modeled(pooled<Rgba8>(Way::staggered), 150); }
TEST(TweenModel, AsATimeline) { expect_as_modeled(in_timeline(Way::timeline)); }
TEST(TweenModel, InsideATimeline) { expect_as_modeled(in_timeline(Way::timeline_around)); }
TEST(TweenModel, AsAPooledTimeline) { expect_as_modeled(pooled<float>(Way::timeline)); }
TEST(TweenModel, InsideAPooledTimeline) { expect_as_modeled(pooled<float>(Way::timeline_around)); }

} // namespace
