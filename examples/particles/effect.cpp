#include "effect.hpp"

#include <lissom/lissom.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#ifdef LISSOM_HAS_TBB
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

using namespace lissom;

const char* const effect_description = "size by Out<Elastic>, spin by a cubic Bezier, color by a five-stop gradient";

namespace {

constexpr Out<Elastic> pop;
constexpr CubicBezier twirl = css::ease;

const ColorStop stops[] = {{0.F, Rgba8{255, 236, 190, 255}},
                           {0.12F, Rgba8{255, 150, 50, 235}},
                           {0.32F, Rgba8{245, 60, 120, 225}},
                           {0.6F, Rgba8{95, 90, 255, 255}},
                           {1.F, Rgba8{30, 220, 255, 0}}};
const Gradient fire = Gradient::from(stops).value();

void ease_one_by_one(const Particles& p, Looks& looks) {
  for (std::size_t i = 0; i < p.size(); ++i) {
    const float t = p.age[i] / p.life[i];
    looks.size[i] = p.full_size[i] * pop(t);
    looks.spin[i] = p.full_spin[i] * twirl(t);
    looks.color[i] = fire.rgba8(t);
  }
}

/// The same in a call for each property.
template <class Size, class Spin>
void ease_batch(const Size& size, const Spin& spin, const Particles& p, Looks& looks) {
  const Times t = age_over(p.age, p.life);
  ease(size, t, 0.F, p.full_size, looks.size);
  ease(spin, t, 0.F, p.full_spin, looks.spin);
  sample(fire, t, looks.color);
}

/// The same in one pass, for the particles from `first` to `end`.
void ease_effect(const Particles& p, Looks& looks, std::size_t first, std::size_t end) {
  static const Effect effect = Effect::from({pop, twirl, fire}).value();
  const auto part = [=](auto& array) { return std::span(array).subspan(first, end - first); };
  ease(effect, age_over(part(p.age), part(p.life)), scaled(part(looks.size), part(p.full_size)),
       scaled(part(looks.spin), part(p.full_spin)), part(looks.color));
}

/// In steps of a byte.
double color_error(Rgba8 found, double t) {
  const ColorStop* right = stops + 1;
  while (right->position < t && right + 1 != std::end(stops)) ++right;
  const ColorStop* left = right - 1;
  const double share = (t - left->position) / (double{right->position} - left->position);
  const auto miss = [&](double byte, float Color::* channel) {
    return std::abs(byte - 255 * std::lerp(double{left->color.*channel}, double{right->color.*channel}, share));
  };
  return std::max(
      {miss(found.r, &Color::r), miss(found.g, &Color::g), miss(found.b, &Color::b), miss(found.a, &Color::a)});
}

} // namespace

std::vector<Path> paths() {
  static const Lut pop_table = bake(pop).value();
  static const Lut twirl_table = bake(twirl).value();
  std::vector<Path> all{{"scalar", ease_one_by_one},
                        {"SIMD", [](const Particles& p, Looks& looks) { ease_batch(pop, twirl, p, looks); }},
                        {"LUT", [](const Particles& p, Looks& looks) { ease_batch(pop_table, twirl_table, p, looks); }},
                        {"Effect", [](const Particles& p, Looks& looks) { ease_effect(p, looks, 0, p.size()); }}};
#ifdef LISSOM_HAS_TBB
  const auto in_tasks = [](const Particles& p, Looks& looks) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, p.size(), 8192),
                      [&](const auto& task) { ease_effect(p, looks, task.begin(), task.end()); });
  };
  if (const int threads = tbb::this_task_arena::max_concurrency(); threads > 1)
    all.push_back({"Effect, " + std::to_string(threads) + " threads", in_tasks});
#endif
  return all;
}

Errors errors_of(const Particles& p, const Looks& looks) {
  Errors worst;
  const auto note = [&worst](double found, double full, double share) {
    const double error = std::abs(found - full * share) / std::max(std::abs(full), 1e-30);
    if (error > worst.curve || std::isnan(error)) worst.curve = error;
  };
  for (std::size_t i = 0; i < p.size(); ++i) {
    const double t = double{p.age[i]} / p.life[i];
    note(looks.size[i], p.full_size[i], pop(t));
    note(looks.spin[i], p.full_spin[i], twirl(t));
    worst.color = std::max(worst.color, color_error(looks.color[i], t));
  }
  return worst;
}
