#pragma once

#include <lissom/batch/between.hpp>
#include <lissom/batch/detail/pass.hpp>
#include <lissom/value/gradient.hpp>

namespace lissom::detail {

template <class G> concept AGradient = std::is_same_v<std::remove_cvref_t<G>, Gradient>;

template <class G> inline constexpr bool is_gradient_pair = false;
template <AGradient A, AGradient B> inline constexpr bool is_gradient_pair<Between<A, B>> = true;

template <class G> concept BatchGradient = AGradient<G> || is_gradient_pair<G>;

/// output[i] = gradient(t[i])
template <class G> LISSOM_INLINE void run_sample(const G& gradient, const Times& times, Destination& output) {
  Source source{Source::Kind::tables, Shape::of(4, is_gradient_pair<G>)};
  if constexpr (is_gradient_pair<G>) {
    source.tables[0] = &gradient.first.table();
    source.tables[1] = &gradient.second.table();
    output.add_factor(gradient.factor);
  } else {
    source.tables[0] = &gradient.table();
    source.bytes = gradient.byte_table();
  }
  run_single(source, times, output);
}

} // namespace lissom::detail
