#include "rivals/fused.hpp"

#include <lissom/core/detail/compiler.hpp>

#include <utility>

namespace lissom::bench::fused {
namespace {

// Not std::min and std::max: the linker could give every build the copies of the widest one.
LISSOM_INLINE float clamped(float x, float most) {
  const float positive = x > 0 ? x : 0;
  return positive < most ? positive : most;
}

template <int Pieces> LISSOM_INLINE float value_at(const NumberTable& table, float t) {
  const float place = t * (table_entries - 1);
  const int left = static_cast<int>(place);
  return table[left] + (table[left + 1] - table[left]) * (place - static_cast<float>(left));
}

template <int Pieces> LISSOM_INLINE std::uint32_t value_at(const ColorTable& table, float t) {
  return table[static_cast<int>(t * (table_entries - 1) + 0.5F)]; // NOLINT(*-incorrect-roundings): lround is slower
}

template <int Pieces> LISSOM_INLINE float value_at(const NumberSum& sum, float t) {
  float value = sum.first;
  for (int i = 0; i < Pieces; ++i) {
    const NumberSum::Cubic& piece = sum.pieces[i];
    const float x = clamped(t - piece.start, piece.width);
    value += x * (piece.terms[0] + x * (piece.terms[1] + x * piece.terms[2]));
  }
  return value;
}

template <int Pieces> LISSOM_INLINE std::uint32_t value_at(const ColorSum& sum, float t) {
  float red = sum.first[0];
  float green = sum.first[1];
  float blue = sum.first[2];
  float alpha = sum.first[3];
  for (int i = 0; i < Pieces; ++i) {
    const ColorSum::Line& piece = sum.pieces[i];
    const float x = clamped(t - piece.start, piece.width);
    red += x * piece.slopes[0];
    green += x * piece.slopes[1];
    blue += x * piece.slopes[2];
    alpha += x * piece.slopes[3];
  }
  const auto byte = [](float channel) { return static_cast<std::uint32_t>(static_cast<int>(channel)); };
  return byte(red) | byte(green) << 8 | byte(blue) << 16 | byte(alpha) << 24;
}

struct Values {
  float size;
  float spin;
  std::uint32_t color;
};

constexpr int usual_pieces = 4;

LISSOM_INLINE float spin_at(const Tables& tables, float t) { return value_at<usual_pieces>(tables.spin, t); }
LISSOM_INLINE float spin_at(const Sums& /*sums*/, float t) { return 1 - (1 - t) * (1 - t) * (1 - t); }

template <class Data> LISSOM_INLINE Values values_at(const Data& data, float t) {
  return {value_at<usual_pieces>(data.size, t), spin_at(data, t), value_at<usual_pieces>(data.color, t)};
}

template <class Data>
LISSOM_NOINLINE void over_pointers(const Data& __restrict data, const float* __restrict ages,
                                   const float* __restrict lives, const float* __restrict full_spins,
                                   float* __restrict sizes, float* __restrict spins, std::uint32_t* __restrict colors,
                                   std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const Values values = values_at(data, clamped(ages[i] / lives[i], 1));
    sizes[i] = values.size;
    spins[i] = values.spin * full_spins[i];
    colors[i] = values.color;
  }
}

template <class Data> void over_arrays(const Data& data, const Arrays& all, std::size_t start, std::size_t count) {
  over_pointers(data, all.ages + start, all.lives + start, all.full_spins + start, all.sizes + start, all.spins + start,
                all.colors + start, count);
}

template <class Data, class P> void over_structs(const Data& __restrict data, P* __restrict first, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    P& particle = first[i];
    const Values values = values_at(data, clamped(particle.age / particle.life, 1));
    particle.size = values.size;
    particle.spin = values.spin * particle.full_spin;
    particle.color = values.color;
  }
}

template <class Data>
constexpr Loops<Data> loops{over_arrays<Data>, over_structs<Data, Particle<32>>, over_structs<Data, Particle<120>>};

/// `number(k)` is where track k goes.
template <Shape Of, class Data, class Number>
LISSOM_INLINE void write_shape(const Data& data, float t, const Number& number, std::uint32_t& color) {
  constexpr int numbers = Of.tracks > 1 ? Of.tracks - 1 : 1;
  [&]<int... K>(std::integer_sequence<int, K...>) {
    ((number(K) = value_at<Of.keys - 1>(data.numbers[K], t)), ...);
  }(std::make_integer_sequence<int, numbers>{});
  if constexpr (Of.tracks > 1) color = value_at<Of.keys - 1>(data.color, t);
}

template <Shape Of, class Data>
LISSOM_FLATTEN void shape_over_arrays(const Data& __restrict data, Columns& __restrict all, std::size_t start,
                                      std::size_t count) {
  for (std::size_t i = start; i < start + count; ++i)
    write_shape<Of>(
        data, clamped(all.ages[i] / all.lives[i], 1), [&](int k) -> float& { return all.numbers[k][i]; },
        all.colors[i]);
}

template <Shape Of, class Data>
LISSOM_FLATTEN void shape_over_structs(const Data& __restrict data, Scattered* __restrict first, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    Scattered& particle = first[i];
    write_shape<Of>(
        data, clamped(particle.age / particle.life, 1), [&](int k) -> float& { return particle.numbers[k].value; },
        particle.color);
  }
}

template <Shape Of, class Data>
constexpr ShapeLoops<Data> shape_loops{shape_over_arrays<Of, Data>, shape_over_structs<Of, Data>};

template <std::size_t... Index> constexpr Build build_for(std::index_sequence<Index...> /*shapes*/) {
  return {loops<Tables>,
          loops<Sums>,
          {shape_loops<shapes[Index], ShapeTables>...},
          {shape_loops<shapes[Index], ShapeSums>...}};
}

} // namespace

const Build LISSOM_RIVAL_BUILD = build_for(std::make_index_sequence<shape_count>{});

} // namespace lissom::bench::fused
