// Penner's curves by every route, beside a blended table and memcpy.
#include <lissom/batch/ease.hpp>
#include <lissom/curve/bake.hpp>
#include <lissom/curve/catalog.hpp>

#include "support/penner.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace lissom::bench {
namespace {

AnyCurve curve_named(const std::string& name) {
  return std::ranges::find(builtin_curves(), name, &NamedCurve::name)->curve;
}

template <class C> auto batch_of(const C& curve) {
  return [curve](const float* t, float* out, std::size_t count) {
    ease(curve, std::span(t, count), std::span(out, count));
  };
}

/// What engines use: 256 entries, blended linearly.
auto blended_table(const AnyCurve& curve) {
  std::array<float, 257> entries{};
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = curve(static_cast<float>(i) / 255);
  return in_a_loop([entries](float t) {
    const float place = t * 255;
    const auto index = static_cast<int>(place);
    const float* pair = entries.data() + index;
    return pair[0] + (pair[1] - pair[0]) * (place - static_cast<float>(index));
  });
}

template <class C> void add_typed(const std::string& name) {
  add_penner_rival(name.c_str(), "call",
                   [](const float* t, float* out, std::size_t count) { in_a_loop(C{})(t, out, count); });
}

template <class C> void add_family(const std::string& family) {
  add_typed<C>(family + ".in");
  add_typed<Out<C>>(family + ".out");
  add_typed<InOut<C>>(family + ".inOut");
}

Trial bake_trial(const AnyCurve& curve) {
  const auto table = std::make_shared<Lut>(bake(curve).value());
  return {1, [=] { *table = bake(curve).value(); }, [=] { return double{table->max_error()}; }};
}

const Registrar penner([] {
  add_family<Sine>("sine");
  add_family<Quad>("quad");
  add_family<Cubic>("cubic");
  add_family<Quart>("quart");
  add_family<Quint>("quint");
  add_family<Expo>("expo");
  add_family<Circ>("circ");
  add_family<Back>("back");
  add_family<Elastic>("elastic");
  add_family<Bounce>("bounce");
  for (const NamedCurve& named : builtin_curves()) {
    const AnyCurve& curve = named.curve;
    // A type and an AnyCurve reach the same kernel. The AnyCurve takes longer to get there, so it is the one timed.
    add_penner(named.name, "simd", true, [&curve] { return batch_of(curve); });
    add_penner(named.name, "lut", true, [&curve] { return batch_of(bake(curve).value()); });
    add_penner(named.name, "any-call", false, [&curve] { return in_a_loop(curve); });
    add_penner(named.name, "lut-call", false, [&curve] { return in_a_loop(bake(curve).value()); });
    add_penner(named.name, "table", false, [&curve] { return blended_table(curve); });
    Case{"bake", named.name, 1}.add("bake", [&curve] { return bake_trial(curve); });
  }
  add_penner_rival("linear", "memcpy",
                   [](const float* t, float* out, std::size_t count) { std::memcpy(out, t, count * sizeof *t); });
  add_penner_rival("linear", "call",
                   [](const float* t, float* out, std::size_t count) { in_a_loop(Linear{})(t, out, count); });
});

} // namespace

Reference reference_for(const std::string& curve) { return curve_named(curve); }

void add_penner_rival(const char* curve, const char* rival, ArrayLoop loop) {
  add_penner(curve, rival, false, [loop] { return loop; });
}

} // namespace lissom::bench
