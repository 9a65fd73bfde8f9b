// Running an output of numbers that is not staged, for a block at most. `t` is scratch, and is in [0, 1], padding and
// all.
#pragma once

#include "batch/kernels/access.hpp"
#include "batch/kernels/pieces.hpp"

#include <lissom/curve/detail/cells.hpp>

namespace lissom::detail {

/// For at least a register of elements, and an output that is direct. With no output, it writes to the scratch. With
/// both, it also stores the numbers in the scratch to the member before the output's.
using NumberKernel = void(const Table& table, const float* t, std::size_t start, std::size_t count,
                          const Destination* output, float* scratch);

/// By the output's route, and by the table's form.
struct NumberKernels {
  NumberKernel* at[2][form_count];
};

LISSOM_ON_EACH_LEVEL(extern const NumberKernels number_kernels)

/// Runs those of a bundle's outputs that are fused.
LISSOM_ON_EACH_LEVEL(void write_bundle(const Pass& pass, const Bundle& bundle, std::size_t start, std::size_t count,
                                       const float* t, float* spare))

} // namespace lissom::detail

namespace lissom::detail::LISSOM_LEVEL_NAME {

inline constexpr int cubic_terms = least_terms(1);

/// Storing two neighboring members as one is quicker, where a register holds enough of them.
inline constexpr bool stores_neighbors = reg::width > 4;

/// Where numbers go.
struct NumberSink {
  Members out;
  const char* scale = nullptr;   // With the output's stride, if there is one.
  const float* before = nullptr; // Numbers for the member before, if they are stored too.

  /// From the arguments of a NumberKernel.
  LISSOM_INLINE static NumberSink of(const Destination* output, std::size_t start, const float* scratch) {
    if (output == nullptr) return {array_members(scratch)};
    const Members out = members_in(output->out);
    const char* scale = output->steps.has_scale ? members_in(output->scale).first + start * out.stride : nullptr;
    return {out.from(start), scale, scratch};
  }

  LISSOM_INLINE void write(ContiguousAccess access, Register y) const {
    if (scale != nullptr) y *= access.load(members_at(scale, sizeof(float)));
    access.store(out, y);
  }

  LISSOM_INLINE void write(StridedAccess access, Register y) const {
    if (scale != nullptr) y *= access.load(members_at(scale, out.stride));
    if (stores_neighbors && before != nullptr)
      access.store_neighbors({out.first - sizeof(float), out.stride}, Register::load(before + access.first), y);
    else
      access.store(out, y);
  }
};

LISSOM_INLINE NumberKernel* kernel_for(const Table& table, Destination::Route route) {
  static_assert(static_cast<int>(Destination::Route::member_numbers) == 1, "the direct routes come first");
  return number_kernels.at[static_cast<int>(route)][table.form];
}

/// To scratch, which may be t itself.
LISSOM_INLINE void read_numbers(const Table& table, const float* t, std::size_t count, float* y) {
  kernel_for(table, Destination::Route::array_numbers)(table, t, 0, Block{0, count}.padded(), nullptr, y);
}

/// Takes numbers from scratch through an output's ends and scale, and stores them.
void store_numbers(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                   const float* y);

LISSOM_INLINE bool takes_numbers(const Destination& output) {
  return output.route <= Destination::Route::other_numbers;
}

/// Whether a kernel can write an output itself.
LISSOM_INLINE bool is_direct(const Destination& output, std::size_t count) {
  return output.route <= Destination::Route::member_numbers && count >= reg::width;
}

/// Whether this level reads a bundle, in place of the tables of its tracks. Picks win until the tracks have twice as
/// many pieces as the largest table that is picked.
LISSOM_INLINE bool reads(const Bundle& bundle) {
  constexpr int most_picked = picked_depth < 0 ? 0 : 1 << picked_depth;
  return bundle.pieces > 2 * most_picked;
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
