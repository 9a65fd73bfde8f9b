#pragma once

#include <lissom/curve/cubic_bezier.hpp>

namespace lissom::bench {

struct NamedBezier {
  const char* name;
  CubicBezier curve;
};

inline constexpr NamedBezier beziers[] = {{"ease", css::ease},
                                          {"ease-in-out", css::ease_in_out},
                                          {"overshoot", CubicBezier{0.34, 1.56, 0.64, 1}},
                                          {"vertical", CubicBezier{1, 0, 0, 1}}};

} // namespace lissom::bench
