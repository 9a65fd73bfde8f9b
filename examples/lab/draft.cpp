#include "draft.hpp"

namespace lab {

using namespace lissom;

Draft::Draft(const AnyCurve& from)
    : curve(from), text(to_string(from)), cpp(to_cpp(from)), css(to_css(from)), table(bake(from)) {
  if (const auto* held = from.get_if<CubicBezier>()) bezier = *held;
  if (const auto* held = from.get_if<SpringCurve>()) bounce = held->bounce();
}

} // namespace lab
