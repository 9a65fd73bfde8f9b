// The plain description of a batch's inputs and outputs that the kernels read.
#pragma once

#include <lissom/batch/detail/format.hpp>
#include <lissom/batch/strided.hpp>
#include <lissom/core/detail/misuse.hpp>
#include <lissom/value/angle.hpp>

namespace lissom::detail {

/// Elements in memory, or one value for all.
struct Operand {
  static constexpr std::size_t any_count = ~std::size_t{0};

  union {
    const void* data;
    float value[4]; // As load_channels gives it. A double is its nearest float, and then itself at value + 2.
  };
  std::size_t stride;
  std::size_t count;
  Format format;

  [[nodiscard]] LISSOM_INLINE bool is_bytes() const { return format.type == NumberType::channel8; }
  [[nodiscard]] LISSOM_INLINE bool is_single() const { return count == any_count; }
  [[nodiscard]] LISSOM_INLINE bool fits(std::size_t length) const { return count == length || is_single(); }

  /// Whether its floats can be read without a conversion.
  [[nodiscard]] LISSOM_INLINE bool is_floats() const { return is_single() || format.is_floats(); }
  /// Whether it is an array of nothing but floats.
  [[nodiscard]] LISSOM_INLINE bool is_packed() const {
    return format.is_floats() && stride == format.channels * sizeof(float);
  }
};

/// What holds for all of some operands. It is kept up as they are added, where the compiler mostly knows the answers.
struct Summary {
  bool lengths_agree;
  bool are_floats;

  LISSOM_INLINE static Summary of(const Operand& operand) { return {true, operand.is_floats()}; }

  LISSOM_INLINE void add(const Operand& operand, std::size_t count) {
    lengths_agree = lengths_agree && operand.fits(count);
    are_floats = are_floats && operand.is_floats();
  }
};

inline constexpr const char* unequal_lengths = "a batch's ranges have different lengths";

template <class R> using ValueIn = std::remove_const_t<ElementOf<R>>;
template <class R> inline constexpr Format element_format = format_of<ValueIn<R>>;

/// Batches compute in float, so only times may be doubles.
template <class T> concept HasKernels = format_of<T>.channels > 0 && format_of<T>.type != NumberType::float64;

template <class R, int Channels>
concept ViewOf = View<R> && HasKernels<ValueIn<R>> && element_format<R>.channels == Channels;

template <class R> concept Writable = View<R> && !std::is_const_v<ElementOf<R>>;

template <class R>
concept FloatInput = Number<R> || LikeHalf<R> || (ViewOf<const R, 1> && !element_format<const R>.is_whole());

template <class R> concept TimeValue = FloatInput<R> || (View<const R> && std::is_same_v<ValueIn<const R>, double>);

template <class R> concept NumberOutput = Writable<R> && ViewOf<R, 1>;

template <class R> concept FloatOutput = NumberOutput<R> && element_format<R>.is_floats();

/// Floats that need no conversion.
template <class R> concept PlainFloats = Number<R> || (ViewOf<const R, 1> && element_format<const R>.is_floats());

template <class R> concept ColorOutput = Writable<R> && ViewOf<R, 4>;

template <class R>
concept Output = Writable<R> && (HasKernels<ValueIn<R>> || (std::is_class_v<ValueIn<R>> && Lerpable<ValueIn<R>>));

/// A number stands for every float of a vector, but not of a color, whose alpha would come as a surprise.
template <class T, int Channels>
concept SingleFor = (Number<T> && Channels < 4) || (HasKernels<T> && format_of<T>.channels == Channels);

template <class T, int Channels> concept InputFor = SingleFor<T, Channels> || ViewOf<const T, Channels>;

/// One value of a type, or a view of them.
template <class T, class Value>
concept OneOrMany = std::is_same_v<T, Value> || (View<const T> && std::is_same_v<ValueIn<const T>, Value>);

/// An angle, a rotation or a struct blends only with its own type.
template <class T, class Out>
concept EndFor = (HasKernels<ValueIn<Out>> && InputFor<T, element_format<Out>.channels>) || OneOrMany<T, ValueIn<Out>>;

template <class T> LISSOM_INLINE bool require_true_halves() {
  return require(has_true_halves<T>(), "a batch's numbers of two bytes are not IEEE half floats");
}

template <View R> LISSOM_INLINE Operand elements_of(R& range) {
  const auto view = view_of(range);
  Operand operand;
  operand.data = view.first();
  operand.stride = view.stride();
  operand.count = require_true_halves<ValueIn<R>>() ? view.size() : 0;
  LISSOM_ASSUME(!operand.is_single());
  operand.format = element_format<R>;
  if constexpr (is_ordered_colors<std::remove_const_t<R>>) operand.format.order = range.order;
  return operand;
}

/// One value for all elements. A number is repeated, for the floats of any vector.
template <class T> LISSOM_INLINE Operand single_of(const T& value) {
  Operand operand;
  operand.stride = 0;
  operand.count = Operand::any_count;
  if constexpr (Number<T> || LikeHalf<T>) {
    operand.format = format_with(NumberType::float32, 1);
    for (float& channel : operand.value) channel = static_cast<float>(value);
  } else {
    operand.format = format_with(format_of<T>.type == NumberType::channel8 ? NumberType::channel8 : NumberType::float32,
                                 format_of<T>.channels);
    load_channels(value, operand.value);
    if (!require_true_halves<T>()) operand.count = 0;
  }
  return operand;
}

/// A std::array of three floats is one value for an output of 3D vectors, and three for an output of floats.
template <int Channels = 1, class T> LISSOM_INLINE Operand operand_of(const T& input) {
  if constexpr (SingleFor<T, Channels>)
    return single_of(input);
  else
    return elements_of(input);
}

/// The same, where the output's type is no longer known.
template <class T> LISSOM_INLINE Operand operand_beside(const Operand& out, const T& input) {
  if constexpr (!View<const T>)
    return single_of(input);
  else if constexpr (HasKernels<T>)
    return format_of<T>.channels == out.format.channels ? single_of(input) : elements_of(input);
  else
    return elements_of(input);
}

template <class T> concept AnyInput = Number<T> || HasKernels<T> || (View<const T> && HasKernels<ValueIn<const T>>);

} // namespace lissom::detail
