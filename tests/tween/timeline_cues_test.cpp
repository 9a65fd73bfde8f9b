#include <lissom/tween/timeline.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <string>
#include <vector>

namespace {

using namespace lissom;

Tween<float, Linear> ramp(double seconds) { return {0, 100, seconds}; }

class TimelineCues : public testing::Test {
protected:
  auto say(char letter) {
    return [this, letter] { heard += letter; };
  }

  Timeline timeline;
  std::string heard;
  float x = 0;
};

TEST_F(TimelineCues, FireOncePerPassWhateverTheSteps) {
  timeline.cue(say('a')).wait(0.1).wait(0.2).cue(say('b')).cue(say('c'), At{0.3}).wait(0.7).cue(say('d')).loops(2);
  for (int steps = 1; steps <= 120; ++steps) {
    const float dt = 2.F / static_cast<float>(steps);
    heard.clear();
    timeline.restart();
    for (int i = 0; i < steps; ++i) timeline.update(dt);
    timeline.reverse();
    for (int i = 0; i < steps; ++i) timeline.update(dt);
    ASSERT_EQ(heard, "abcdabcddcbadcba") << steps;
  }
}

TEST_F(TimelineCues, SeeTheValuesOfTheirOwnMoment) {
  std::vector<float> seen;
  const auto look = [&] { seen.push_back(x); };
  Timeline inner;
  inner.cue(look).then(ramp(1), &x).cue(look).loops(2);
  timeline.then(std::move(inner)).cue(look, At{0.25}).cue(look, At{1}).loops(2).update(10);
  EXPECT_EQ(seen, (std::vector<float>{0, 25, 100, 0, 0, 100, 0, 25, 100, 0, 0, 100}));
}

TEST_F(TimelineCues, MayPause) {
  timeline.then(ramp(4), &x).cue([&] { timeline.pause(); }, At{1}).cue(say('a'), At{1});
  EXPECT_EQ(timeline.update(9), 0);
  timeline.update(1);
  EXPECT_EQ(x, 25);
  EXPECT_EQ(heard, "");
  timeline.resume().update(1);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(heard, "a");
}

TEST_F(TimelineCues, MaySeek) {
  timeline.then(ramp(8), &x).label("on", At{4}).cue([&] { timeline.seek("on"); }, At{1});
  timeline.cue(say('a'), At{1}).cue(say('b'), At{2}).cue(say('c'), At{4}).update(3);
  EXPECT_EQ(x, 75);
  EXPECT_EQ(heard, "c");
}

TEST_F(TimelineCues, MayReverseWithoutFiringAgain) {
  timeline.then(ramp(4), &x)
      .cue(say('a'), At{2})
      .cue(
          [&] {
            heard += 'r';
            timeline.reverse();
          },
          At{2});
  timeline.cue(say('b'), At{2}).update(3);
  EXPECT_EQ(x, 25);
  EXPECT_EQ(heard, "ara");
  EXPECT_NEAR(timeline.update(3), 2, 1e-12);
}

TEST_F(TimelineCues, MayRestart) {
  timeline.cue(say('a')).then(ramp(1), &x).cue([&] { timeline.restart(); }).update(2.5);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(heard, "aaa");
  EXPECT_EQ(timeline.update(1e300), 0);
  EXPECT_FALSE(timeline.finished());
}

TEST_F(TimelineCues, MayChangeTheTimeScale) {
  timeline.then(ramp(8), &x).cue([&] { timeline.time_scale(3); }, At{1}).update(2);
  EXPECT_EQ(x, 50);
}

TEST_F(TimelineCues, CannotHangAnUpdate) {
  timeline
      .cue([&] {
        heard += 'a';
        timeline.restart();
      })
      .wait(1)
      .update(0.5);
  EXPECT_EQ(heard.size(), 1000U);
}

TEST_F(TimelineCues, AreCappedInAHugeStepAndGoOnAfterIt) {
  for (const double dt : {5000.25, 1e12 + 0.25, 1e30, HUGE_VAL}) {
    heard.clear();
    timeline = Timeline();
    timeline.then(ramp(1), &x).cue(say('a'), At{0.5}).loops(forever).update(dt);
    EXPECT_EQ(x, dt < 1e20 ? 25 : 0);
    EXPECT_EQ(heard.size(), 1000U);
    for (int i = 0; i < 24; ++i) timeline.update(0.125);
    EXPECT_EQ(heard.size(), 1003U) << dt;
  }
}

TEST_F(TimelineCues, AreCappedOneByOneInNestedLoops) {
  timeline.then(ramp(0.25), &x).cue(say('a'));
  for (const int plays : {1000, 1000, 1000, forever}) {
    Timeline outer;
    timeline = std::move(outer.then(std::move(timeline.loops(plays))));
  }
  timeline.cue(say('b'), At{1e9}).update(1e10 + 0.125);
  EXPECT_EQ(heard, std::string(1000, 'a') + 'b');
  EXPECT_EQ(x, 50);
  timeline.update(0.5);
  EXPECT_EQ(heard.size(), 1003U);
  EXPECT_EQ(timeline.duration(), HUGE_VAL);
  EXPECT_EQ(timeline.update(HUGE_VAL), 0);
}

TEST_F(TimelineCues, KeepCountOverManyPlays) {
  timeline.cue(say('a')).then(ramp(0.1), &x).cue(say('a')).loops(forever, Loop::rewind);
  for (int i = 0; i < 15'001; ++i) timeline.update(0.1 / 3);
  EXPECT_EQ(heard.size(), 10'001U);
  EXPECT_NEAR(x, 100.0 / 3, 1e-4);
  timeline.reverse();
  for (int i = 0; i < 15'001; ++i) timeline.update(0.1 / 3);
  EXPECT_EQ(heard.size(), 20'002U);
  EXPECT_TRUE(timeline.finished());
}

TEST_F(TimelineCues, FireInLoopsOfNoLength) {
  for (const auto& [plays, firings] : {std::pair{forever, 1U}, {3, 3U}, {2'000'000'000, 1000U}}) {
    heard.clear();
    timeline = Timeline();
    x = 0;
    EXPECT_EQ(timeline.then(ramp(0), &x).cue(say('a')).loops(plays).update(0.5), 0.5);
    EXPECT_EQ(timeline.update(0.5), 0.5);
    EXPECT_EQ(heard.size(), firings);
    EXPECT_EQ(x, 100);
  }
}

TEST_F(TimelineCues, IgnoreBadSteps) {
  timeline.cue(say('a')).then(Tween{5.F, 6.F, 1}, &x);
  EXPECT_EQ(timeline.update(-1) + timeline.update(std::nan("")) + timeline.seek(std::nan("")).time(), 0);
  EXPECT_EQ(heard, "");
  EXPECT_EQ(x, 0);
}

TEST_F(TimelineCues, MayAddToTheirTimeline) {
  float y = 0;
  timeline.then(ramp(1), &x).cue([&] {
    for (int i = 0; i < 100; ++i) timeline.cue([] {}); // Enough to move whatever holds this one.
    timeline.then(ramp(1), &y).cue(say('b'), At{1.25}).cue(say('x'), At{0.5});
    heard += 'a';
  });
  EXPECT_EQ(timeline.update(1.5), 0);
  EXPECT_EQ(y, 50);
  EXPECT_EQ(heard, "ab");
}

TEST_F(TimelineCues, MayReplaceTheirTimeline) {
  float y = 0;
  const auto replace = [&, words = std::string(40, 'a')] {
    timeline = Timeline();
    timeline.then(ramp(1), &y);
    heard += words; // The callback outlives its timeline until it returns.
  };
  timeline.then(ramp(2), &x).cue(replace, At{1}).cue(say('x')).update(1);
  timeline.update(0.5);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(y, 50);
  timeline.update(9);
  EXPECT_EQ(heard, std::string(40, 'a'));
}

TEST_F(TimelineCues, MayMoveTheirTimeline) {
  Timeline other;
  timeline.then(ramp(4), &x).cue([&] { other = std::move(timeline); }, At{1}).cue(say('a')).update(1);
  other.update(1);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(other.update(3), 1);
  EXPECT_EQ(heard, "a");
}

TEST_F(TimelineCues, MayDestroyTheirTimeline) {
  auto owned = std::make_unique<Timeline>();
  owned->then(ramp(4), &x).cue([&] { owned.reset(); }, At{1}).cue(say('x'), At{1}).cue(say('x'));
  owned->update(9);
  EXPECT_EQ(x, 25);
  EXPECT_EQ(heard, "");
}

TEST_F(TimelineCues, FireWhenAddedToAFinishedTimeline) {
  timeline.then(ramp(1), &x).cue(say('a')).update(2);
  timeline.cue(say('b')).update(0.25);
  timeline.update(0.25);
  EXPECT_EQ(heard, "ab");
  EXPECT_TRUE(timeline.finished());
}

TEST_F(TimelineCues, DoNotFireAgainAfterASeekToThePresent) {
  timeline.cue(say('a'), At{0.3}).cue(say('b'), At{1});
  for (int i = 0; i < 3; ++i) timeline.update(0.1);
  timeline.seek(timeline.time()).update(0.1);
  EXPECT_EQ(heard, "a");
  timeline.seek(0.3).update(0.1);
  EXPECT_EQ(heard, "aa");
}

TEST_F(TimelineCues, FireOnTheWayToAFinish) {
  timeline.cue(say('a')).then(ramp(1), &x).cue(say('b')).loops(2).update(0.5);
  timeline.finish().finish().update(1);
  EXPECT_EQ(heard, "abab");
}

TEST_F(TimelineCues, MayFireOneWayOnly) {
  timeline.cue(say('h'), Crossing::backward).cue(say('s'), Crossing::forward).wait(1);
  timeline.cue(say('e'), At{0.5}).cue(say('o'), Crossing::forward).update(1);
  EXPECT_EQ(heard, "seo");
  timeline.play_backward().update(1);
  EXPECT_EQ(heard, "seoeh");
}

TEST_F(TimelineCues, TakeTheirDirectionFromTheTimelineThatHoldsThem) {
  Timeline inner;
  inner.cue(say('f'), At{0.25}, Crossing::forward).cue(say('b'), At{0.5}, Crossing::backward).wait(0.5);
  timeline.then(std::move(inner.loops(2, Loop::rewind))).update(1.25);
  EXPECT_EQ(heard, "f");
  timeline.update(0.75);
  EXPECT_EQ(heard, "fb");
  timeline.reverse().update(1);
  EXPECT_EQ(heard, "fbf");
}

TEST_F(TimelineCues, FireOnEachSideOfARestBetweenPlays) {
  timeline.cue(say('a')).wait(1).cue(say('b')).loops(2).loop_delay(1).update(1.75);
  EXPECT_EQ(heard, "ab");
  timeline.update(0.25);
  EXPECT_EQ(heard, "aba");
  EXPECT_EQ(timeline.update(2), 1);
  EXPECT_EQ(heard, "abab");
}

} // namespace
