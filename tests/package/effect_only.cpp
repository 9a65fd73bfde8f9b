// A program that uses only Effect, to see what it links.
#include <lissom/lissom.hpp>

int main(int count, char** /*arguments*/) {
  using namespace lissom;
  const Keyframes keys = Keyframes::from({Key::hermite(0, 0, 1, 1), Key::hermite(1, 1, 0, 0)}).value();
  const Effect effect = Effect::from({keys, Out<Cubic>{}, Gradient{}}).value();
  const float ages[] = {0, static_cast<float>(count)};
  float sizes[2];
  float spins[2];
  Rgba8 colors[2];
  return ease(effect, age_over(ages, 1.F), sizes, scaled(spins, 2), colors) && spins[1] == 2 ? 0 : 1;
}
