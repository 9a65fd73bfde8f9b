// Textbook loops for the compiler to vectorize: the best that a user gets with no library.
#pragma once

#include <cstddef>

namespace lissom::bench::compiler {

void follow(float* values, const float* targets, std::size_t count, float weight);
void spring(float* positions, float* velocities, const float* targets, std::size_t count, const float (&swing)[4]);
void lerp(const float* from, const float* to, const float* t, float* out, std::size_t count);

} // namespace lissom::bench::compiler
