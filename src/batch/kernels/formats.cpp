// The load and store stages: between the caller's layout and format, and packed floats. They touch no byte outside an
// element. The loops that convert are left to the compiler to vectorize.
#include "batch/kernels/stages.hpp"

#include <cstring>

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

template <class Stored> LISSOM_KERNEL void widen(const char* __restrict from, float* __restrict to, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    std::conditional_t<std::is_same_v<Stored, Half>, std::uint16_t, Stored> stored = 0;
    std::memcpy(&stored, from + i * sizeof stored, sizeof stored);
    to[i] =
        std::is_same_v<Stored, Half> ? value_of_half(static_cast<std::uint16_t>(stored)) : static_cast<float>(stored);
  }
}

template <class Stored>
LISSOM_KERNEL void narrow(const float* __restrict from, char* __restrict to, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto stored = static_cast<Stored>(from[i]);
    std::memcpy(to + i * sizeof stored, &stored, sizeof stored);
  }
}

LISSOM_KERNEL void round_all(float* numbers, std::size_t count, WholeRange range) {
  for_each_vector<1>(count, [=](auto vector) { vector.store(numbers, round_to_fit(vector.load(numbers), range)); });
}

/// Between packed numbers of some type and floats.
struct Conversion {
  std::size_t bytes;
  void (*widen)(const char* from, float* to, std::size_t count);
  void (*narrow)(const float* from, char* to, std::size_t count);
  WholeRange range;
};

template <class Whole>
constexpr Conversion whole_conversion{sizeof(Whole), widen<Whole>, narrow<Whole>, whole_range<Whole>};

/// For halves and whole numbers.
LISSOM_INLINE const Conversion& conversion_of(NumberType type) {
  static constexpr Conversion half{sizeof(Half), widen<Half>, narrow<Half>, {}};
  switch (type) {
  case NumberType::int8: return whole_conversion<std::int8_t>;
  case NumberType::uint8: return whole_conversion<std::uint8_t>;
  case NumberType::int16: return whole_conversion<std::int16_t>;
  case NumberType::uint16: return whole_conversion<std::uint16_t>;
  case NumberType::int32: return whole_conversion<std::int32_t>;
  case NumberType::uint32: return whole_conversion<std::uint32_t>;
  default: return half;
  }
}

/// Moves each of four channels from the place that `order` names for it.
LISSOM_KERNEL void reorder_floats(float* colors, std::size_t count, ChannelOrder order) {
  const Format format{NumberType::float32, 4, order};
  for (float* color = colors; color != colors + 4 * count; color += 4) {
    const float before[] = {color[0], color[1], color[2], color[3]};
    for (std::size_t place = 0; place < 4; ++place) color[place] = before[format.channel_at(place)];
  }
}

/// Strided numbers are packed before or after their conversion, in parts that take this many bytes.
constexpr std::size_t packed_bytes = 256;

/// Calls `convert(first, count)` for each part of a block of strided elements, or once for packed ones.
template <class Convert>
LISSOM_INLINE void for_each_part(std::size_t count, bool is_packed, std::size_t bytes, const Convert& convert) {
  const std::size_t step = is_packed ? count : packed_bytes / bytes;
  for (std::size_t first = 0; first < count; first += step) convert(first, math::lesser(count - first, step));
}

LISSOM_KERNEL void gather_converted(const Operand& operand, Block block, float* scratch) {
  const Conversion& conversion = conversion_of(operand.format.type);
  const std::size_t channels = operand.format.channels;
  const std::size_t bytes = channels * conversion.bytes;
  const bool is_packed = operand.stride == bytes;
  for_each_part(block.count, is_packed, bytes, [&](std::size_t first, std::size_t count) {
    alignas(64) char packed[packed_bytes];
    const char* from = address_of(operand, block.start + first);
    if (!is_packed) copy_strided(from, operand.stride, packed, bytes, bytes, count);
    conversion.widen(is_packed ? from : packed, scratch + first * channels, count * channels);
  });
}

LISSOM_KERNEL void scatter_converted(float* scratch, const Operand& operand, Block block) {
  const Conversion& conversion = conversion_of(operand.format.type);
  const std::size_t channels = operand.format.channels;
  const std::size_t bytes = channels * conversion.bytes;
  const bool is_packed = operand.stride == bytes;
  if (operand.format.is_whole()) round_all(scratch, block.count, conversion.range);
  for_each_part(block.count, is_packed, bytes, [&](std::size_t first, std::size_t count) {
    alignas(64) char packed[packed_bytes];
    char* to = bytes_to_write(operand, block.start + first);
    conversion.narrow(scratch + first * channels, is_packed ? to : packed, count * channels);
    if (!is_packed) copy_strided(packed, bytes, to, operand.stride, bytes, count);
  });
}

LISSOM_KERNEL void gather_doubles(const Operand& operand, Block block, float* scratch) {
  const char* first = address_of(operand, block.start);
  const auto at = [first](std::size_t offset) {
    double value = 0;
    std::memcpy(&value, first + offset, sizeof value);
    return value;
  };
  const auto convert = [&](std::size_t stride) {
    // Guarding each number against overflow takes far longer than looking through them first.
    constexpr std::uint64_t sign = math::Layout<double>::sign;
    constexpr std::uint64_t way_to_sign = sign - 1 - std::bit_cast<std::uint64_t>(math::largest_float);
    std::uint64_t carries = 0;
    LISSOM_UNROLL_BY_4
    for (std::size_t i = 0; i < block.count; ++i) carries |= (math::bits_of(at(i * stride)) & ~sign) + way_to_sign;
    if ((carries & sign) != 0) return false;
    LISSOM_UNROLL_BY_4
    for (std::size_t i = 0; i < block.count; ++i) scratch[i] = static_cast<float>(at(i * stride));
    return true;
  };
  // The compiler vectorizes the loops whose stride it knows.
  if (operand.stride == sizeof(double) ? convert(sizeof(double)) : convert(operand.stride)) return;
  for (std::size_t i = 0; i < block.count; ++i) scratch[i] = math::to_float(at(i * operand.stride));
}

LISSOM_INLINE void repeat(const float* value, std::size_t channels, Block block, float* scratch) {
  if (channels > 1)
    return copy_strided(value, 0, scratch, channels * sizeof(float), channels * sizeof(float), block.count);
  const Lanes<1> each = *value;
  for (std::size_t i = 0; i < block.count; i += reg::width) each.store(scratch + i);
}

} // namespace

LISSOM_KERNEL void gather(const Operand& operand, Block block, std::size_t channels, float* scratch) {
  if (operand.is_single()) return repeat(operand.value, channels, block, scratch);
  const Format format = operand.format;
  const std::size_t stride = operand.stride;
  const char* first = address_of(operand, block.start);
  if (format.type == NumberType::float32 && format.channels == 1)
    return gather_words(first, stride, block.count, scratch);
  pad_with_zeros(scratch, block.count * format.channels);
  if (format.type == NumberType::float64) return gather_doubles(operand, block, scratch);
  const std::size_t bytes = format.channels * sizeof(float);
  if (format.type == NumberType::float32)
    copy_strided(first, stride, scratch, bytes, bytes, block.count);
  else
    gather_converted(operand, block, scratch);
  if (format.order != rgba_order) reorder_floats(scratch, block.count, format.inverse_order());
}

LISSOM_KERNEL void scatter(float* scratch, const Operand& operand, Block block) {
  if (operand.format.order != rgba_order) reorder_floats(scratch, block.count, operand.format.order);
  if (operand.format.type != NumberType::float32) return scatter_converted(scratch, operand, block);
  const std::size_t bytes = operand.format.channels * sizeof(float);
  copy_strided(scratch, bytes, floats_to_write(operand, block.start), operand.stride, bytes, block.count);
}

/// For an operand of one number to an element, and a block of wide_block_size at most.
LISSOM_KERNEL void load_doubles(const Operand& operand, Block block, double* values) {
  if (operand.format.type == NumberType::float64) {
    const void* first =
        operand.is_single() ? static_cast<const void*>(operand.value + 2) : address_of(operand, block.start);
    return copy_strided(first, operand.stride, values, sizeof(double), sizeof(double), block.count);
  }
  alignas(64) float scratch[wide_block_size];
  const float* floats = read(operand, block, scratch);
  for (std::size_t i = 0; i < block.count; ++i) values[i] = floats[i];
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
