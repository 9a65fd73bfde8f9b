// The colors of a gradient's table, as planes of floats or as packed bytes.
#include "batch/kernels/pieces.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// The compiler cannot vectorize the loop on the scalar level, and there a conditional is quicker than a select.
template <class V> LISSOM_INLINE V clamped_unit(V t) {
  if constexpr (V::width == 1)
    return math::clamp_unit(t.at[0]);
  else
    return math::clamp_unit(t);
}

/// Writes packed bytes if it `Packs`, and otherwise four planes.
template <int Depth, bool Packs>
LISSOM_KERNEL void sample_pieces(const Table& shared, const float* t, float* out, std::size_t count) {
  const Table table = shared;
  const auto with_terms = [&](int terms) {
    for_each_vector<short_unroll>(count, [&](auto vector) {
      const auto color = sum_color<Depth>(table, terms, search<Depth>(table, clamped_unit(vector.load(t))));
      if constexpr (Packs)
        vector.store(out, pack_colors(color.at[0], color.at[1], color.at[2], color.at[3]));
      else
        for (std::size_t channel = 0; channel < 4; ++channel)
          color.at[channel].store(out + channel * block_size + vector.index);
    });
  };
  // The commonest gradient gets a loop with nothing left to decide.
  constexpr bool is_common = Packs && (Depth == 2 || Depth == 3);
  if (is_common && table.terms == 2)
    with_terms(2);
  else
    with_terms(table.terms);
}

template <bool Packs>
constexpr TableKernel gradient_kernels[deep + 1] = {
    sample_pieces<0, Packs>, sample_pieces<1, Packs>, sample_pieces<2, Packs>,   sample_pieces<3, Packs>,
    sample_pieces<4, Packs>, sample_pieces<5, Packs>, sample_pieces<deep, Packs>};

} // namespace

void sample_planes(const Table& gradient, const float* t, float* planes, std::size_t count) {
  gradient_kernels<false>[math::lesser(gradient.depth, deep)](gradient, t, planes, count);
}

void sample_bytes(const Table& byte_table, const float* t, float* rgba8, std::size_t count) {
  gradient_kernels<true>[math::lesser(byte_table.depth, deep)](byte_table, t, rgba8, count);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
