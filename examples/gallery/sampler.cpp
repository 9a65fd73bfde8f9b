// Prints the curves of the gallery, one to a line: a name, then its values at even steps from 0 to 1, between tabs.
#include <lissom/lissom.hpp>

#include <array>
#include <print>

namespace {

using namespace lissom;

template <Curve C> void print_curve(const char* name, const C& curve) {
  std::array<float, 1001> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i) / (values.size() - 1);
  ease(curve, values, values);
  std::print("{}", name);
  for (const float y : values) std::print("\t{:.5f}", y);
  std::println();
}

} // namespace

int main() {
  // Lines with one name share a plot, in the order in, out, in-out.
  for (const NamedCurve& each : builtin_curves())
    if (each.mirror != Mirror::out_in) print_curve(each.family, each.curve);
  print_curve("Power{0.5}", Power{0.5});
  print_curve("OutIn<Cubic>", OutIn<Cubic>{});
  print_curve("css::ease", css::ease);
  print_curve("CubicBezier{1, 0, 0, 1}", CubicBezier{1, 0, 0, 1});
  print_curve("Steps{5}", Steps{5});
  print_curve("SpringCurve{0}", SpringCurve{0});
  print_curve("SpringCurve{0.7}", SpringCurve{0.7});
  print_curve("ThereAndBack<Smoothstep>", ThereAndBack<Smoothstep>{});
  print_curve("Repeat{Quad{}, 3}", Repeat{Quad{}, 3});
  print_curve("Mix{Linear{}, Steps{5}}", Mix{Linear{}, Steps{5}});
  print_curve("Then{Back{}, Out<Bounce>{}}", Then{Back{}, Out<Bounce>{}});
}
