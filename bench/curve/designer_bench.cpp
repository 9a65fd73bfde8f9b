// Beziers, springs, keyframes and a user's own curve, by every route.
#include <lissom/curve/bake.hpp>
#include <lissom/curve/keyframes.hpp>
#include <lissom/simd.hpp>

#include "support/beziers.hpp"
#include "support/harness.hpp"

#include <algorithm>

namespace lissom::bench {
namespace {

constexpr std::size_t count = 65'536;

template <class C> Trial batch_trial(const C& curve, const Reference& reference) {
  return array_trial(count, reference, [curve](const float* t, float* out, std::size_t n) {
    ease(curve, std::span(t, n), std::span(out, n));
  });
}

template <class C> void add_routes(const char* workload, const std::string& name, const C& curve) {
  const Case at{workload, name, count};
  at.add("call", [=] { return array_trial(count, curve, in_a_loop(curve)); });
  at.add_levels("simd", [=] { return batch_trial(curve, curve); });
  if constexpr (!std::is_same_v<C, Keyframes>)
    at.add_levels("lut", [=] { return batch_trial(bake(curve).value(), curve); });
}

/// The loop that an engine has: search the keys, then blend.
auto searched_keys(const Keyframes& keyframes) {
  struct Plain {
    float time, value, slope;
  };
  std::vector<Plain> keys;
  for (const Key& key : keyframes.keys())
    keys.push_back({static_cast<float>(key.time), static_cast<float>(key.value), static_cast<float>(key.out_slope)});
  return in_a_loop([keys](float t) {
    const auto right = std::ranges::upper_bound(keys.begin() + 1, keys.end() - 1, t, {}, &Plain::time);
    const auto left = right - 1;
    const float length = right->time - left->time;
    const float u = (t - left->time) / length;
    const float rise = right->value - left->value;
    const float out = left->slope * length;
    const float in = right->slope * length;
    return left->value + u * (out + u * (3 * rise - 2 * out - in + u * (out + in - 2 * rise)));
  });
}

Keyframes random_keys(std::size_t size) {
  const std::vector<float> jitter = shuffled(size, 2);
  const std::vector<float> values = shuffled(size, 3);
  std::vector<Key> keys;
  for (std::size_t i = 0; i < size; ++i) {
    const double place = static_cast<double>(i) + (i == 0 || i + 1 == size ? 0 : 0.8 * jitter[i] - 0.4);
    keys.push_back(Key::smooth(static_cast<float>(place / static_cast<double>(size - 1)), values[i]));
  }
  return Keyframes::from(keys).value();
}

const Registrar designers([] {
  for (const auto& [name, curve] : beziers) add_routes("bezier", name, curve);

  for (const std::size_t size : {4U, 8U, 16U, 32U, 10'000U}) {
    const std::string name = std::to_string(size) + "-keys";
    const Keyframes keys = random_keys(size);
    add_routes("keyframes", name, keys);
    Case{"keyframes", name, count}.add("search", [=] { return array_trial(count, keys, searched_keys(keys)); });
  }

  add_routes("other", "spring", SpringCurve{0.5});
  add_routes("other", "power.inOut", InOut{Power{2.7}});
  add_routes("other", "steps", Steps{6});
  add_routes("other", "continuous-elastic.out", Out<Continuous<Elastic>>{});
  constexpr auto mine = InOut{[](auto t) { return t * t * t * t * t * t; }};
  add_routes("other", "lambda", mine);
  Case{"other", "lambda", count}.add("vectorized", [=] { return batch_trial(vectorized(mine), mine); });
});

} // namespace
} // namespace lissom::bench
