// GLM's easing functions in a plain loop. Some of its formulas differ from Penner's, which shows in their errors.
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/easing.hpp>

#include "support/penner.hpp"

namespace lissom::bench {
namespace {

template <float (*Curve)(const float&)> void loop(const float* t, float* out, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) out[i] = Curve(t[i]);
}

#define LISSOM_ADD_GLM(ours, theirs)                                                                                   \
  add_penner_rival(ours ".in", "glm", loop<glm::theirs##EaseIn<float>>);                                               \
  add_penner_rival(ours ".out", "glm", loop<glm::theirs##EaseOut<float>>);                                             \
  add_penner_rival(ours ".inOut", "glm", loop<glm::theirs##EaseInOut<float>>)

const Registrar glm_curves([] {
  add_penner_rival("linear", "glm", loop<glm::linearInterpolation<float>>);
  LISSOM_ADD_GLM("sine", sine);
  LISSOM_ADD_GLM("quad", quadratic);
  LISSOM_ADD_GLM("cubic", cubic);
  LISSOM_ADD_GLM("quart", quartic);
  LISSOM_ADD_GLM("quint", quintic);
  LISSOM_ADD_GLM("expo", exponential);
  LISSOM_ADD_GLM("circ", circular);
  LISSOM_ADD_GLM("back", back);
  LISSOM_ADD_GLM("elastic", elastic);
  LISSOM_ADD_GLM("bounce", bounce);
});

} // namespace
} // namespace lissom::bench
