// The load and store stages: between the caller's layout and format, and packed floats. They touch no byte outside an
// element. The loops that convert are left to the compiler to vectorize.
#include "batch/kernels/stages.hpp"

#include <cstring>

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// Calls the visitor with a value of the type that stores a number of one, two or four bytes, other than a float.
template <class Visitor> LISSOM_INLINE void visit_stored(NumberType type, const Visitor& visitor) {
  switch (type) {
  case NumberType::float16: return visitor(Half{});
  case NumberType::int8: return visitor(std::int8_t{});
  case NumberType::int16: return visitor(std::int16_t{});
  case NumberType::uint16: return visitor(std::uint16_t{});
  case NumberType::int32: return visitor(std::int32_t{});
  case NumberType::uint32: return visitor(std::uint32_t{});
  default: return visitor(std::uint8_t{});
  }
}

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

/// Moves each of four channels from the place that `order` names for it.
LISSOM_KERNEL void reorder_floats(float* colors, std::size_t count, ChannelOrder order) {
  const Format format{NumberType::float32, 4, order};
  for (float* color = colors; color != colors + 4 * count; color += 4) {
    const float before[] = {color[0], color[1], color[2], color[3]};
    for (std::size_t place = 0; place < 4; ++place) color[place] = before[format.channel_at(place)];
  }
}

LISSOM_KERNEL void gather_converted(const Operand& operand, Block block, float* scratch) {
  const Format format = operand.format;
  Scratch packed;
  visit_stored(format.type, [&]<class Stored>(Stored /*example*/) {
    const std::size_t bytes = format.channels * sizeof(Stored);
    const char* from = address_of(operand, block.start);
    if (operand.stride != bytes) {
      copy_strided(from, operand.stride, packed.at, bytes, bytes, block.count);
      from = reinterpret_cast<const char*>(packed.at);
    }
    widen<Stored>(from, scratch, block.count * format.channels);
  });
}

LISSOM_KERNEL void scatter_converted(float* scratch, const Operand& operand, Block block) {
  Scratch packed;
  visit_stored(operand.format.type, [&]<class Stored>(Stored /*example*/) {
    const std::size_t bytes = operand.format.channels * sizeof(Stored);
    float* out = floats_to_write(operand, block.start);
    const bool direct = operand.stride == bytes;
    if constexpr (WholeNumber<Stored>) round_all(scratch, block.count, whole_range<Stored>);
    narrow<Stored>(scratch, reinterpret_cast<char*>(direct ? out : packed.at), block.count * operand.format.channels);
    if (!direct) copy_strided(packed.at, bytes, out, operand.stride, bytes, block.count);
  });
}

LISSOM_KERNEL void gather_doubles(const Operand& operand, Block block, float* scratch) {
  const char* first = address_of(operand, block.start);
  const auto convert = [&](std::size_t stride) {
    const auto at = [&](std::size_t i) {
      double value = 0;
      std::memcpy(&value, first + i * stride, sizeof value);
      return value;
    };
    // Guarding each number against overflow takes far longer than looking through them first.
    constexpr std::uint64_t sign = math::Layout<double>::sign;
    constexpr std::uint64_t way_to_sign = sign - 1 - std::bit_cast<std::uint64_t>(math::largest_float);
    std::uint64_t carries = 0;
    for (std::size_t i = 0; i < block.count; ++i) carries |= (math::bits_of(at(i)) & ~sign) + way_to_sign;
    if ((carries & sign) != 0) return false;
    for (std::size_t i = 0; i < block.count; ++i) scratch[i] = static_cast<float>(at(i));
    return true;
  };
  // The compiler vectorizes the loops whose stride it knows.
  if (operand.stride == sizeof(double) ? convert(sizeof(double)) : convert(operand.stride)) return;
  for (std::size_t i = 0; i < block.count; ++i) {
    double value = 0;
    std::memcpy(&value, first + i * operand.stride, sizeof value);
    scratch[i] = math::to_float(value);
  }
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
  Lanes<1>(0).store(scratch + Block{0, block.count * format.channels}.padded() - reg::width);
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
