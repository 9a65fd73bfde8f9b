#include "fountain.hpp"

#include <random>

namespace lab {

void Fountain::resize(std::size_t count) {
  const std::size_t kept = ages.size();
  ages.resize(count);
  lives.resize(count);
  launches.resize(count);
  sizes.resize(count);
  colors.resize(count);

  std::mt19937 engine(static_cast<unsigned>(kept));
  const auto share = [&engine] { return static_cast<float>(engine() >> 8) * 0x1p-24F; };
  for (std::size_t i = kept; i < count; ++i) {
    // Nine jets, the outer ones weaker, each with a little scatter.
    const auto jet = static_cast<float>(i % 9) / 4 - 1;
    const float scatter = share() + share() + share() - 1.5F;
    launches[i] = heading(0.27F * jet + 0.03F * scatter) * (1.6F - 0.28F * jet * jet - 0.13F * share());
    launches[i].y = -launches[i].y;
    lives[i] = launches[i].y * lissom::lerp(1.1F, 1.4F, share());
    ages[i] = lives[i] * share();
  }
}

void Fountain::advance(float dt) {
  for (std::size_t i = 0; i < ages.size(); ++i) {
    const float age = ages[i] + dt;
    const float life = lives[i];
    ages[i] = age - (age < life ? 0 : life);
  }
}

} // namespace lab
