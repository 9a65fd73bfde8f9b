// A batch job, one block at a time: find t, run the curve or the gradient, blend the ends, store.
#include <lissom/value/angle.hpp>

#include "batch/kernels/stages.hpp"
#include "curve/wide_time.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Kind = Times::Kind;

/// part / whole where the mask holds, and `otherwise` elsewhere. It divides nothing that could raise a trap.
template <class V, class Mask> LISSOM_INLINE V quotient_or(Mask mask, V part, V whole, V otherwise) {
  return math::select(mask, part, otherwise) / math::select(mask, whole, V(1));
}

template <Kind Source, class V> LISSOM_INLINE V time_of_life(V clock, V life) {
  if constexpr (Source == Kind::age) {
    const V age = math::greater(clock, V(0));
    return quotient_or(age < life, age, life, V(1));
  } else if constexpr (Source == Kind::remaining) {
    const V left = math::lesser(clock, life);
    const auto alive = V(0) < left;
    return V(1) - quotient_or(alive && left < life, left, life, math::one_if<V>(alive));
  } else {
    const auto alive = life >= V(0) && life <= V(math::largest_float);
    const V rate = math::keep_if(alive, life);
    // NaN is the time of birth.
    const V time = Source == Kind::age_by_reciprocal ? math::clamp(clock, V(0), V(math::largest_float))
                                                     : math::greater(math::lesser(clock, V(math::largest_float)), V(0));
    // Two factors over 1 could overflow, and their product is clamped anyway.
    const V part = math::lesser(time * math::select(time > V(1), math::lesser(rate, V(1)), rate), V(1));
    return math::select(alive, Source == Kind::age_by_reciprocal ? part : math::keep_if(rate > V(0), V(1) - part),
                        V(1));
  }
}

template <Kind Source>
LISSOM_KERNEL void times_of_life(const float* clock, const float* life, float* t, std::size_t count) {
  sweep<light>(count, [&](auto run) { time_of_life<Source>(run.load(clock), run.load(life)).store(t + run.index); });
}

/// A clock in doubles may have no digits left in float for the gap between two of its times.
LISSOM_KERNEL void times_in_wide_range(const Times& times, Block block, float* t) {
  double value[block_size];
  double low[block_size];
  double high[block_size];
  load_doubles(times.first, block, value);
  load_doubles(times.second, block, low);
  load_doubles(times.third, block, high);
  Lanes<1>(0).store(t + block.padded() - reg::width);
  for (std::size_t i = 0; i < block.count; ++i) {
    const bool clamps = times.kind == Kind::clamped_share;
    t[i] = math::to_float(clamps ? unlerp_clamped(low[i], high[i], value[i]) : unlerp(low[i], high[i], value[i]));
  }
}

LISSOM_KERNEL void times_in_range(const Times& times, Block block, float* t) {
  if (times.first.format == Format::double1 || times.second.format == Format::double1 ||
      times.third.format == Format::double1)
    return times_in_wide_range(times, block, t);
  Scratch<2> ends;
  const float *value = read(times.first, block, t), *low = read(times.second, block, ends.plane(0));
  const float* high = read(times.third, block, ends.plane(1));
  const auto find_all = [&](const auto& find) {
    sweep<light>(block.count,
                 [&](auto run) { find(run.load(low), run.load(high), run.load(value)).store(t + run.index); });
  };
  if (times.kind == Kind::clamped_share)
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
  using V = Lanes<heavy>;
  const V step = times.second.value[0];
  const V first = static_cast<float>(times.first.value[0] + static_cast<double>(block.start) * times.second.value[0]);
  for (std::size_t i = 0; i < block.count; i += V::width)
    math::mul_add(V::load(counting.at + i), step, first).store(t + i);
}

/// The block's t: in the caller's own array if it is there already, or else in `t`.
LISSOM_INLINE const float* load_times(const Times& times, Block block, float* t, float* spare) {
  if (times.kind == Kind::plain) return read(times.first, block, t);
  if (times.kind == Kind::ramp) return times_on_ramp(times, block, t), t;
  if (times.kind == Kind::share || times.kind == Kind::clamped_share) return times_in_range(times, block, t), t;
  static constexpr void (*by_kind[])(const float*, const float*, float*, std::size_t) = {
      nullptr, times_of_life<Kind::age>, times_of_life<Kind::age_by_reciprocal>, times_of_life<Kind::remaining>,
      times_of_life<Kind::remaining_by_reciprocal>};
  const float *clock = read(times.first, block, t), *life = read(times.second, block, spare);
  by_kind[static_cast<int>(times.kind)](clock, life, t, block.count);
  return t;
}

/// For ends that are not huge.
LISSOM_KERNEL void lerp_constants(float from, float to, const float* t, float* out, std::size_t count) {
  sweep<heavy>(count, [&]<class Run>(Run run) {
    using V = typename Run::V;
    run.store(out, math::lerp<V, math::Sizes::none_huge>(V(from), V(to), run.load(t)));
  });
}

LISSOM_KERNEL void lerp_floats(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  const auto blend = [&]<class Run>(Run run, auto sizes) {
    run.store(out, math::lerp<typename Run::V, sizes()>(run.load(from), run.load(to), run.load(t)));
  };
  sweep_sized<light>(count, blend, from, to);
}

LISSOM_KERNEL void lerp_steps(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  sweep<1>(count, [&](auto run) {
    const auto start = run.load(from);
    const auto end = run.load(to);
    run.store(out, math::mend_step(math::lerp(start, end, run.load(t)), start, end));
  });
}

/// An Angle ends on the very number that it was given, and plain radians do not.
template <bool EndsAsGiven>
LISSOM_KERNEL void lerp_angles(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  sweep<light>(count, [&]<class Run>(Run run) {
    using V = typename Run::V;
    const V start = run.load(from);
    const V end = run.load(to);
    const V weight = run.load(t);
    const V turned = math::lerp<V, math::Sizes::none_huge>(start, nearest_turn(start, end), weight);
    run.store(out, EndsAsGiven ? math::select(weight == V(1), end, turned) : turned);
  });
}

LISSOM_KERNEL void slerp_all(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  using V = Lanes<1>;
  sweep<1>(count, [&](auto run) {
    const auto load = [run](const float* rotations) {
      const reg::Quads numbers = reg::load_quads([&](std::size_t lane) { return rotations + 4 * run.element(lane); });
      Quaternion<V> rotation;
      for (std::size_t k = 0; k < 4; ++k) rotation.at[k].at[0] = numbers.at[k];
      return rotation;
    };
    const Quaternion<V> turned = slerp(load(from), load(to), run.load(t));
    float packed[4 * reg::width];
    reg::store_quads(packed, {{turned.at[0].at[0], turned.at[1].at[0], turned.at[2].at[0], turned.at[3].at[0]}});
    std::memcpy(out + 4 * run.index, packed, run.size() * 4 * sizeof(float));
  });
}

/// Repeats each t for the floats of its vector.
template <std::size_t Floats> LISSOM_KERNEL void spread(const float* t, float* repeated, std::size_t count) {
  if constexpr (reg::width <= reg::quick_picks && reg::width > 1) {
    static constexpr auto pattern = [] {
      struct {
        float at[Floats * reg::width];
      } lanes{};
      for (std::size_t i = 0; i < Floats * reg::width; ++i)
        lanes.at[i] = static_cast<float>(i / Floats); // NOLINT(*-integer-division)
      return lanes;
    }();
    sweep<1>(count, [&](auto run) {
      alignas(64) float shares[reg::width];
      run.load(t).store(shares);
      for (std::size_t part = 0; part < Floats * reg::width; part += reg::width)
        reg::store(repeated + Floats * run.index + part,
                   reg::pick<reg::width>(shares, reg::to_ints(reg::load(pattern.at + part))));
    });
  } else {
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t k = 0; k < Floats; ++k) repeated[Floats * i + k] = t[i];
  }
}

/// Keyframes wrap a time in double before it is rounded. Those that lie far from 0 cannot do with a float at all.
LISSOM_KERNEL void ease_at_wide_times(CurveRef keyframes, const Operand& times, Block block, float* out) {
  const Table& table = *static_cast<const Table*>(keyframes.object);
  double wide[block_size];
  load_doubles(times, block, wide);
  Scratch narrow;
  if (narrow_key_times(table, wide, narrow, block.count))
    kernels.ease_with(keyframes, narrow, out, block.count);
  else
    ease_keys_in_double(table, wide, out, block.count);
}

/// A kernel that goes from scratch to scratch takes the padding along.
LISSOM_INLINE void ease_curve(CurveRef curve, const Times& times, Block block, const float* t, float* out,
                              bool in_scratch) {
  const bool is_wide = times.kind == Kind::plain && times.first.format == Format::double1;
  if (is_wide && curve.family == table_family && curve.mirrors == 0 &&
      static_cast<const Table*>(curve.object)->needs_wide_time)
    return ease_at_wide_times(curve, times.first, block, out);
  kernels.ease_with(curve, t, out, in_scratch && curve.family != loop_family ? block.padded() : block.count);
}

/// Runs the job's curve, or its two.
LISSOM_INLINE void ease_block(const Job& job, Block block, const float* t, float* out, bool in_scratch) {
  if (job.factor == nullptr) return ease_curve(*job.curves, *job.times, block, t, out, in_scratch);
  Scratch<3> parts;
  ease_curve(job.curves[0], *job.times, block, t, parts.plane(0), false);
  ease_curve(job.curves[1], *job.times, block, t, parts.plane(1), false);
  lerp_floats(parts.plane(0), parts.plane(1), read(*job.factor, block, parts.plane(2)), out, block.count);
}

LISSOM_KERNEL void shade(const Shading& shading, Block block, float* planes) {
  Scratch<4> tint;
  const bool tints = shading.tint.format != Format::none;
  if (tints) load_colors(shading.tint, block, 1, tint);
  for (std::size_t index = 0; index < block.count; index += reg::width) {
    const Whole<1> run{index};
    const auto tinted = [&](std::size_t channel) {
      const Lanes<1> value = run.load(planes + channel * block_size);
      return tints ? value * run.load(tint.plane(channel)) : value;
    };
    const Lanes<1> alpha = tinted(3);
    for (std::size_t channel = 0; channel < 3; ++channel)
      run.store(planes + channel * block_size, shading.premultiplies ? tinted(channel) * alpha : tinted(channel));
    run.store(planes + 3 * block_size, alpha);
  }
}

/// Colors go through a plane for each channel. `share` is t for a gradient, and the eased t for two ends.
LISSOM_KERNEL void finish_colors(const Job& job, Block block, const float* share) {
  Scratch<4> colors, others;
  Scratch factor;
  float white = 1;
  if (job.gradients[0] != nullptr) {
    sample_planes(*job.gradients[0], share, colors, block.count);
    if (job.gradients[1] != nullptr) sample_planes(*job.gradients[1], share, others, block.count);
    share = job.gradients[1] != nullptr ? read(*job.factor, block, factor) : nullptr;
  } else {
    // Bytes blend as the whole numbers that they are, as in the scalar lerp.
    const auto is_bytes = [](const Operand* operand) { return operand->format == Format::rgba8; };
    if (is_bytes(job.from) && is_bytes(job.to) && is_bytes(job.out) && job.shading == nullptr) white = 255;
    load_colors(*job.from, block, white, colors);
    load_colors(*job.to, block, white, others);
  }
  if (share != nullptr)
    for (std::size_t channel = 0; channel < 4; ++channel)
      lerp_floats(colors.plane(channel), others.plane(channel), share, colors.plane(channel), block.count);
  if (job.shading != nullptr) shade(*job.shading, block, colors);
  store_colors(colors, *job.out, block, white);
}

/// `ends` lasts for the whole job, so an end that is one value for all is repeated into it only once.
LISSOM_KERNEL void finish_floats(const Job& job, Block block, const float* share, Scratch<8>& ends) {
  Scratch<4> blended;
  const std::size_t floats = floats_in(job.out->format);
  const auto read_end = [&](const Operand& end, float* scratch) {
    return end.is_single() && block.start > 0 ? scratch : read(end, block, scratch, floats);
  };
  const float *start = read_end(*job.from, ends.plane(0)), *end = read_end(*job.to, ends.plane(4));
  write(*job.out, block, blended, floats,
        [&](float* out) { blend_values(start, end, share, out, block.count, job.out->format, job.blending); });
}

LISSOM_INLINE bool has_constant_ends(const Job& job) {
  return job.out->format == Format::float1 && job.from->is_single() && job.to->is_single() &&
         job.blending == Blending::plain && !math::any_huge(job.from->value[0], job.to->value[0]);
}

LISSOM_INLINE bool has_color_planes(const Job& job) {
  return job.shading != nullptr || job.out->format == Format::rgba8 || job.from->format == Format::rgba8 ||
         job.to->format == Format::rgba8;
}

} // namespace

LISSOM_KERNEL void blend_values(const float* from, const float* to, const float* t, float* out, std::size_t count,
                                Format format, Blending blending) {
  if (format == Format::rotation) return slerp_all(from, to, t, out, count);
  if (format == Format::angle) return lerp_angles<true>(from, to, t, out, count);
  if (blending == Blending::radians) return lerp_angles<false>(from, to, t, out, count);
  const std::size_t floats = floats_in(format);
  Scratch<4> repeated;
  if (floats > 1) (floats == 2 ? spread<2> : floats == 3 ? spread<3> : spread<4>)(t, repeated, count);
  (blending == Blending::stepped ? lerp_steps : lerp_floats)(from, to, floats > 1 ? repeated.at : t, out,
                                                             count * floats);
}

LISSOM_KERNEL void run_job(const Job& job) {
  Scratch own, spare;
  Scratch<8> ends;
  const Operand& output = *job.out;
  for_each_block(output.count, [&](Block block) {
    const float* t = load_times(*job.times, block, own, spare);
    if (job.gradients[0] != nullptr) {
      if (output.format != Format::rgba8 || job.byte_table == nullptr || job.shading != nullptr)
        return finish_colors(job, block, t);
      return write(output, block, own, 1, [&](float* out) {
        sample_bytes(*job.byte_table, t, out, t == own && out == own ? block.padded() : block.count);
      });
    }
    if (job.from == nullptr) {
      return write(output, block, own, 1, [&](float* out) {
        if (job.curves != nullptr) return ease_block(job, block, t, out, t == own && out == own);
        sweep<light>(block.count, [&](auto run) { run.store(out, run.load(t)); });
      });
    }
    if (job.curves != nullptr) ease_block(job, block, t, own, t == own), t = own;
    if (output.format == Format::other)
      job.blend_others(job, block.start, block.count, t);
    else if (has_constant_ends(job))
      write(output, block, own, 1,
            [&](float* out) { lerp_constants(job.from->value[0], job.to->value[0], t, out, block.count); });
    else
      has_color_planes(job) ? finish_colors(job, block, t) : finish_floats(job, block, t, ends);
  });
}

constinit const Kernels kernels = {&ease_kernels, ease_nested,  ease_each,   run_job,     follow_job,
                                   spring_job,    advance_rows, orient_rows, deliver_rows};

} // namespace lissom::detail::LISSOM_LEVEL_NAME
