// The families that the library compiles. A line here gives a family its kernels, its place in AnyCurve, its equality,
// its text and its C++ spelling. The parameters are described in the family's own class.
#pragma once

#include <lissom/curve/combinators.hpp>
#include <lissom/curve/cubic_bezier.hpp>
#include <lissom/curve/detail/family.hpp>
#include <lissom/curve/families.hpp>
#include <lissom/curve/spring_curve.hpp>
#include <lissom/curve/steps.hpp>

namespace lissom::detail {

// Users store the names in their files, so a name may never change or go.
inline constexpr FamilyList families{
    Family<Linear>{{"linear", "Linear", Naming::symmetric,
                    "none power0 lineareasenone power0easenone linearinterpolation linearnone"},
                   seldom_mirrored},
    Family<Sine>{{"sine", "Sine", Naming::penner, "sin sinusoidal"}, long_formula},
    Family<Quad>{{"quad", "Quad", Naming::penner, "quadratic power1"}},
    Family<Cubic>{{"cubic", "Cubic", Naming::penner, "power2"}},
    Family<Quart>{{"quart", "Quart", Naming::penner, "quartic power3"}},
    Family<Quint>{{"quint", "Quint", Naming::penner, "quintic power4 strong"}},
    Family<Expo>{{"expo", "Expo", Naming::penner, "exp exponential"}, {.unroll_in_out = 4}},
    Family<Circ>{{"circ", "Circ", Naming::penner, "circle circular"}},
    Family<Back>{{"back", "Back", Naming::penner}, {.unroll = 4}},
    Family<Elastic>{{"elastic", "Elastic", Naming::penner}, long_formula},
    Family<Bounce>{{"bounce", "Bounce", Naming::penner}},
    Family<Smoothstep>{{"smoothstep", "Smoothstep", Naming::undirected}, seldom_mirrored},
    Family<Smootherstep>{{"smootherstep", "Smootherstep", Naming::undirected}, seldom_mirrored},
    Family<Power>{{"power", "Power", Naming::directed, "", Arguments::required}, costly},
    Family<Continuous<Expo>>{{"continuous-expo", "Continuous<Expo>", Naming::directed}},
    Family<Continuous<Elastic>>{{"continuous-elastic", "Continuous<Elastic>", Naming::directed}},
    Family<CubicBezier>{{"cubic-bezier", "CubicBezier", Naming::undirected, "", Arguments::required}, solved},
    Family<Steps>{{"steps", "Steps", Naming::undirected, "", Arguments::required}, seldom_mirrored},
    Family<SpringCurve>{{"spring", "SpringCurve", Naming::undirected, "", Arguments::always_written},
                        {.has_mirror_kernels = false}},
};

using Families = std::remove_const_t<decltype(families)>;

} // namespace lissom::detail
