// Effects of other shapes, beside the fastest fused loops: 1 to 8 tracks of 2 to 16 random keys, from a list of
// outputs.
#include "support/effects.hpp"

#include <algorithm>

namespace lissom::bench {
namespace {

/// From 0 to 1, with gaps that differ by up to four times.
std::vector<float> key_times(int keys, unsigned seed) {
  std::vector<float> times{0};
  for (const float gap : shuffled(static_cast<std::size_t>(keys - 1), seed, 1, 4)) times.push_back(times.back() + gap);
  for (const float whole = times.back(); float& time : times) time /= whole;
  return times;
}

Keyframes random_curve(int keys, unsigned seed) {
  const std::vector<float> numbers = shuffled(2 * static_cast<std::size_t>(keys), seed + 100, -1, 1);
  std::vector<Key> all;
  for (const float time : key_times(keys, seed)) {
    const float slope = numbers[2 * all.size() + 1];
    all.push_back(Key::hermite(time, numbers[2 * all.size()], slope, slope));
  }
  return Keyframes::from(all).value();
}

Gradient random_gradient(int keys) {
  const std::vector<float> channels = shuffled(4 * static_cast<std::size_t>(keys), 77);
  std::vector<ColorStop> stops;
  for (const float time : key_times(keys, 78)) {
    const float* color = &channels[4 * stops.size()];
    stops.push_back({time, Color{color[0], color[1], color[2], color[3]}});
  }
  return Gradient::from(stops).value();
}

struct RandomTracks {
  std::vector<Keyframes> curves;
  bool has_color;
  Gradient color;
  Effect effect;
  fused::ShapeTables tables{};
  fused::ShapeSums sums{};
  std::vector<EffectOutput> outputs;

  explicit RandomTracks(fused::Shape shape) : has_color(shape.tracks > 1), color(random_gradient(shape.keys)) {
    std::vector<Track> tracks;
    for (int k = 0; k < std::max(shape.tracks - 1, 1); ++k) {
      curves.push_back(random_curve(shape.keys, static_cast<unsigned>(k + 10)));
      tracks.emplace_back(curves.back());
      fill(tables.numbers[k], curves.back());
      fill(sums.numbers[k], curves.back());
    }
    if (has_color) tracks.emplace_back(color);
    fill(tables.color, color);
    fill(sums.color, color);
    effect = Effect::from(tracks).value();
  }

  /// As a data-driven engine would: the list is put together for each emitter.
  template <class Number> void ease_all(const Times& t, const Number& number, Strided<std::uint32_t> colors) {
    outputs.clear();
    for (std::size_t k = 0; k < curves.size(); ++k) outputs.emplace_back(number(k));
    if (has_color) outputs.emplace_back(as_colors(colors, ByteOrder::aabbggrr));
    ease(effect, t, outputs);
  }

  [[nodiscard]] double miss(const fused::Scattered& particle) const {
    const float t = particle.age / particle.life;
    double worst = has_color ? color_miss(particle.color, color.rgba8(t)) : 0;
    for (std::size_t k = 0; k < curves.size(); ++k)
      worst = std::max<double>(worst, std::abs(particle.numbers[k].value - curves[k](t)));
    return worst;
  }
};

struct InStructs {
  using P = fused::Scattered;
  std::vector<P> all;

  explicit InStructs(std::size_t count) : all(count) {
    const std::vector<float> t = shuffled(count);
    const std::vector<float> lives = shuffled(count, 2, 0.5F, 3);
    for (std::size_t i = 0; i < count; ++i) {
      all[i].age = t[i] * lives[i];
      all[i].life = lives[i];
    }
  }

  [[nodiscard]] P at(std::size_t i) const { return all[i]; }
  template <class Data>
  void by_rival(const fused::ShapeLoops<Data>& loops, const Data& data, std::size_t start, std::size_t count) {
    loops.structs(data, &all[start], count);
  }
  void by_effect(RandomTracks& tracks, std::size_t start, std::size_t count) {
    const std::span part(&all[start], count);
    const auto number = [=](std::size_t k) { return Strided{&part[0].numbers[k].value, sizeof(P), count}; };
    tracks.ease_all(age_over(field(part, &P::age), field(part, &P::life)), number, field(part, &P::color));
  }
};

struct InArrays {
  fused::Columns all{};

  explicit InArrays(std::size_t count) {
    const InStructs source(count);
    for (std::size_t i = 0; i < count; ++i) {
      all.ages[i] = source.all[i].age;
      all.lives[i] = source.all[i].life;
    }
  }

  [[nodiscard]] fused::Scattered at(std::size_t i) const {
    fused::Scattered particle{all.ages[i], {}, all.lives[i], {}, 0, all.colors[i]};
    for (int k = 0; k < fused::most_tracks; ++k) particle.numbers[k].value = all.numbers[k][i];
    return particle;
  }
  template <class Data>
  void by_rival(const fused::ShapeLoops<Data>& loops, const Data& data, std::size_t start, std::size_t count) {
    loops.arrays(data, all, start, count);
  }
  void by_effect(RandomTracks& tracks, std::size_t start, std::size_t count) {
    const auto part = [=](auto* array) { return Strided{array + start, sizeof *array, count}; };
    tracks.ease_all(
        age_over(part(all.ages), part(all.lives)), [&](std::size_t k) { return part(all.numbers[k]); },
        part(all.colors));
  }
};

template <class Layout> void add_case(const char* layout, std::size_t index, std::size_t size) {
  const fused::Shape shape = fused::shapes[index];
  const Case at{"shapes", std::string(layout) + "-" + std::to_string(shape.tracks) + "x" + std::to_string(shape.keys),
                size};
  const auto trial_of = [=](const auto& update) {
    return emitters_trial<Layout>(size, [shape] { return std::make_shared<RandomTracks>(shape); }, update);
  };
  for_each_build([&](const std::string& flags, const fused::Build* build) {
    at.add("table-" + flags, trial_of([=](Layout& particles, const RandomTracks& tracks, auto... range) {
             particles.by_rival(build->table_by_shape[index], tracks.tables, range...);
           }));
    at.add("branchless-" + flags, trial_of([=](Layout& particles, const RandomTracks& tracks, auto... range) {
             particles.by_rival(build->branchless_by_shape[index], tracks.sums, range...);
           }));
  });
  at.add_levels("simd", trial_of([](Layout& particles, RandomTracks& tracks, auto... range) {
                  particles.by_effect(tracks, range...);
                }));
}

const Registrar shapes([] {
  for (std::size_t index = 0; index < fused::shape_count; ++index) {
    for (const std::size_t size : {mixed_sizes, std::size_t{2000}}) {
      add_case<InArrays>("arrays", index, size);
      add_case<InStructs>("structs", index, size);
    }
  }
});

} // namespace
} // namespace lissom::bench
