// A whole effect, beside the fastest fused loops: a size through five Hermite keys, Out<Cubic> times each particle's
// spin, and a five-stop gradient to RGBA8. There is one call for each emitter.
#include "support/effects.hpp"
#include "support/particles.hpp"

namespace lissom::bench {
namespace {

struct Fire {
  Keyframes size =
      Keyframes::from({Key::hermite(0, 0.2, 0, 6), Key::hermite(0.2, 1, 1, 1), Key::hermite(0.45, 0.8, 0, 0),
                       Key::hermite(0.7, 0.9, -1, -1), Key::hermite(1, 0, -2, 0)})
          .value();
  Out<Cubic> spin;
  Gradient color = fire_gradient();
  Effect effect = Effect::from({size, spin, color}).value();
  fused::Tables tables{};
  fused::Sums sums{};

  Fire() {
    fill(tables.size, size);
    fill(tables.spin, spin);
    fill(tables.color, color);
    fill(sums.size, size);
    fill(sums.color, color);
  }

  /// In units of size, of spin, or of a full channel.
  [[nodiscard]] double miss(const fused::Particle<32>& particle) const {
    const float t = particle.age / particle.life;
    return std::max<double>({std::abs(particle.size - size(t)), std::abs(particle.spin - particle.full_spin * spin(t)),
                             color_miss(particle.color, color.rgba8(t))});
  }
};

constexpr ByteOrder order = ByteOrder::aabbggrr;

struct InArrays {
  std::vector<float> ages;
  std::vector<float> lives;
  std::vector<float> full_spins;
  std::vector<float> sizes;
  std::vector<float> spins;
  std::vector<std::uint32_t> colors;
  fused::Arrays all{ages.data(), lives.data(), full_spins.data(), sizes.data(), spins.data(), colors.data()};

  explicit InArrays(std::size_t count)
      : ages(shuffled(count)), lives(shuffled(count, 2, 0.5F, 3)), full_spins(shuffled(count, 3, -1, 1)), sizes(count),
        spins(count), colors(count) {
    for (std::size_t i = 0; i < count; ++i) ages[i] *= lives[i];
  }

  [[nodiscard]] fused::Particle<32> at(std::size_t i) const {
    return {ages[i], lives[i], full_spins[i], sizes[i], spins[i], colors[i], {}};
  }
  template <class Data>
  void by_rival(const fused::Loops<Data>& loops, const Data& data, std::size_t start, std::size_t count) {
    loops.arrays(data, all, start, count);
  }
  void by_effect(const Effect& effect, std::size_t start, std::size_t count) {
    const auto part = [=](auto& array) { return std::span(array.data() + start, count); };
    ease(effect, age_over(part(ages), part(lives)), part(sizes), scaled(part(spins), part(full_spins)),
         as_colors(part(colors), order));
  }
};

template <std::size_t Bytes> struct InStructs {
  using P = fused::Particle<Bytes>;
  std::vector<P> all;

  explicit InStructs(std::size_t count) {
    const InArrays source(count);
    all.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
      all.push_back({source.ages[i], source.lives[i], source.full_spins[i], 0, 0, 0, {}});
  }

  [[nodiscard]] fused::Particle<32> at(std::size_t i) const {
    return {all[i].age, all[i].life, all[i].full_spin, all[i].size, all[i].spin, all[i].color, {}};
  }
  template <class Data>
  void by_rival(const fused::Loops<Data>& loops, const Data& data, std::size_t start, std::size_t count) {
    if constexpr (Bytes == 32)
      loops.small_structs(data, &all[start], count);
    else
      loops.large_structs(data, &all[start], count);
  }
  void by_effect(const Effect& effect, std::size_t start, std::size_t count) {
    const std::span part(&all[start], count);
    ease(effect, age_over(field(part, &P::age), field(part, &P::life)), field(part, &P::size),
         scaled(field(part, &P::spin), field(part, &P::full_spin)), as_colors(field(part, &P::color), order));
  }
  void one_by_one(const Effect& effect, std::size_t start, std::size_t count) {
    for (P& particle : std::span(&all[start], count))
      ease(effect, particle.age / particle.life, particle.size, scaled(particle.spin, particle.full_spin),
           as_colors(particle.color, order));
  }
};

template <class Layout, class Update> auto trial_of(std::size_t size, const Update& update) {
  return emitters_trial<Layout>(size, [] { return std::make_shared<Fire>(); }, update);
}

template <class Layout> void add_case(const char* name, std::size_t size) {
  const Case at{"effect", name, size};
  for_each_build([&](const std::string& flags, const fused::Build* build) {
    at.add("table-" + flags, trial_of<Layout>(size, [build](Layout& particles, const Fire& fire, auto... range) {
             particles.by_rival(build->table, fire.tables, range...);
           }));
    at.add("branchless-" + flags, trial_of<Layout>(size, [build](Layout& particles, const Fire& fire, auto... range) {
             particles.by_rival(build->branchless, fire.sums, range...);
           }));
  });
  at.add_levels("simd", trial_of<Layout>(size, [](Layout& particles, const Fire& fire, auto... range) {
                  particles.by_effect(fire.effect, range...);
                }));
  if constexpr (!std::is_same_v<Layout, InArrays>)
    at.add("call", trial_of<Layout>(size, [](Layout& particles, const Fire& fire, auto... range) {
             particles.one_by_one(fire.effect, range...);
           }));
}

/// From the keys, the curve and the gradient, which are already made.
Trial building_trial() {
  const auto fire = std::make_shared<Fire>();
  return {1, [fire] { fire->effect = Effect::from({fire->size, fire->spin, fire->color}).value(); },
          [fire] {
            InArrays particle(1);
            particle.by_effect(fire->effect, 0, 1);
            return fire->miss(particle.at(0));
          }};
}

const Registrar effects([] {
  Case{"effect", "build", 1}.add("lissom", building_trial);
  for (const std::size_t size : {16U, 40U, 50U, 500U, 20'000U}) add_case<InArrays>("arrays", size);
  for (const std::size_t size : {40U, 48U, 20'000U}) add_case<InStructs<32>>("structs-32", size);
  for (const std::size_t size : {40U, 48U, 20'000U, 1'000'000U}) add_case<InStructs<120>>("structs-120", size);
});

} // namespace
} // namespace lissom::bench
