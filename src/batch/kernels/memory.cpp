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
  for (; count > 4; count -= 4) {
    copy(0);
    copy(1);
    copy(2);
    copy(3);
    source += 4 * from_stride;
    target += 4 * to_stride;
  }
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
  if (stride == sizeof(double))
    convert(sizeof(double));
  else
    convert(stride);
}

LISSOM_INLINE float single_float(const Operand& operand) {
  if (operand.format != Format::double1) return operand.value[0];
  double wide = 0;
  std::memcpy(&wide, operand.value, sizeof wide);
  return math::to_float(wide);
}

LISSOM_INLINE void fill(Lanes<1> value, Block block, float* scratch) {
  for (std::size_t i = 0; i < block.count; i += reg::width) value.store(scratch + i);
}

} // namespace

LISSOM_KERNEL void gather(const Operand& operand, Block block, std::size_t floats, float* scratch) {
  const std::size_t stride = operand.stride;
  if (operand.is_single() && floats == 1) return fill(single_float(operand), block, scratch);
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
  for_each_vector<1>(block.count, [&](auto vector) {
    reg::store(scratch + vector.index,
               reg::collect([&](std::size_t lane) -> const void* { return first + vector.element(lane) * stride; }));
  });
}

LISSOM_KERNEL void scatter(const float* scratch, const Operand& operand, Block block, std::size_t floats) {
  visit_floats(floats, [&](auto n) {
    copy_elements<n()>(scratch, n() * sizeof(float), floats_to_write(operand, block.start), operand.stride,
                       block.count);
  });
}

LISSOM_KERNEL void store_colors(const float* planes, const Operand& operand, Block block, float white, float* packed) {
  if (operand.format == Format::rgba8) {
    const ByteRounding rounding = white == 1 ? from_unit_scale : from_byte_scale;
    return write(operand, block, packed, 1, [&](float* out) {
      for_each_vector<short_unroll>(block.count, [&]<class Vector>(Vector vector) {
        const auto channel = [&](std::size_t k) {
          using V = typename Vector::V;
          return rounding.before_truncation(math::clamp(V::load(planes + k * block_size + vector.index), V(0), V(256)));
        };
        vector.store(out, pack_colors(channel(0), channel(1), channel(2), channel(3)));
      });
    });
  }
  for_each_block<block_size / 4>(block.count, [&](Block part) {
    const Block place{block.start + part.start, part.count};
    const bool direct = is_packed(operand, 4) && part.count == part.padded();
    float* out = direct ? floats_to_write(operand, place.start) : packed;
    for (std::size_t i = 0; i < part.count; i += reg::width) {
      const auto channel = [&](std::size_t k) { return reg::load(planes + k * block_size + part.start + i); };
      reg::store_quads(out + 4 * i, {{channel(0), channel(1), channel(2), channel(3)}});
    }
    if (!direct) scatter(packed, operand, place, 4);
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

} // namespace lissom::detail::LISSOM_LEVEL_NAME
