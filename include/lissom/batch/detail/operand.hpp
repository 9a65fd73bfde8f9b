// The plain description of a batch's inputs and outputs that the kernels read.
#pragma once

#include <lissom/batch/strided.hpp>
#include <lissom/value/angle.hpp>
#include <lissom/value/color.hpp>

#include <cstddef>
#include <cstring>

namespace lissom::detail {

/// What the kernels make of a value. float1 to float4 are also their count of floats.
enum class Format : unsigned char {
  none,
  float1,
  float2,
  float3,
  float4,
  rgba8,
  angle,
  rotation, // Of floats.
  double1,
  other, // The caller's own code blends it.
};

template <class T> constexpr Format find_format() {
  constexpr ValueKind kind = value_kind<T>;
  if constexpr (std::is_same_v<T, Rgba8>)
    return Format::rgba8;
  else if constexpr (std::is_same_v<T, double>)
    return Format::double1;
  else if constexpr (std::is_same_v<std::remove_extent_t<T>, float> && std::extent_v<T> >= 2 && std::extent_v<T> <= 4)
    return static_cast<Format>(std::extent_v<T>);
  else if constexpr (kind == ValueKind::angle)
    return Format::angle;
  else if constexpr (kind == ValueKind::rotation && sizeof(T) == 4 * sizeof(float))
    return Format::rotation;
  else if constexpr (kind == ValueKind::none || std::is_array_v<T>)
    return Format::none;
  else if constexpr (float_count<T> > 0)
    return static_cast<Format>(float_count<T>);
  else
    return std::is_class_v<T> ? Format::other : Format::none;
}

template <class T> inline constexpr Format format_of = find_format<T>();

/// Whether a value is told by its format alone, so that any two types of that format can blend.
constexpr bool is_interchangeable(Format format) {
  return format != Format::rotation && format != Format::other && format != Format::double1;
}

/// Of a value once it is unpacked.
LISSOM_INLINE constexpr std::size_t floats_in(Format format) {
  if (format == Format::angle) return 1;
  return format == Format::rgba8 || format == Format::rotation ? 4 : static_cast<std::size_t>(format);
}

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
concept Output = Writable<R> && element_format<R> != Format::none && element_format<R> != Format::double1;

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

/// A rotation or a struct blends only with its own type, which its format does not tell.
template <class T, class Out> constexpr bool is_end_for() {
  if constexpr (is_interchangeable(element_format<Out>))
    return InputFor<T, element_format<Out>>;
  else if constexpr (View<const T> && !std::is_same_v<T, ElementOf<Out>>)
    return std::is_same_v<std::remove_const_t<ElementOf<const T>>, ElementOf<Out>>;
  else
    return std::is_same_v<T, ElementOf<Out>>;
}

template <class T, class Out> concept EndFor = is_end_for<T, Out>();

template <View R> LISSOM_INLINE Operand elements_of(R& range) {
  const auto view = view_of(range);
  Operand operand;
  operand.data = view.first();
  operand.stride = view.stride();
  operand.count = view.size();
  operand.format = element_format<R>;
  return operand;
}

/// One value for all elements. A number is repeated for each float of a vector.
template <Format Wanted, class T> LISSOM_INLINE Operand single_of(const T& value) {
  Operand operand;
  operand.stride = 0;
  operand.count = Operand::any_count;
  operand.format = Number<T> ? Wanted : format_of<T>;
  if constexpr (Number<T>) {
    for (std::size_t i = 0; i < floats_in(Wanted); ++i) operand.value[i] = static_cast<float>(value);
  } else if constexpr (std::is_same_v<T, Rgba8>) {
    operand.value[0] = value.r;
    operand.value[1] = value.g;
    operand.value[2] = value.b;
    operand.value[3] = value.a;
  } else {
    std::memcpy(operand.value, static_cast<const void*>(&value), sizeof value);
  }
  return operand;
}

/// A std::array of three floats is one value for an output of 3D vectors, and three for an output of floats.
template <Format Wanted = Format::float1, class T> LISSOM_INLINE Operand operand_of(const T& input) {
  if constexpr (SingleFor<T, Wanted>)
    return single_of<Wanted>(input);
  else
    return elements_of(input);
}

/// A single value that has no kernel stays where it is.
template <class Out, class T> LISSOM_INLINE Operand end_operand(const T& end) {
  if constexpr (element_format<Out> != Format::other)
    return operand_of<element_format<Out>>(end);
  else if constexpr (std::is_same_v<T, ElementOf<Out>>)
    return {{&end}, 0, Operand::any_count, Format::other};
  else
    return elements_of(end);
}

} // namespace lissom::detail
