// Says why outputs do not suit an effect's tracks.
#include <lissom/batch/detail/effect.hpp>

#include <algorithm>

namespace lissom::detail {
namespace {

const char* describe(Destination::Fault fault) {
  switch (fault) {
  case Destination::Fault::repeated_step: return "its output has the same variation twice";
  case Destination::Fault::wrong_ends: return "its output's ends are not of the output's kind";
  case Destination::Fault::wrong_scale: return "its output cannot be scaled by that; for colors, use tinted";
  default: return "its output is tinted or premultiplied, but does not take colors";
  }
}

Error wrong_channels(std::size_t index, const Source& track, const Destination& output) {
  constexpr const char* tracks[] = {"a curve", "a 2D vector", "a 3D vector", "a gradient"};
  constexpr const char* outputs[] = {"takes numbers", "takes 2D vectors", "takes 3D vectors", "takes colors"};
  const char* need = outputs[output.channels() - 1];
  if (output.steps.has_ends || output.shape().channels != output.channels())
    need = "has ends or a vector scale, which take a curve";
  else if (track.shape.channels == 4 && output.out.format.type == NumberType::uint32)
    need = "takes numbers; state their byte order with as_colors";
  return Error::at(index, "track %zu: it is %s, but its output %s", index, tracks[track.shape.channels - 1], need);
}

} // namespace

Error find_mismatch(Sources tracks, Outputs outputs) {
  const std::size_t fewer = std::min(tracks.size(), outputs.size());
  if (outputs.size() < tracks.size())
    return Error::at(fewer, "track %zu: it has no output; the effect needs %zu", fewer, tracks.size());
  if (outputs.size() > tracks.size())
    return Error::at(fewer, "track %zu: there is none for that output; the effect has %zu", fewer, fewer);
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const auto because = [i](const char* cause) { return Error::at(i, "track %zu: %s", i, cause); };
    const Shape wanted = outputs[i].shape();
    if (outputs[i].steps.fault != Destination::Fault::none) return because(describe(outputs[i].steps.fault));
    if (wanted.channels != tracks[i].shape.channels) return wrong_channels(i, tracks[i], outputs[i]);
    if (tracks[i].shape.is_pair() && !wanted.is_pair())
      return because("it is between two tracks, but its output is not blended");
    if (wanted.is_pair() && !tracks[i].shape.is_pair())
      return because("its output is blended, but it is a single track");
  }
  require(false, unequal_lengths);
  return Error{unequal_lengths};
}

} // namespace lissom::detail
