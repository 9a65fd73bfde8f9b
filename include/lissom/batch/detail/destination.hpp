// One output of a batch, and what happens to each value on its way there.
#pragma once

#include <lissom/batch/detail/times.hpp>

namespace lissom::detail {

/// `scaled`, for one particle's float.
struct ScaledFloat {
  float& out;
  float by;
};

/// Floats, scaled by floats. That is the commonest variation, so it has a small type of its own.
struct ScaledFloats {
  Operand out;
  Operand by;
};

template <class R> concept TrackRange = Writable<R> && HasKernels<ValueIn<R>>;

template <class T>
concept TrackValue =
    std::is_same_v<std::remove_cvref_t<T>, ScaledFloat> || std::is_same_v<std::remove_cvref_t<T>, OrderedColor> ||
    (std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>> &&
     HasKernels<std::remove_cvref_t<T>>);

/// What a track gives, or what an output takes.
struct Shape {
  std::uint16_t channels = 0;
  std::uint16_t tracks = 1; // Or 2, with a factor that blends them.

  LISSOM_INLINE static constexpr Shape of(std::uint16_t channels, bool is_pair) {
    return {channels, is_pair ? std::uint16_t{2} : std::uint16_t{1}};
  }

  [[nodiscard]] LISSOM_INLINE constexpr bool is_pair() const { return tracks == 2; }

  /// In one comparison, because the call for one particle makes it for each track.
  LISSOM_INLINE friend constexpr bool operator==(Shape a, Shape b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
  }
};

// g++ cannot always tell that an operand is read only if it was set.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

/// A value passes through these steps, as far as it has them: its own time, the blend of a pair, its ends, its scale
/// or tint, and premultiplication. Operands that are not in use are neither set nor copied, since a small batch would
/// feel the stores.
class Destination {
public:
  /// The kernels that take a value from a table to memory, or else `staged`.
  enum class Route : unsigned char {
    array_numbers,  // Floats with no ends. Any scale is another array,
    member_numbers, // or has the same stride.
    other_numbers,
    bytes,
    vectors,
    staged
  };
  enum class Fault : unsigned char { none, repeated_step, wrong_ends, wrong_scale, wrong_tint };

  struct Steps {
    bool has_times = false;
    bool has_factor = false;
    bool has_ends = false;
    bool has_scale = false;
    bool premultiplies = false;
    bool has_blend_block = false;
    bool takes_curve = false; // Ends do, and so does a scale that is a vector.
    Fault fault = Fault::none;
  };

  /// Blends the ends of `count` elements, for values that are not blended float by float.
  using BlendBlock = void (*)(const Destination& output, std::size_t first, std::size_t count, const float* weights);

  // NOLINTBEGIN(*-member-init,*-forwarding-reference-overload)
  LISSOM_INLINE explicit Destination(const Operand& elements) : out(elements), operands(Summary::of(elements)) {
    route = best_route();
  }

  template <TrackRange R> LISSOM_INLINE Destination(R&& range) : Destination(elements_of(range)) {}

  template <TrackValue T>
    requires(!TrackRange<T>)
  LISSOM_INLINE Destination(T&& value) : Destination(of_one(value)) {}

  LISSOM_INLINE Destination(const ScaledFloats& scaled) : Destination(scaled.out) { add_scale(scaled.by); }

  LISSOM_INLINE Destination(const Destination& other) { *this = other; }
  // NOLINTEND(*-member-init,*-forwarding-reference-overload)

  LISSOM_INLINE Destination& operator=(const Destination& other) { // NOLINT(*-self-assignment,cert-oop54-cpp)
    out = other.out;
    operands = other.operands;
    route = other.route;
    steps = other.steps;
    if (steps.has_times) times = other.times;
    if (steps.has_factor) factor = other.factor;
    if (steps.has_ends) from = other.from;
    if (steps.has_ends) to = other.to;
    if (steps.has_scale) scale = other.scale;
    if (steps.has_blend_block) blend_block = other.blend_block;
    return *this;
  }
  ~Destination() = default;

  template <class T> LISSOM_INLINE static Destination of_one(T& value) {
    using Value = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Value, Destination> || std::is_same_v<Value, ScaledFloats>) {
      return value;
    } else if constexpr (std::is_same_v<Value, ScaledFloat>) {
      Destination output = of_one(value.out);
      output.add_scale(single_of(value.by));
      return output;
    } else if constexpr (std::is_same_v<Value, OrderedColor>) {
      return OrderedColors<Rgba8>{{reinterpret_cast<Rgba8*>(&value.word), sizeof value.word, 1}, value.order};
    } else {
      return Strided<Value>{&value, sizeof value, 1};
    }
  }

  LISSOM_INLINE void add_times(const Times& own) {
    times = own;
    operands.lengths_agree = operands.lengths_agree && own.fits(out.count);
    add(steps.has_times);
  }
  LISSOM_INLINE void add_factor(const Operand& each) {
    factor = each;
    operands.add(each, out.count);
    add(steps.has_factor);
  }
  LISSOM_INLINE void add_ends(const Operand& start, const Operand& end) {
    from = start;
    to = end;
    operands.add(start, out.count);
    operands.add(end, out.count);
    steps.takes_curve = true;
    if (!is_end(start) || !is_end(end)) steps.fault = Fault::wrong_ends;
    add(steps.has_ends);
  }
  LISSOM_INLINE void add_scale(const Operand& by) {
    scale = by;
    operands.add(by, out.count);
    if (by.format.channels > 1) steps.takes_curve = true;
    if (channels() == 4 || (by.format.channels != 1 && by.format.channels != channels()))
      steps.fault = Fault::wrong_scale;
    add(steps.has_scale);
  }
  LISSOM_INLINE void add_tint(const Operand& tint) {
    scale = tint;
    operands.add(tint, out.count);
    if (channels() != 4) steps.fault = Fault::wrong_tint;
    add(steps.has_scale);
  }
  LISSOM_INLINE void add_premultiplication() {
    if (channels() != 4) steps.fault = Fault::wrong_tint;
    add(steps.premultiplies);
  }
  LISSOM_INLINE void add_blend_block(BlendBlock blend) {
    blend_block = blend;
    add(steps.has_blend_block);
  }

  [[nodiscard]] LISSOM_INLINE std::uint16_t channels() const { return out.format.channels; }

  [[nodiscard]] LISSOM_INLINE bool is_bare() const { return !steps.has_ends && !steps.has_scale; }

  [[nodiscard]] LISSOM_INLINE Shape shape() const {
    return Shape::of(steps.takes_curve ? std::uint16_t{1} : channels(), steps.has_factor);
  }

  Operand out;
  Summary operands;
  Route route;
  Steps steps;
  Operand scale;
  Operand from;
  Operand to;
  Operand factor;
  Times times;
  BlendBlock blend_block;

private:
  [[nodiscard]] LISSOM_INLINE bool is_end(const Operand& end) const {
    return end.format.channels == channels() || (end.is_single() && end.format.channels == 1 && channels() < 4);
  }

  [[nodiscard]] LISSOM_INLINE bool has_scale_alongside() const {
    return !scale.is_single() && scale.stride == out.stride && scale.data != out.data;
  }

  LISSOM_INLINE void add(bool& step) {
    if (step) steps.fault = Fault::repeated_step;
    step = true;
    route = best_route();
  }

  [[nodiscard]] LISSOM_INLINE Route best_route() const {
    if (steps.has_times || steps.has_factor || steps.premultiplies || steps.has_blend_block) return Route::staged;
    if (out.is_bytes()) return is_bare() ? Route::bytes : Route::staged;
    if (channels() > 1) return is_bare() && out.is_floats() ? Route::vectors : Route::staged;
    if (!operands.are_floats) return Route::staged;
    if (steps.has_ends || (steps.has_scale && !has_scale_alongside())) return Route::other_numbers;
    return out.stride == sizeof(float) ? Route::array_numbers : Route::member_numbers;
  }
};

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

} // namespace lissom::detail
