// Prints the curves of the gallery, one to a line: a name, then its values at even steps from 0 to 1, between tabs.
#include <lissom/lissom.hpp>

#include <array>
#include <cstdio>

namespace {

using namespace lissom;

template <Curve C> void print(const char* name, const C& curve) {
  std::array<float, 1001> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i) / (values.size() - 1);
  ease(curve, values, values);
  std::printf("%s", name);
  for (const float y : values) std::printf("\t%.5f", double{y});
  std::printf("\n");
}

} // namespace

int main() {
  // Lines with one name share a plot, in the order in, out, in-out.
  for (const NamedCurve& each : builtin_curves())
    if (each.mirror != Mirror::out_in) print(each.family, each.curve);
  print("Power{0.5}", Power{0.5});
  print("OutIn<Cubic>", OutIn<Cubic>{});
  print("css::ease", css::ease);
  print("CubicBezier{1, 0, 0, 1}", CubicBezier{1, 0, 0, 1});
  print("Steps{5}", Steps{5});
  print("SpringCurve{0}", SpringCurve{0});
  print("SpringCurve{0.7}", SpringCurve{0.7});
  print("ThereAndBack<Smoothstep>", ThereAndBack<Smoothstep>{});
  print("Repeat{Quad{}, 3}", Repeat{Quad{}, 3});
  print("Mix{Linear{}, Steps{5}}", Mix{Linear{}, Steps{5}});
  print("Then{Back{}, Out<Bounce>{}}", Then{Back{}, Out<Bounce>{}});
}
