// What a line of family_list.hpp can say.
#pragma once

#include <lissom/curve/detail/parametric.hpp>

#include <cstddef>
#include <cstdint>

namespace lissom::detail {

/// Whether a family's name takes .in, .out, .inOut or .outIn.
enum class Naming : unsigned char {
  undirected, // It takes none.
  symmetric,  // It is written with none, and any makes no difference.
  directed,   // Without one, it is the ease-in.
  penner,     // It needs one, since other libraries have the name too, and differ on what it means alone.
};

/// Whether a family's text has its parameters.
enum class Arguments : unsigned char {
  optional, // The defaults are left out.
  always_written,
  required,
};

struct FamilyText {
  const char* name;
  const char* type; // In C++.
  Naming naming;
  const char* aliases = ""; // Other libraries' names, in lower case without separators, with spaces between them.
  Arguments arguments = Arguments::optional;
};

/// As measured. A long formula gains from working on more registers at a time, until they spill.
struct FamilyKernels {
  std::size_t unroll = 2;
  std::size_t unroll_in_out = 2;
  bool has_mirror_kernels = true; // Otherwise a mirror runs as a stage of its own, around the ease-in.
};

inline constexpr FamilyKernels long_formula{.unroll = 4, .unroll_in_out = 4};
inline constexpr FamilyKernels seldom_mirrored{.has_mirror_kernels = false};
/// The cost of a mirror is lost in that of the formula.
inline constexpr FamilyKernels costly{.unroll = 4, .has_mirror_kernels = false};
/// It spills so many registers that the stack has no room for a mirror's stages around it.
inline constexpr FamilyKernels solved{.unroll = 4, .unroll_in_out = 3};

template <class C> struct Family {
  FamilyText text;
  FamilyKernels kernels{};
};

template <class... C> struct FamilyList {
  static constexpr std::uint32_t size = sizeof...(C);

  /// `size` for a type that is not in the list.
  template <class T> static constexpr std::uint32_t find() {
    constexpr bool matches[] = {std::is_same_v<T, C>..., true};
    std::uint32_t index = 0;
    while (!matches[index]) ++index;
    return index;
  }

  template <class T> static constexpr std::uint32_t index_of = find<T>();

  /// In bytes.
  static constexpr std::size_t largest() {
    std::size_t most = 0;
    ((most = math::greater(most, sizeof(C))), ...);
    return most;
  }

  constexpr explicit FamilyList(const Family<C>&... each) : text{each.text...}, kernels{each.kernels...} {}

  FamilyText text[size];
  FamilyKernels kernels[size];
};

/// A family that has parameters, or one such as Continuous<Elastic> that holds such a family.
template <class C> struct ParametersOf {
  using Unwrapped = C;
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter)
  static constexpr const C& unwrap(const C& curve) { return curve; }
};

template <class C>
  requires requires(C wrapper) { wrapper.curve; }
struct ParametersOf<C> {
  using Unwrapped = decltype(C::curve);
  static constexpr const Unwrapped& unwrap(const C& wrapper) { return wrapper.curve; }
};

template <class C> concept TakesParameters = HasParameters<typename ParametersOf<C>::Unwrapped>;

/// The parameters as they were given. What is derived from them may differ in its last bits with the caller's flags.
template <TakesParameters C> constexpr const auto& values_of(const C& curve) {
  return ParametersOf<C>::unwrap(curve).values();
}

template <TakesParameters C, class Values> constexpr C from_values(const Values& values) {
  return C(ParametersOf<C>::Unwrapped::from_values(values));
}

} // namespace lissom::detail
