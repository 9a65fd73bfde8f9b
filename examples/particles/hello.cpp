// A first program: a curve, a tween and a batch.
#include <lissom/lissom.hpp>

#include <print>

using namespace lissom;

int main() {
  constexpr Out<Cubic> curve;
  std::println("Halfway in time is {:g} of the way there.", curve(0.5));

  Tween door{0.0, 90.0, 0.4, curve}; // From 0 to 90 degrees in 0.4 seconds.
  door.update(0.2);
  std::println("After 0.2 s the door is open by {:g} degrees.", door.value());

  const float ages[] = {0, 1, 2};
  const float lifetime = 2;
  float sizes[3];
  ease(curve, age_over(ages, lifetime), 2.F, 12.F, sizes);
  std::print("Three particles have the sizes");
  for (const double size : sizes) std::print(" {:g}", size);
  std::println(".");
}
