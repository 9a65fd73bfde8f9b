// The plain description of a batch's inputs and outputs that the kernels read.
#pragma once

#include <lissom/batch/strided.hpp>
#include <lissom/value/color.hpp>
#include <lissom/value/traits.hpp>

#include <cstddef>
#include <cstring>

namespace lissom::detail {

/// The first four are also their count of floats.
enum class Format : unsigned char { none, float1, float2, float3, float4, rgba8, double1 };

template <class T> inline constexpr Format format_of = static_cast<Format>(float_count<T>);
template <> inline constexpr Format format_of<Rgba8> = Format::rgba8;
template <> inline constexpr Format format_of<double> = Format::double1;
template <std::size_t N>
  requires(N >= 2 && N <= 4)
inline constexpr Format format_of<float[N]> = static_cast<Format>(N);

/// Elements in memory, or one value for all.
struct Operand {
  static constexpr std::size_t any_count = ~std::size_t{0};

  union {
    const void* data;
    float value[4]; // An Rgba8 is held as four floats from 0 to 255.
  };
  std::size_t stride;
  std::size_t count;
  Format format;

  [[nodiscard]] LISSOM_INLINE bool is_single() const { return count == any_count; }
  [[nodiscard]] LISSOM_INLINE bool fits(std::size_t length) const { return count == length || is_single(); }
};

template <class R> inline constexpr Format element_format = format_of<std::remove_const_t<ElementOf<R>>>;

template <class R, Format... Allowed> concept ViewOf = View<R> && ((element_format<R> == Allowed) || ...);

template <class R> concept Writable = View<R> && !std::is_const_v<ElementOf<R>>;

template <class R> concept FloatInput = Number<R> || ViewOf<const R, Format::float1>;

template <class R> concept TimeValue = FloatInput<R> || ViewOf<const R, Format::double1>;

template <class R> concept FloatOutput = Writable<R> && ViewOf<R, Format::float1>;

template <class R> concept ColorOutput = Writable<R> && ViewOf<R, Format::float4, Format::rgba8>;

template <class R>
concept Output = FloatOutput<R> || ColorOutput<R> || (Writable<R> && ViewOf<R, Format::float2, Format::float3>);

/// Whether a value of one format can blend into an output of the other.
constexpr bool blends_into(Format value, Format output) {
  const auto is_color = [](Format format) { return format == Format::float4 || format == Format::rgba8; };
  return value == output || (is_color(value) && is_color(output));
}

/// A number stands for every float of a vector, but not of a color, whose alpha would come as a surprise.
template <class T, Format Wanted>
concept SingleFor =
    (Number<T> && Wanted >= Format::float1 && Wanted <= Format::float3) || blends_into(format_of<T>, Wanted);

template <class T, Format Wanted>
concept InputFor = SingleFor<T, Wanted> || (View<const T> && blends_into(element_format<const T>, Wanted));

template <View R> LISSOM_INLINE Operand many(R& range) {
  Operand operand;
  if constexpr (Contiguous<R>)
    operand.data = data_of(range), operand.stride = sizeof(ElementOf<R>), operand.count = size_of(range);
  else
    operand.data = range.first(), operand.stride = range.stride(), operand.count = range.size();
  operand.format = element_format<R>;
  return operand;
}

/// A std::array of three floats is one value for an output of 3D vectors, and three for an output of floats.
template <Format Wanted = Format::float1, class T> LISSOM_INLINE Operand operand_of(const T& input) {
  if constexpr (!SingleFor<T, Wanted>) {
    return many(input);
  } else {
    Operand operand;
    operand.stride = 0, operand.count = Operand::any_count;
    constexpr Format spread = Wanted == Format::float2 || Wanted == Format::float3 ? Wanted : Format::float1;
    operand.format = Number<T> ? spread : format_of<T>;
    if constexpr (Number<T>)
      for (int i = 0; i < static_cast<int>(spread); ++i) operand.value[i] = static_cast<float>(input);
    else if constexpr (std::is_same_v<T, Rgba8>)
      operand.value[0] = input.r, operand.value[1] = input.g, operand.value[2] = input.b, operand.value[3] = input.a;
    else
      std::memcpy(operand.value, &input, sizeof input);
    return operand;
  }
}

} // namespace lissom::detail
