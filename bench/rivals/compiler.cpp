// Built with -O3 -march=native -ffast-math. Every loop here vectorizes, with glibc's vector math, and none clamps.
#include "rivals/compiler.hpp"

#include "support/penner.hpp"

#include <cmath>

namespace lissom::bench {
namespace {

constexpr float pi = 3.14159265F;

float quad(float t) { return t * t; }
float cubic(float t) { return t * t * t; }
float quart(float t) { return t * t * t * t; }
float quint(float t) { return t * t * t * t * t; }
float circ(float t) { return 1 - std::sqrt(1 - t * t); }
float sine(float t) { return 1 - std::cos(t * (pi / 2)); }
float sine_out(float t) { return std::sin(t * (pi / 2)); }
float sine_in_out(float t) { return (1 - std::cos(t * pi)) / 2; }

// Worked out before the test, so that the call is not under a branch, where it would stay scalar.
float expo(float t) { return std::exp2(10 * t - 10) * (t > 0 ? 1.F : 0.F); }

template <bool Wide> float back(float t) {
  constexpr float s = Wide ? 1.70158F * 1.525F : 1.70158F;
  return t * t * ((s + 1) * t - s);
}

template <bool Wide> float elastic(float t) {
  constexpr float period = Wide ? 0.45F : 0.3F;
  return -expo(t) * std::sin((t - 1 - period / 4) * (2 * pi / period));
}

float bounce_out(float t) {
  const float u = 2.75F * t;
  const auto hop = [u](float middle, float floor) { return (u - middle) * (u - middle) + floor; };
  return std::fmin(std::fmin(hop(0, 0), hop(1.5F, 0.75F)), std::fmin(hop(2.25F, 0.9375F), hop(2.625F, 0.984375F)));
}

template <float (*In)(float)> float out(float t) { return 1 - In(1 - t); }

template <float (*In)(float)> float in_out(float t) {
  const float half = In(2 * std::fmin(t, 1 - t)) / 2;
  return t < 0.5F ? half : 1 - half;
}

template <float (*Curve)(float)>
[[gnu::flatten]] void loop(const float* __restrict t, float* __restrict y, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) y[i] = Curve(t[i]);
}

template <float (*In)(float), float (*InOut)(float) = in_out<In>, float (*Out)(float) = out<In>>
void add_family(const std::string& family) {
  add_penner_rival((family + ".in").c_str(), "compiler", loop<In>);
  add_penner_rival((family + ".out").c_str(), "compiler", loop<Out>);
  add_penner_rival((family + ".inOut").c_str(), "compiler", loop<InOut>);
}

const Registrar textbook_curves([] {
  add_family<sine, sine_in_out, sine_out>("sine");
  add_family<quad>("quad");
  add_family<cubic>("cubic");
  add_family<quart>("quart");
  add_family<quint>("quint");
  add_family<expo>("expo");
  add_family<circ>("circ");
  add_family<back<false>, in_out<back<true>>>("back");
  add_family<elastic<false>, in_out<elastic<true>>>("elastic");
  add_family<out<bounce_out>, in_out<out<bounce_out>>, bounce_out>("bounce");
});

} // namespace

void compiler::follow(float* __restrict values, const float* __restrict targets, std::size_t count, float weight) {
  for (std::size_t i = 0; i < count; ++i) values[i] += (targets[i] - values[i]) * weight;
}

void compiler::spring(float* __restrict positions, float* __restrict velocities, const float* __restrict targets,
                      std::size_t count, const float (&swing)[4]) {
  const float a = swing[0];
  const float b = swing[1];
  const float c = swing[2];
  const float d = swing[3];
  for (std::size_t i = 0; i < count; ++i) {
    const float offset = positions[i] - targets[i];
    const float velocity = velocities[i];
    positions[i] = targets[i] + a * offset + b * velocity;
    velocities[i] = c * offset + d * velocity;
  }
}

void compiler::lerp(const float* __restrict from, const float* __restrict to, const float* __restrict t,
                    float* __restrict out, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) out[i] = from[i] + (to[i] - from[i]) * t[i];
}

} // namespace lissom::bench
