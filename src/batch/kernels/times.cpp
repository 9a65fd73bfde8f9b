// The first stage: each element's t, from its age and its life or the like.
#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Kind = Times::Kind;

/// Apart from its caller, so that what it spills does not lie on the stack under a conversion.
LISSOM_KERNEL void unlerp_doubles(const double* low, const double* high, const double* value, bool clamps, float* t,
                                  std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    t[i] = math::to_float(clamps ? unlerp_clamped(low[i], high[i], value[i]) : unlerp(low[i], high[i], value[i]));
}

/// A clock in doubles may have no digits left in float for the gap between two of its times.
LISSOM_KERNEL const float* times_in_wide_range(const Times& times, std::size_t start, std::size_t count, float* t,
                                               float* /*spare*/) {
  constexpr std::size_t part_size = 16; // To spare the stack.
  double value[part_size];
  double low[part_size];
  double high[part_size];
  pad_with_zeros(t, count);
  const bool clamps = times.kind == Kind::clamped_range;
  for_each_block<part_size>(count, [&](Block part) {
    const Block place{start + part.start, part.count};
    load_doubles(times.first, place, value);
    load_doubles(times.second, place, low);
    load_doubles(times.third, place, high);
    unlerp_doubles(low, high, value, clamps, t + part.start, part.count);
  });
  return t;
}

LISSOM_KERNEL const float* times_in_range(const Times& times, std::size_t start, std::size_t count, float* t,
                                          float* spare) {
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
  return t;
}

/// first + i * second, for inputs that lie within [0, 1].
LISSOM_KERNEL const float* times_on_ramp(const Times& times, std::size_t start, std::size_t count, float* t,
                                         float* /*spare*/) {
  alignas(64) static constexpr auto counting = [] {
    Scratch<1> numbers{};
    for (std::size_t i = 0; i < block_size; ++i) numbers.at[i] = static_cast<float>(i);
    return numbers;
  }();
  using V = Lanes<long_unroll>;
  const V step = times.second.value[0];
  const V first = static_cast<float>(times.first.value[0] + static_cast<double>(start) * times.second.value[0]);
  for (std::size_t i = 0; i < count; i += V::width) math::mul_add(V::load(counting.at + i), step, first).store(t + i);
  return t;
}

template <class V> LISSOM_INLINE V changed(V time, Times::Changes changes, V shift) {
  if (changes.flips_first) time = V(1) - time;
  if (changes.shifts) time = time + shift;
  if (changes.wrap != Wrap::clamp) time = wrap_time(time, V(0), V(1), changes.wrap, changes.wrap);
  return changes.flips_last ? V(1) - time : time;
}

LISSOM_KERNEL const float* given_times(const Times& times, std::size_t start, std::size_t count, float* t,
                                       float* /*spare*/) {
  return read(times.first, {start, count}, t);
}

LISSOM_KERNEL const float* times_of_life(const Times& times, std::size_t start, std::size_t count, float* t,
                                         float* /*spare*/) {
  find_simple_times(times, start, count, t);
  return t;
}

LISSOM_KERNEL const float* times_of_converted_life(const Times& times, std::size_t start, std::size_t count, float* t,
                                                   float* spare) {
  const auto floats_of = [=](const Operand& operand, float* scratch) {
    return array_operand(read(operand, {start, count}, scratch));
  };
  find_lives(times.kind, floats_of(times.first, spare), floats_of(times.second, spare + block_size), 0, count, t);
  return t;
}

LISSOM_INLINE bool has_wide_range(const Times& times) {
  const auto is_wide = [](const Operand& operand) { return operand.format.type == NumberType::float64; };
  return is_wide(times.first) || is_wide(times.second) || is_wide(times.third);
}

LISSOM_INLINE TimeKernel* kernel_before_changes(const Times& times) {
  if (times.kind == Kind::plain) return given_times;
  if (times.kind == Kind::ramp) return times_on_ramp;
  if (times.is_range()) return has_wide_range(times) ? times_in_wide_range : times_in_range;
  return times.first.is_floats() && times.second.is_floats() ? times_of_life : times_of_converted_life;
}

LISSOM_KERNEL const float* changed_times(const Times& times, std::size_t start, std::size_t count, float* t,
                                         float* spare) {
  const float* from = kernel_before_changes(times)(times, start, count, t, spare);
  const Times::Changes changes = times.changes;
  const float* shift = changes.shifts ? read(times.shift, {start, count}, spare) : from;
  for_each_vector<1>(
      count, [&](auto vector) { changed(vector.load(from), changes, vector.load(shift)).store(t + vector.index); });
  return t;
}

/// A clock in doubles is shifted and wrapped before it is rounded.
LISSOM_KERNEL const float* changed_wide_times(const Times& times, std::size_t start, std::size_t count, float* t,
                                              float* /*spare*/) {
  pad_with_zeros(t, count);
  for_each_block<wide_block_size>(count, [&](Block part) {
    double wide[wide_block_size];
    find_wide_times(times, start + part.start, part.count, wide);
    for (std::size_t i = 0; i < part.count; ++i) t[part.start + i] = math::to_float(wide[i]);
  });
  return t;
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

LISSOM_KERNEL TimeKernel* time_kernel_for(const Times& times) {
  if (!times.is_changed()) return kernel_before_changes(times);
  return times.is_wide() ? changed_wide_times : changed_times;
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
