// The fastest plain loops that an engine could write for a whole effect. fused.cpp is built once for each set of flags.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lissom::bench::fused {

inline constexpr int table_entries = 256;
inline constexpr int pieces = 4;

/// The floats blend between two entries, so they have one to spare. The color is the nearest entry.
struct Tables {
  float size[table_entries + 1];
  float spin[table_entries + 1];
  std::uint32_t color[table_entries];
};

/// A track is its first value plus the rise of each piece, with t clamped to that piece.
struct Sums {
  struct Cubic {
    float start;
    float width;
    float terms[3];
  };
  struct Line {
    float start;
    float width;
    float slopes[4];
  };

  float first_size;
  Cubic size[pieces];
  float first_color[4]; // From 0 to 255, with a half added.
  Line color[pieces];
};

struct Arrays {
  const float* ages;
  const float* lives;
  const float* full_spins;
  float* sizes;
  float* spins;
  std::uint32_t* colors;
};

template <std::size_t Bytes> struct Particle {
  float age;
  float life;
  float full_spin;
  float size;
  float spin;
  std::uint32_t color;
  char rest[Bytes - 24];
};

template <class Data> struct Loops {
  void (*arrays)(const Data& data, const Arrays& all, std::size_t start, std::size_t count);
  void (*small_structs)(const Data& data, Particle<32>* first, std::size_t count);
  void (*large_structs)(const Data& data, Particle<120>* first, std::size_t count);
};

struct Build {
  Loops<Tables> table;
  Loops<Sums> branchless;
};

/// -O2; then -O3 -ffast-math, for any processor and for the two wide levels of x86.
extern const Build o2;
extern const Build fast;
extern const Build avx2;
extern const Build avx512;

} // namespace lissom::bench::fused
