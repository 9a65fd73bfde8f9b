// Every other input and output of a batch, beside the scalar calls that give the same values.
#include <lissom/batch/lerp.hpp>
#include <lissom/value/angle.hpp>

#include "rivals/compiler.hpp"
#include "support/particles.hpp"

namespace lissom::bench {
namespace {

using Vec3 = std::array<float, 3>;

struct Inputs {
  std::vector<float> t;
  std::vector<float> a;
  std::vector<float> b;
  std::vector<double> ages;
  std::vector<Rgba8> tints;
  Gradient fire = fire_gradient();
  Gradient oklab =
      Gradient::from({{0.F, fire_colors[1]}, {0.5F, Rgba8{20, 90, 230}}, {1.F, fire_colors[3]}}, Space::oklab).value();

  explicit Inputs(std::size_t count)
      : t(shuffled(count)), a(shuffled(count, 2)), b(shuffled(count, 3, 1, 7)), ages(t.begin(), t.end()) {
    for (const float position : a) tints.push_back(fire.rgba8(position));
  }
};

double first_channel(float value) { return value; }
double first_channel(const Vec3& value) { return value[0]; }
double first_channel(const Color& value) { return value.r; }

template <class One, class All> Trial output_trial(std::size_t count, One one, All all) {
  const auto in = std::make_shared<Inputs>(count);
  const auto out = std::make_shared<std::vector<decltype(one(*in, 0))>>(count);
  const auto miss = [=](std::size_t i) { return first_channel((*out)[i]) - first_channel(one(*in, i)); };
  return {count, [=] { all(*in, *out); }, [=] { return worst_error(count, miss); }};
}

constexpr std::size_t count = 20'000;

template <class One, class All> void add_output(const char* name, One one, All all) {
  const Case at{"outputs", name, count};
  at.add("call", [=] {
    return output_trial(count, one, [one](const Inputs& in, auto& out) {
      for (std::size_t i = 0; i < out.size(); ++i) out[i] = one(in, i);
    });
  });
  at.add_levels("simd", [=] { return output_trial(count, one, all); });
}

constexpr Out<Back> pop;
constexpr Vec3 near{1, 2, 3};
constexpr Vec3 far{4, 6, 9};
constexpr Rgba8 green{47, 158, 68};
constexpr Rgba8 red{224, 49, 49};

void add_floats() {
  const auto one_lerp = [](const Inputs& in, std::size_t i) { return lissom::lerp(in.a[i], in.b[i], in.t[i]); };
  add_output("lerp", one_lerp, [](const Inputs& in, auto& out) { lerp(in.a, in.b, in.t, out); });
  Case{"outputs", "lerp", count}.add("compiler", [=] {
    return output_trial(count, one_lerp, [](const Inputs& in, auto& out) {
      compiler::lerp(in.a.data(), in.b.data(), in.t.data(), out.data(), count);
    });
  });
  add_output(
      "lerp-angle", [](const Inputs& in, std::size_t i) { return lerp_angle(in.a[i], in.b[i], in.t[i]); },
      [](const Inputs& in, auto& out) { lerp_angle(in.a, in.b, in.t, out); });
  add_output(
      "remap", [](const Inputs& in, std::size_t i) { return remap(in.b[i], 1.F, 7.F, 3.F, 0.F); },
      [](const Inputs& in, auto& out) { remap(in.b, 1.F, 7.F, 3.F, 0.F, out); });
  add_output(
      "ends-in-arrays", [](const Inputs& in, std::size_t i) { return lissom::lerp(in.a[i], in.b[i], pop(in.t[i])); },
      [](const Inputs& in, auto& out) { ease(pop, in.t, in.a, in.b, out); });
  add_output(
      "double-ages", [](const Inputs& in, std::size_t i) { return pop(static_cast<float>(in.ages[i]) / in.b[i]); },
      [](const Inputs& in, auto& out) { ease(pop, age_over(in.ages, in.b), out); });
  add_output(
      "two-curves",
      [](const Inputs& in, std::size_t i) { return lissom::lerp(pop(in.t[i]), Sine{}(in.t[i]), in.a[i]); },
      [](const Inputs& in, auto& out) { ease(between(pop, Sine{}, in.a), in.t, out); });
  add_output(
      "vec3", [](const Inputs& in, std::size_t i) { return lissom::lerp(near, far, pop(in.t[i])); },
      [](const Inputs& in, auto& out) { ease(pop, in.t, near, far, out); });
}

void add_colors() {
  add_output(
      "rgba8-ends", [](const Inputs& in, std::size_t i) { return lissom::lerp(green, red, pop(in.t[i])); },
      [](const Inputs& in, auto& out) { ease(pop, in.t, green, red, out); });
  add_output(
      "rgba8-ends-in-arrays",
      [](const Inputs& in, std::size_t i) { return lissom::lerp(in.tints[i], red, pop(in.t[i])); },
      [](const Inputs& in, auto& out) { ease(pop, in.t, in.tints, red, out); });
  add_output(
      "gradient-rgba8", [](const Inputs& in, std::size_t i) { return in.fire.rgba8(in.t[i]); },
      [](const Inputs& in, auto& out) { sample(in.fire, in.t, out); });
  add_output(
      "gradient-float", [](const Inputs& in, std::size_t i) { return in.fire(in.t[i]); },
      [](const Inputs& in, auto& out) { sample(in.fire, in.t, out); });
  add_output(
      "gradient-oklab", [](const Inputs& in, std::size_t i) { return in.oklab.rgba8(in.t[i]); },
      [](const Inputs& in, auto& out) { sample(in.oklab, in.t, out); });
  add_output(
      "two-gradients",
      [](const Inputs& in, std::size_t i) {
        return to_rgba8(lissom::lerp(in.fire(in.t[i]), in.oklab(in.t[i]), in.a[i]));
      },
      [](const Inputs& in, auto& out) { sample(between(in.fire, in.oklab, in.a), in.t, out); });
  const auto shaded = [](const Inputs& in, std::size_t i) {
    const Color color = in.fire(in.t[i]);
    const Color tint = in.tints[i];
    return to_rgba8(premultiply({color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a}));
  };
  add_output("tinted-premultiplied", shaded,
             [](const Inputs& in, auto& out) { sample(in.fire, in.t, out, tinted(in.tints).premultiplied()); });
}

const Registrar outputs([] {
  add_floats();
  add_colors();
});

} // namespace
} // namespace lissom::bench
