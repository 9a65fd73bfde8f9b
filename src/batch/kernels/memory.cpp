// The load and store stages: between the caller's layout and packed scratch. They touch no byte outside an element.
#include "batch/kernels/stages.hpp"

#include <cstring>

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// Calls the visitor with a count of floats from 1 to 4, as a constant.
template <class Visitor> LISSOM_INLINE void visit_floats(std::size_t floats, const Visitor& visitor) {
  switch (floats) {
  case 1: return visitor(std::integral_constant<std::size_t, 1>{});
  case 2: return visitor(std::integral_constant<std::size_t, 2>{});
  case 3: return visitor(std::integral_constant<std::size_t, 3>{});
  default: return visitor(std::integral_constant<std::size_t, 4>{});
  }
}

template <std::size_t Floats>
LISSOM_INLINE void copy_elements(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
                                 std::size_t count) {
  const auto* source = static_cast<const char*>(from);
  auto* target = static_cast<char*>(to);
  const auto copy = [&](std::size_t k) {
    std::memcpy(target + k * to_stride, source + k * from_stride, Floats * sizeof(float));
  };
  for (; count > 4; count -= 4, source += 4 * from_stride, target += 4 * to_stride) copy(0), copy(1), copy(2), copy(3);
  for (std::size_t k = 0; k < count; ++k) copy(k);
}

LISSOM_INLINE void gather_doubles(const char* first, std::size_t stride, std::size_t count, float* scratch) {
  const auto convert = [&](std::size_t step) {
    for (std::size_t i = 0; i < count; ++i) {
      double value = 0;
      std::memcpy(&value, first + i * step, sizeof value);
      scratch[i] = math::to_float(value);
    }
  };
  // The compiler vectorizes the loop whose stride it knows.
  stride == sizeof(double) ? convert(sizeof(double)) : convert(stride);
}

} // namespace

LISSOM_KERNEL void gather(const Operand& operand, Block block, std::size_t floats, float* scratch) {
  const std::size_t stride = operand.stride;
  if (operand.is_single() && floats == 1) {
    double wide = 0;
    if (operand.format == Format::double1) std::memcpy(&wide, operand.value, sizeof wide);
    const Lanes<1> value = operand.format == Format::double1 ? math::to_float(wide) : operand.value[0];
    for (std::size_t i = 0; i < block.count; i += reg::width) value.store(scratch + i);
    return;
  }
  const char* first =
      operand.is_single() ? reinterpret_cast<const char*>(operand.value) : address_of(operand, block.start);
  if (operand.format == Format::double1) {
    Lanes<1>(0).store(scratch + block.padded() - reg::width);
    return gather_doubles(first, stride, block.count, scratch);
  }
  if (floats > 1)
    return visit_floats(floats,
                        [&](auto n) { copy_elements<n()>(first, stride, scratch, n() * sizeof(float), block.count); });
  // Whole registers, so that the next stage's loads need not wait for many small stores.
  sweep<1>(block.count, [&](auto run) {
    reg::store(scratch + run.index,
               reg::collect([&](std::size_t lane) -> const void* { return first + run.element(lane) * stride; }));
  });
}

LISSOM_KERNEL void scatter(const float* scratch, const Operand& operand, Block block, std::size_t floats) {
  visit_floats(floats, [&](auto n) {
    copy_elements<n()>(scratch, n() * sizeof(float), floats_to_write(operand, block.start), operand.stride,
                       block.count);
  });
}

/// For an operand of floats or of doubles.
LISSOM_KERNEL void load_doubles(const Operand& operand, Block block, double* values) {
  for (std::size_t i = 0; i < block.count; ++i) {
    const void* element =
        operand.is_single() ? static_cast<const void*>(operand.value) : address_of(operand, block.start + i);
    if (operand.format == Format::double1) {
      std::memcpy(values + i, element, sizeof(double));
    } else {
      float narrow = 0;
      std::memcpy(&narrow, element, sizeof narrow);
      values[i] = narrow;
    }
  }
}

/// To four planes, scaled so that a full channel is `white`.
LISSOM_KERNEL void load_colors(const Operand& operand, Block block, float white, float* planes) {
  using V = Lanes<1>;
  const auto put = [&, divisor = operand.format == Format::rgba8 ? 255 / white : 1](std::size_t channel,
                                                                                    std::size_t index, V x) {
    (divisor == 1 ? x : x / V(divisor)).store(planes + channel * block_size + index);
  };
  if (operand.is_single()) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
      put(channel, 0, V(operand.value[channel]));
      const V value = V::load(planes + channel * block_size);
      for (std::size_t i = reg::width; i < block.count; i += reg::width) value.store(planes + channel * block_size + i);
    }
  } else if (operand.format == Format::rgba8) {
    const float* packed = read(operand, block, planes);
    sweep<1>(block.count, [&](auto run) {
      const reg::Ints bytes = reg::as_ints(run.load(packed).at[0]);
      for (std::size_t channel = 0; channel < 4; ++channel)
        put(channel, run.index, V::make([&](std::size_t) {
              return reg::to_floats((bytes >> static_cast<int>(8 * channel)) & reg::Ints(255));
            }));
    });
  } else {
    const char* first = address_of(operand, block.start);
    sweep<1>(block.count, [&, stride = operand.stride](auto run) {
      const reg::Quads quads = reg::load_quads(
          [&](std::size_t lane) { return reinterpret_cast<const float*>(first + run.element(lane) * stride); });
      for (std::size_t channel = 0; channel < 4; ++channel)
        reg::store(planes + channel * block_size + run.index, quads.at[channel]);
    });
  }
}

/// `white` is 255 only for an output of bytes.
LISSOM_KERNEL void store_colors(const float* planes, const Operand& operand, Block block, float white) {
  Scratch<4> packed;
  if (operand.format == Format::rgba8) {
    const ByteRounding rounding = white == 1 ? from_unit_scale : from_byte_scale;
    return write(operand, block, packed, 1, [&](float* out) {
      sweep<light>(block.count, [&]<class Run>(Run run) {
        const auto channel = [&](std::size_t k) {
          using V = typename Run::V;
          return rounding.raise(math::clamp(V::load(planes + k * block_size + run.index), V(0), V(256)));
        };
        run.store(out, pack_colors(channel(0), channel(1), channel(2), channel(3)));
      });
    });
  }
  const bool direct = is_packed(operand, 4) && block.count == block.padded();
  float* out = direct ? floats_to_write(operand, block.start) : packed.at;
  for (std::size_t i = 0; i < block.count; i += reg::width) {
    const auto channel = [&](std::size_t k) { return reg::load(planes + k * block_size + i); };
    reg::store_quads(out + 4 * i, {{channel(0), channel(1), channel(2), channel(3)}});
  }
  if (!direct) scatter(packed, operand, block, 4);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
