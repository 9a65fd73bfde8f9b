// How a value lies in memory, as far as the kernels need to know. They compute in floats, and convert the rest.
#pragma once

#include <lissom/core/detail/byte_words.hpp>
#include <lissom/value/color.hpp>
#include <lissom/value/half.hpp>

#include <cstring>
#include <limits>

namespace lissom::detail {

enum class NumberType : std::uint16_t {
  float32,
  float64,
  float16,
  channel8, // Of a color: 255 stands for 1.
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
};

/// It has no defaults, so that an Operand that is not in use costs no stores.
struct Format {
  NumberType type;
  std::uint16_t channels; // 1 for a number, 2 or 3 for a vector, 4 for a color; 0 for any other value.
  ChannelOrder order;

  [[nodiscard]] LISSOM_INLINE constexpr bool is_floats() const {
    return type == NumberType::float32 && order == rgba_order;
  }
  [[nodiscard]] LISSOM_INLINE constexpr bool is_whole() const { return type >= NumberType::int8; }
  [[nodiscard]] LISSOM_INLINE constexpr std::size_t channel_at(std::size_t place) const {
    return order >> (8 * place) & 3;
  }
  /// Byte k is the place of channel k.
  [[nodiscard]] LISSOM_INLINE constexpr ChannelOrder inverse_order() const {
    return 1U << (8 * channel_at(1)) | 2U << (8 * channel_at(2)) | 3U << (8 * channel_at(3));
  }
};

/// With the channels in their usual order.
LISSOM_INLINE constexpr Format format_with(NumberType type, std::uint16_t channels) {
  return {type, channels, rgba_order};
}

inline constexpr Format no_format = format_with(NumberType::float32, 0);

template <class T>
concept WholeNumber = std::is_integral_v<T> && sizeof(T) <= 4 && !std::is_same_v<T, bool> && !std::is_same_v<T, char>;

/// Half, _Float16, or an engine's class of that kind. Only its bits can tell for sure; see has_true_halves.
template <class T>
concept LikeHalf = sizeof(T) == 2 && !std::is_integral_v<T> && !std::is_enum_v<T> && std::is_standard_layout_v<T> &&
                   !HasInterpolator<T> && requires { static_cast<float>(static_cast<T>(1.F)); };

/// What as_colors makes of one word.
struct OrderedColor {
  std::uint32_t& word;
  ChannelOrder order;
};

template <class T> constexpr auto find_part() {
  if constexpr (std::is_array_v<T>)
    return std::type_identity<std::remove_extent_t<T>>{};
  else if constexpr (!std::is_class_v<T> || LikeHalf<T>)
    return std::type_identity<T>{};
  else if constexpr (float_count<T> > 0)
    return std::type_identity<float>{};
  else if constexpr (FixedArray<T>)
    return std::type_identity<typename T::value_type>{};
  else if constexpr (MadeOf<T, std::uint8_t>)
    return std::type_identity<std::uint8_t>{};
  else
    return find_named_part<T>();
}

/// The one type of number that a T is made of.
template <class T> using PartOf = typename decltype(find_part<T>())::type;

template <WholeNumber T> constexpr NumberType whole_type() {
  if (sizeof(T) == 1) return std::is_signed_v<T> ? NumberType::int8 : NumberType::uint8;
  if (sizeof(T) == 2) return std::is_signed_v<T> ? NumberType::int16 : NumberType::uint16;
  return std::is_signed_v<T> ? NumberType::int32 : NumberType::uint32;
}

template <class T, class Part> constexpr Format format_from_parts() {
  constexpr std::size_t parts = sizeof(T) / sizeof(Part); // NOLINT(bugprone-sizeof-expression): a number is one part
  constexpr bool is_vector = !std::is_same_v<T, Part> && parts >= 2 && parts <= 4;
  if constexpr (!std::is_same_v<T, Part> && !is_vector)
    return no_format; // NOLINT(bugprone-branch-clone): the branches below may assume that it is one or the other
  else if constexpr (std::is_same_v<Part, float> && (!std::is_class_v<T> || float_count<T> > 0))
    return {NumberType::float32, parts, find_channel_order<T>()};
  else if constexpr (LikeHalf<Part>)
    return {NumberType::float16, parts, find_channel_order<T>()};
  else if constexpr (std::is_same_v<Part, std::uint8_t> && parts == 4)
    return {NumberType::channel8, parts, find_channel_order<T>()};
  else if constexpr (std::is_same_v<T, double>)
    return format_with(NumberType::float64, 1);
  else if constexpr (WholeNumber<T>)
    return format_with(whole_type<T>(), 1);
  else
    return no_format;
}

template <class T> constexpr Format find_format() {
  if constexpr (std::is_same_v<T, Rgba8>)
    return format_with(NumberType::channel8, 4);
  else if constexpr (std::is_class_v<T> && float_count<T> == 1)
    return format_with(NumberType::float32, 1);
  else if constexpr (!std::is_object_v<PartOf<T>> || (std::is_class_v<T> && HasOwnRule<T> && float_count<T> == 0))
    return no_format;
  else
    return format_from_parts<T, PartOf<T>>();
}

template <class T> inline constexpr Format format_of = find_format<T>();
template <> inline constexpr Format format_of<OrderedColor> = format_of<Rgba8>;

/// False if a T holds other numbers of two bytes, such as bfloat16 or fixed point.
template <class T> LISSOM_INLINE bool has_true_halves() {
  if constexpr (format_of<T>.type == NumberType::float16) {
    const auto probe = static_cast<PartOf<T>>(-1.5F);
    std::uint16_t bits = 0;
    std::memcpy(&bits, static_cast<const void*>(&probe), sizeof bits);
    return bits == half_bits_of(-1.5F);
  } else {
    return true;
  }
}

/// The least and the most that both a float and a type of whole number can hold.
struct WholeRange {
  float least;
  float most;
};

template <WholeNumber Whole, Whole Most = (std::numeric_limits<Whole>::max)()>
inline constexpr WholeRange whole_range{(std::numeric_limits<Whole>::min)(), Most - (Most >> 24)};

/// The nearest whole number in a range. Halves go up, as in `lerp`, and NaN is 0.
template <class V> LISSOM_INLINE constexpr V round_to_fit(V x, WholeRange range) {
  const V limited = math::clamp(math::or_zero(x), V(range.least), V(range.most));
  const V below = math::floor(limited);
  return below + math::one_if<V>(limited - below >= V(0.5));
}

/// What each number of a T is read and written as.
template <class T> using StoredPart = std::conditional_t<format_of<T>.type == NumberType::float16, Half, PartOf<T>>;

/// A value's numbers, with red first. Bytes stay from 0 to 255.
template <class T> LISSOM_INLINE void load_channels(const T& value, float* channels) {
  constexpr Format format = format_of<T>;
  StoredPart<T> parts[format.channels];
  std::memcpy(static_cast<void*>(parts), static_cast<const void*>(&value), sizeof parts);
  for (std::size_t place = 0; place < format.channels; ++place)
    channels[format.channel_at(place)] = static_cast<float>(parts[place]);
}

LISSOM_INLINE Rgba8 color_in(std::uint32_t word, ChannelOrder order) {
  return std::bit_cast<Rgba8>(reorder_bytes(word, Format{NumberType::channel8, 4, order}.inverse_order()));
}
LISSOM_INLINE void load_channels(const OrderedColor& color, float* channels) {
  load_channels(color_in(color.word, color.order), channels);
}

/// The reverse, for any format but bytes of a color.
template <class T> LISSOM_INLINE void store_channels(const float* channels, T& value) {
  constexpr Format format = format_of<T>;
  if constexpr (format.is_whole()) {
    value = static_cast<T>(round_to_fit(*channels, whole_range<T>));
  } else if constexpr (LikeHalf<T> || std::is_same_v<T, float>) {
    value = static_cast<T>(*channels);
  } else {
    using Part = PartOf<T>;
    for (std::size_t place = 0; place < format.channels; ++place) {
      const auto part = static_cast<Part>(channels[format.channel_at(place)]);
      std::memcpy(reinterpret_cast<char*>(&value) + place * sizeof part, static_cast<const void*>(&part), sizeof part);
    }
  }
}

} // namespace lissom::detail
