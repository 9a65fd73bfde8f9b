#include <lissom/curve/catalog.hpp>

namespace lissom {

// A macro, so that each name is a literal and listing the curves allocates nothing.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a literal
#define LISSOM_FOUR_FORMS(Family, name)                                                                                \
  {name ".in", #Family, Mirror::none, Family{}}, {name ".out", #Family, Mirror::out, Out<Family>{}},                   \
      {name ".inOut", #Family, Mirror::in_out, InOut<Family>{}}, {                                                     \
    name ".outIn", #Family, Mirror::out_in, OutIn<Family> {}                                                           \
  }

// NOLINTEND(bugprone-macro-parentheses)

std::span<const NamedCurve> builtin_curves() {
  static const NamedCurve curves[] = {
      {"linear", "Linear", Mirror::none, Linear{}},
      LISSOM_FOUR_FORMS(Sine, "sine"),
      LISSOM_FOUR_FORMS(Quad, "quad"),
      LISSOM_FOUR_FORMS(Cubic, "cubic"),
      LISSOM_FOUR_FORMS(Quart, "quart"),
      LISSOM_FOUR_FORMS(Quint, "quint"),
      LISSOM_FOUR_FORMS(Expo, "expo"),
      LISSOM_FOUR_FORMS(Circ, "circ"),
      LISSOM_FOUR_FORMS(Back, "back"),
      LISSOM_FOUR_FORMS(Elastic, "elastic"),
      LISSOM_FOUR_FORMS(Bounce, "bounce"),
      {"smoothstep", "Smoothstep", Mirror::none, Smoothstep{}},
      {"smootherstep", "Smootherstep", Mirror::none, Smootherstep{}},
  };
  return curves;
}

} // namespace lissom
