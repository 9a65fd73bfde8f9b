#pragma once

#include <lissom/batch/between.hpp>
#include <lissom/batch/detail/job.hpp>
#include <lissom/value/gradient.hpp>

namespace lissom::detail {

template <class G> concept AGradient = std::is_same_v<std::remove_cvref_t<G>, Gradient>;

template <class G> inline constexpr bool is_gradient_pair = false;
template <AGradient A, AGradient B> inline constexpr bool is_gradient_pair<Between<A, B>> = true;

template <class G> concept BatchGradient = AGradient<G> || is_gradient_pair<G>;

/// out[i] = gradient(t[i])
template <class G, class T, class Out>
LISSOM_INLINE void run_sample(const G& gradient, const T& t, Out& out, Finish finish,
                              const Shading* shading = nullptr) {
  const Times& times = times_of(t);
  const Operand output = elements_of(out);
  Job job{.source = Source::gradient, .finish = finish, .times = &times, .out = &output, .shading = shading};
  if constexpr (is_gradient_pair<G>) {
    job.source = Source::two_gradients;
    job.gradients[0] = &gradient.first.table();
    job.gradients[1] = &gradient.second.table();
    job.factor = &gradient.factor;
  } else if (finish == Finish::colors && output.format == Format::rgba8 && gradient.byte_table() != nullptr) {
    job.finish = Finish::bytes;
    job.gradients[0] = gradient.byte_table();
  } else {
    job.gradients[0] = &gradient.table();
  }
  run(job);
}

} // namespace lissom::detail
