// The first stage: each element's t, from its age and its life or the like.
#include "batch/kernels/life.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Kind = Times::Kind;

template <Kind Of>
LISSOM_KERNEL void times_of_life(const float* clock, const float* life, float* t, std::size_t count) {
  for_each_vector<short_unroll>(
      count, [&](auto vector) { time_of_life<Of>(vector.load(clock), vector.load(life)).store(t + vector.index); });
}

/// A clock in doubles may have no digits left in float for the gap between two of its times.
LISSOM_KERNEL void times_in_wide_range(const Times& times, Block block, float* t) {
  constexpr std::size_t part_size = block_size / 4; // To spare the stack.
  double value[part_size];
  double low[part_size];
  double high[part_size];
  Lanes<1>(0).store(t + block.padded() - reg::width); // Zeroes the padding.
  const bool clamps = times.kind == Kind::clamped_range;
  for_each_block<part_size>(block.count, [&](Block part) {
    const Block place{block.start + part.start, part.count};
    load_doubles(times.first, place, value);
    load_doubles(times.second, place, low);
    load_doubles(times.third, place, high);
    for (std::size_t i = 0; i < part.count; ++i)
      t[part.start + i] =
          math::to_float(clamps ? unlerp_clamped(low[i], high[i], value[i]) : unlerp(low[i], high[i], value[i]));
  });
}

LISSOM_KERNEL void times_in_range(const Times& times, Block block, float* t) {
  if (times.first.format == Format::double1 || times.second.format == Format::double1 ||
      times.third.format == Format::double1)
    return times_in_wide_range(times, block, t);
  Scratch<2> ends;
  const float* value = read(times.first, block, t);
  const float* low = read(times.second, block, ends.plane(0));
  const float* high = read(times.third, block, ends.plane(1));
  const auto find_all = [&](const auto& find) {
    for_each_vector<short_unroll>(block.count, [&](auto vector) {
      find(vector.load(low), vector.load(high), vector.load(value)).store(t + vector.index);
    });
  };
  if (times.kind == Kind::clamped_range)
    find_all([](auto a, auto b, auto x) { return unlerp_clamped(a, b, x); });
  else
    find_all([](auto a, auto b, auto x) { return unlerp(a, b, x); });
}

/// first + i * second, for inputs that lie within [0, 1].
LISSOM_KERNEL void times_on_ramp(const Times& times, Block block, float* t) {
  alignas(64) static constexpr auto counting = [] {
    Scratch<1> numbers{};
    for (std::size_t i = 0; i < block_size; ++i) numbers.at[i] = static_cast<float>(i);
    return numbers;
  }();
  using V = Lanes<long_unroll>;
  const V step = times.second.value[0];
  const V first = static_cast<float>(times.first.value[0] + static_cast<double>(block.start) * times.second.value[0]);
  for (std::size_t i = 0; i < block.count; i += V::width)
    math::mul_add(V::load(counting.at + i), step, first).store(t + i);
}

} // namespace

/// It takes start and count apart, because g++ stalls on copying a Block that it has just stored.
LISSOM_KERNEL void compute_times(const Times& times, std::size_t start, std::size_t count, float* t) {
  const Block block{start, count};
  if (times.kind == Kind::ramp) return times_on_ramp(times, block, t);
  if (times.is_range()) return times_in_range(times, block, t);
  Scratch lives;
  const float* clock = read(times.first, block, t);
  const float* life = read(times.second, block, lives);
  switch (times.kind) {
  case Kind::age: return times_of_life<Kind::age>(clock, life, t, block.count);
  case Kind::age_by_reciprocal: return times_of_life<Kind::age_by_reciprocal>(clock, life, t, block.count);
  case Kind::remaining: return times_of_life<Kind::remaining>(clock, life, t, block.count);
  default: return times_of_life<Kind::remaining_by_reciprocal>(clock, life, t, block.count);
  }
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
