// A batch job, one block at a time: find t, run the curve or the gradient, blend the ends, store.
#include <lissom/value/angle.hpp>

#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Kind = Times::Kind;

template <Kind Source, class V> LISSOM_INLINE V time_of_life(V clock, V life) {
  if constexpr (Source == Kind::age) {
    const V age = math::greater(clock, V(0));
    return math::select(age < life, age / life, V(1));
  } else if constexpr (Source == Kind::remaining) {
    const V left = math::lesser(clock, life);
    return math::select(V(0) < left, math::keep_if(left < life, V(1) - left / life), V(1));
  } else {
    const auto alive = life >= V(0) && life <= V(math::largest_float);
    const V share = Source == Kind::age_by_reciprocal ? clock * life : V(1) - clock * life;
    const V t = math::clamp(share, V(0), V(1));
    return math::select(alive, Source == Kind::age_by_reciprocal ? t : math::keep_if(life > V(0), t), V(1));
  }
}

template <Kind Source>
LISSOM_KERNEL void times_of_life(const float* clock, const float* life, float* t, std::size_t count) {
  sweep<light>(count, [&](auto run) { time_of_life<Source>(run.load(clock), run.load(life)).store(t + run.index); });
}

/// A clock in doubles may have no digits left in float for the gap between two of its times.
LISSOM_KERNEL void times_in_wide_range(const Times& times, Block block, float* t) {
  const auto load = [block](const Operand& operand, double* values) {
    for (std::size_t i = 0; i < block.count; ++i) {
      const void* element =
          operand.is_single() ? static_cast<const void*>(operand.value) : address_of(operand, block.start + i);
      float narrow = 0;
      operand.format == Format::double1 ? std::memcpy(values + i, element, sizeof(double))
                                        : std::memcpy(&narrow, element, sizeof narrow);
      if (operand.format != Format::double1) values[i] = narrow;
    }
  };
  double value[block_size], low[block_size], high[block_size];
  load(times.first, value), load(times.second, low), load(times.third, high);
  Lanes<1>(0).store(t + block.padded() - reg::width);
  for (std::size_t i = 0; i < block.count; ++i) {
    const auto share = static_cast<float>(share_between(low[i], high[i], value[i]));
    t[i] = times.kind == Kind::clamped_share ? math::clamp(share, 0.F, 1.F) : share;
  }
}

LISSOM_KERNEL void times_in_range(const Times& times, Block block, float* t) {
  if (times.first.format == Format::double1 || times.second.format == Format::double1 ||
      times.third.format == Format::double1)
    return times_in_wide_range(times, block, t);
  Scratch<2> ends;
  const float *value = read(times.first, block, t), *low = read(times.second, block, ends.plane(0));
  const float* high = read(times.third, block, ends.plane(1));
  sweep<light>(block.count, [&, clamps = times.kind == Kind::clamped_share]<class Run>(Run run) {
    using V = typename Run::V;
    const V share = share_between(run.load(low), run.load(high), run.load(value));
    (clamps ? math::clamp(share, V(0), V(1)) : share).store(t + run.index);
  });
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

LISSOM_KERNEL void lerp_constants(float from, float to, const float* t, float* out, std::size_t count) {
  sweep<heavy>(count, [&]<class Run>(Run run) {
    using V = typename Run::V;
    run.store(out, math::lerp(V(from), V(to), run.load(t)));
  });
}

LISSOM_KERNEL void lerp_angles(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  sweep<light>(count, [&](auto run) {
    const auto start = run.load(from);
    run.store(out, math::lerp(start, nearest_turn(start, run.load(to)), run.load(t)));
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

/// Runs the job's curve, or its two. A kernel that goes from scratch to scratch takes the padding along.
LISSOM_INLINE void ease_block(const Job& job, Block block, const float* t, float* out, bool in_scratch) {
  if (job.factor == nullptr) {
    const bool pads = in_scratch && job.curves->family != loop_family;
    return kernels.ease_with(*job.curves, t, out, pads ? block.padded() : block.count);
  }
  Scratch<3> parts;
  kernels.ease_with(job.curves[0], t, parts.plane(0), block.count);
  kernels.ease_with(job.curves[1], t, parts.plane(1), block.count);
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
  const auto floats = static_cast<std::size_t>(job.out->format);
  const auto read_end = [&](const Operand& end, float* scratch) {
    return end.is_single() && block.start > 0 ? scratch : read(end, block, scratch, floats);
  };
  const float *start = read_end(*job.from, ends.plane(0)), *end = read_end(*job.to, ends.plane(4));
  write(*job.out, block, blended, floats, [&](float* out) {
    job.turns ? lerp_angles(start, end, share, out, block.count)
              : lerp_vectors(start, end, share, out, block.count, floats);
  });
}

LISSOM_INLINE bool has_color_planes(const Job& job) {
  return job.shading != nullptr || job.out->format == Format::rgba8 || job.from->format == Format::rgba8 ||
         job.to->format == Format::rgba8;
}

} // namespace

LISSOM_KERNEL void lerp_floats(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  sweep<light>(count, [&](auto run) { run.store(out, math::lerp(run.load(from), run.load(to), run.load(t))); });
}

LISSOM_KERNEL void lerp_vectors(const float* from, const float* to, const float* t, float* out, std::size_t count,
                                std::size_t floats) {
  Scratch<4> repeated;
  if (floats > 1) (floats == 2 ? spread<2> : floats == 3 ? spread<3> : spread<4>)(t, repeated, count);
  lerp_floats(from, to, floats > 1 ? repeated.at : t, out, count * floats);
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
    if (output.format == Format::float1 && job.from->is_single() && job.to->is_single() && !job.turns)
      write(output, block, own, 1,
            [&](float* out) { lerp_constants(job.from->value[0], job.to->value[0], t, out, block.count); });
    else
      has_color_planes(job) ? finish_colors(job, block, t) : finish_floats(job, block, t, ends);
  });
}

constinit const Kernels kernels = {&ease_kernels, ease_nested,  ease_each,   run_job,     follow_job,
                                   spring_job,    advance_rows, orient_rows, deliver_rows};

} // namespace lissom::detail::LISSOM_LEVEL_NAME
