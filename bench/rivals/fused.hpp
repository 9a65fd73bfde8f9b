// The fastest plain loops that an engine could write for a whole effect. fused.cpp is built once for each set of flags.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lissom::bench::fused {

inline constexpr int table_entries = 256;

/// A number blends between two entries, so it has one to spare. A color is the nearest entry.
using NumberTable = float[table_entries + 1];
using ColorTable = std::uint32_t[table_entries];

inline constexpr int most_pieces = 15;

/// A track is its first value plus the rise of each piece, with t clamped to that piece.
struct NumberSum {
  struct Cubic {
    float start;
    float width;
    float terms[3];
  };

  float first;
  Cubic pieces[most_pieces];
};

struct ColorSum {
  struct Line {
    float start;
    float width;
    float slopes[4];
  };

  float first[4]; // From 0 to 255, with a half added.
  Line pieces[most_pieces];
};

// The usual effect: a size, a spin and a color.

struct Tables {
  NumberTable size;
  NumberTable spin;
  ColorTable color;
};

struct Sums {
  NumberSum size;
  ColorSum color;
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

// Effects of other shapes. If there are several tracks, the last is a color.

struct Shape {
  int tracks;
  int keys;
};

inline constexpr int most_tracks = 8;
inline constexpr Shape shapes[] = {{1, 2}, {1, 16}, {4, 8}, {8, 2}, {8, 16}};
inline constexpr std::size_t shape_count = sizeof shapes / sizeof *shapes;

template <class Number, class Color> struct ShapeData {
  Number numbers[most_tracks];
  Color color;
};
using ShapeTables = ShapeData<NumberTable, ColorTable>;
using ShapeSums = ShapeData<NumberSum, ColorSum>;

/// The arrays lie at different places in their pages.
struct Columns {
  static constexpr std::size_t length = 20'120;

  float ages[length];
  float lives[length];
  float numbers[most_tracks][length];
  std::uint32_t colors[length];
};

/// No two members that an effect uses are neighbors.
struct Scattered {
  struct Number {
    float other;
    float value;
  };

  float age;
  float position[2];
  float life;
  Number numbers[most_tracks];
  float mass;
  std::uint32_t color;
};

template <class Data> struct ShapeLoops {
  void (*arrays)(const Data& data, Columns& all, std::size_t start, std::size_t count);
  void (*structs)(const Data& data, Scattered* first, std::size_t count);
};

struct Build {
  Loops<Tables> table;
  Loops<Sums> branchless;
  ShapeLoops<ShapeTables> table_by_shape[shape_count];
  ShapeLoops<ShapeSums> branchless_by_shape[shape_count];
};

/// -O2; then -O3 -ffast-math, for any processor and for the two wide levels of x86.
extern const Build o2;
extern const Build fast;
extern const Build avx2;
extern const Build avx512;

} // namespace lissom::bench::fused
