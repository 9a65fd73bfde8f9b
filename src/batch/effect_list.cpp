// The calls on an effect whose outputs are known only at run time, and so may need any kernel.
#include <lissom/batch/detail/effect.hpp>

namespace lissom::detail {

Result<void> run_effect(Sources tracks, const Times& times, Outputs outputs) {
  if (tracks.size() != outputs.size()) return find_mismatch(tracks, outputs);
  if (outputs.empty()) return {};
  EffectCall call(times, outputs.front().out.count);
  for (std::size_t i = 0; i < outputs.size(); ++i) call.add(tracks[i], outputs[i]);
  return call.run(tracks, times, outputs);
}

Result<void> run_effect_on_one(Sources tracks, float t, Outputs outputs) {
  for (std::size_t i = 0; i < outputs.size(); ++i)
    if (const std::size_t count = outputs[i].out.count; count != 1)
      return Error::at(i,
                       "track %zu: t is one number, but its output has %zu elements; pass an array that is one value "
                       "as std::span(&array, 1)",
                       i, count);
  const Strided<const float> only{&t, sizeof t, 1};
  return run_effect(tracks, times_of(only), outputs);
}

} // namespace lissom::detail
