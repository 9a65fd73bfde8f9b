// The first stage: each element's t, from its age and its life or the like.
#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Kind = Times::Kind;

/// A clock in doubles may have no digits left in float for the gap between two of its times.
LISSOM_KERNEL void times_in_wide_range(const Times& times, Block block, float* t) {
  constexpr std::size_t part_size = 16; // To spare the stack.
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

LISSOM_KERNEL void times_in_range(const Times& times, std::size_t start, std::size_t count, float* t, float* spare) {
  const Block block{start, count};
  const float* value = read(times.first, block, t);
  const bool has_one_range = times.second.is_single() && times.third.is_single();
  const float* low = has_one_range ? times.second.value : read(times.second, block, spare);
  const float* high = has_one_range ? times.third.value : read(times.third, block, spare + block_size);
  const auto find_all = [&](const auto& find) {
    if (has_one_range)
      return for_each_vector<1>(count, [&, a = Lanes<1>(*low), b = Lanes<1>(*high)](auto vector) {
        find(a, b, vector.load(value)).store(t + vector.index);
      });
    for_each_vector<1>(block.count, [&](auto vector) {
      find(vector.load(low), vector.load(high), vector.load(value)).store(t + vector.index);
    });
  };
  if (times.kind == Kind::clamped_range)
    find_all([](auto a, auto b, auto x) { return unlerp_clamped(a, b, x); });
  else
    find_all([](auto a, auto b, auto x) { return unlerp(a, b, x); });
}

/// first + i * second, for inputs that lie within [0, 1].
LISSOM_KERNEL void times_on_ramp(const Times& times, std::size_t start, std::size_t count, float* t) {
  const Block block{start, count};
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

template <class V> LISSOM_INLINE V changed(V time, Times::Changes changes, V shift) {
  if (changes.flips_first) time = V(1) - time;
  if (changes.shifts) time = time + shift;
  if (changes.wrap != Wrap::clamp) time = wrap_time(time, V(0), V(1), changes.wrap, changes.wrap);
  return changes.flips_last ? V(1) - time : time;
}

LISSOM_KERNEL void change_times(const Times& times, Block block, const float* from, float* t, float* spare) {
  const Times::Changes changes = times.changes;
  const float* shift = changes.shifts ? read(times.shift, block, spare) : from;
  for_each_vector<1>(block.count, [&](auto vector) {
    changed(vector.load(from), changes, vector.load(shift)).store(t + vector.index);
  });
}

/// A clock in doubles is shifted and wrapped before it is rounded.
LISSOM_KERNEL void change_wide_times(const Times& times, Block block, float* t) {
  Lanes<1>(0).store(t + block.padded() - reg::width); // Zeroes the padding.
  for_each_block<wide_block_size>(block.count, [&](Block part) {
    double wide[wide_block_size];
    find_wide_times(times, block.start + part.start, part.count, wide);
    for (std::size_t i = 0; i < part.count; ++i) t[part.start + i] = math::to_float(wide[i]);
  });
}

LISSOM_INLINE bool has_wide_range(const Times& times) {
  const auto is_wide = [](const Operand& operand) { return operand.format.type == NumberType::float64; };
  return times.is_range() && (is_wide(times.first) || is_wide(times.second) || is_wide(times.third));
}

} // namespace

LISSOM_KERNEL void find_wide_times(const Times& times, std::size_t start, std::size_t count, double* t) {
  load_doubles(times.first, {start, count}, t);
  if (!times.is_changed()) return;
  constexpr std::size_t part_size = 16; // To spare the stack.
  for_each_block<part_size>(count, [&](Block part) {
    double shift[part_size] = {};
    if (times.changes.shifts) load_doubles(times.shift, {start + part.start, part.count}, shift);
    for (std::size_t i = 0; i < part.count; ++i)
      t[part.start + i] = changed(t[part.start + i], times.changes, shift[i]);
  });
}

/// It takes start and count apart, because g++ stalls on copying a Block that it has just stored.
LISSOM_KERNEL const float* find_times(const Times& times, std::size_t start, std::size_t count, float* t,
                                      float* spare) {
  const Block block{start, count};
  if (times.is_wide() && times.is_changed()) {
    change_wide_times(times, block, t);
    return t;
  }
  const float* found = t;
  if (times.kind == Kind::plain)
    found = read(times.first, block, t);
  else if (times.kind == Kind::ramp)
    times_on_ramp(times, start, count, t);
  else if (has_wide_range(times))
    times_in_wide_range(times, block, t);
  else if (times.is_range())
    times_in_range(times, start, count, t, spare);
  else if (times.first.is_floats() && times.second.is_floats())
    find_simple_times(times, start, count, t);
  else
    find_times_of_life(times.kind, read(times.first, block, t), read(times.second, block, spare), count, t);
  if (!times.is_changed()) return found;
  change_times(times, block, found, t, spare);
  return t;
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
