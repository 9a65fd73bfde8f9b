// A whole effect, beside the fastest fused loops: a size through five Hermite keys, Out<Cubic> times each particle's
// spin, and a five-stop gradient to RGBA8. There is one call for each emitter.
#include <lissom/batch/effect.hpp>
#include <lissom/batch/simd_level.hpp>
#include <lissom/curve/keyframes.hpp>

#include "rivals/fused.hpp"
#include "support/particles.hpp"

#include <bit>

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
    fill_tables();
    fill_sums();
  }

  void fill_tables() {
    for (int i = 0; i <= fused::table_entries; ++i) {
      const float t = static_cast<float>(i) / (fused::table_entries - 1);
      tables.size[i] = size(t);
      tables.spin[i] = spin(t);
      if (i < fused::table_entries) tables.color[i] = std::bit_cast<std::uint32_t>(color.rgba8(t));
    }
  }

  void fill_sums() {
    const auto channels = [](std::size_t stop) { return std::bit_cast<std::array<float, 4>>(fire_colors[stop]); };
    sums.first_size = size(0.F);
    for (std::size_t i = 0; i < fused::pieces; ++i) {
      const auto start = static_cast<float>(size.keys()[i].time);
      const float* terms = size.table().record_of(static_cast<int>(i));
      sums.size[i] = {start, static_cast<float>(size.keys()[i + 1].time) - start, {terms[1], terms[2], terms[3]}};
      fused::Sums::Line& line = sums.color[i];
      line = {fire_positions[i], fire_positions[i + 1] - fire_positions[i], {}};
      for (std::size_t k = 0; k < 4; ++k) {
        sums.first_color[k] = 255 * channels(0)[k] + 0.5F;
        line.slopes[k] = 255 * (channels(i + 1)[k] - channels(i)[k]) / line.width;
      }
    }
  }

  /// In units of size, of spin, or of a full channel.
  [[nodiscard]] double miss(const fused::Particle<32>& particle) const {
    const float t = particle.age / particle.life;
    double worst = std::max(std::abs(particle.size - size(t)), std::abs(particle.spin - particle.full_spin * spin(t)));
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 4>>(particle.color);
    const auto wanted = std::bit_cast<std::array<std::uint8_t, 4>>(color.rgba8(t));
    for (std::size_t k = 0; k < 4; ++k) worst = std::max(worst, std::abs(bytes[k] - wanted[k]) / 255.0);
    return worst;
  }
};

Strided<Rgba8> as_colors(std::uint32_t* first, std::size_t stride, std::size_t count) {
  return {reinterpret_cast<Rgba8*>(first), stride, count};
}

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
         as_colors(&colors[start], sizeof(Rgba8), count));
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
         scaled(field(part, &P::spin), field(part, &P::full_spin)), as_colors(&part[0].color, sizeof(P), count));
  }
  void one_by_one(const Effect& effect, std::size_t start, std::size_t count) {
    for (P& particle : std::span(&all[start], count)) {
      Rgba8 color;
      ease(effect, particle.age / particle.life, particle.size, scaled(particle.spin, particle.full_spin), color);
      particle.color = std::bit_cast<std::uint32_t>(color);
    }
  }
};

/// Emitters of `size` particles, and at least 20,000 particles in all.
template <class Layout, class Update> auto trial_of(std::size_t size, const Update& update) {
  return [size, update] {
    const std::size_t count = (20'000 + size - 1) / size * size;
    const auto fire = std::make_shared<Fire>();
    const auto particles = std::make_shared<Layout>(count);
    const auto step = [=] {
      for (std::size_t start = 0; start < count; start += size) update(*particles, *fire, start, size);
    };
    const auto miss = [=](std::size_t i) { return fire->miss(particles->at(i)); };
    return Trial{count, step, [=] { return worst_error(count, miss); }};
  };
}

template <class Layout> void add_case(const char* name, std::size_t size) {
  const Case at{"effect", name, size};
  const auto add_rivals = [&](const std::string& flags, const fused::Build* build) {
    at.add("table-" + flags, trial_of<Layout>(size, [build](Layout& particles, const Fire& fire, auto... range) {
             particles.by_rival(build->table, fire.tables, range...);
           }));
    at.add("branchless-" + flags, trial_of<Layout>(size, [build](Layout& particles, const Fire& fire, auto... range) {
             particles.by_rival(build->branchless, fire.sums, range...);
           }));
  };
  add_rivals("o2", &fused::o2);
  add_rivals("fast", &fused::fast);
#ifdef LISSOM_HAS_X86_RIVALS
  if (is_available(SimdLevel::avx2)) add_rivals("avx2", &fused::avx2);
  if (is_available(SimdLevel::avx512)) add_rivals("avx512", &fused::avx512);
#endif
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
  for (const std::size_t size : {16U, 50U, 500U, 20'000U}) add_case<InArrays>("arrays", size);
  for (const std::size_t size : {48U, 20'000U}) add_case<InStructs<32>>("structs-32", size);
  for (const std::size_t size : {48U, 20'000U, 1'000'000U}) add_case<InStructs<120>>("structs-120", size);
});

} // namespace
} // namespace lissom::bench
