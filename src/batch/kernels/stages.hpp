// The stages of one SIMD level. Every file in a `kernels` folder is compiled once for each level.
//
// Scratch arrays hold a block, padded to whole registers. A stage that writes scratch fills the padding, so the next
// one can run on whole registers; only the stages that touch the caller's memory handle a short end.
#pragma once

#include "batch/kernels/members.hpp"

/// Everything that a kernel calls is inlined into it: for speed, and so that no shared inline function is left
/// behind, compiled with this level's instructions, for the linker to pick.
#define LISSOM_KERNEL LISSOM_FLATTEN LISSOM_NOINLINE

/// For loops that the compiler does not unroll unasked: over a few registers, and over a block.
#ifdef __GNUC__
#define LISSOM_UNROLL _Pragma("GCC unroll 16")
#define LISSOM_UNROLL_BY_4 _Pragma("GCC unroll 4")
#else
#define LISSOM_UNROLL
#define LISSOM_UNROLL_BY_4
#endif

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// How many registers to work on at a time: for a short formula, and for a long chain of dependent steps. The scalar
/// level leaves that to the compiler.
consteval std::size_t unroll_by(std::size_t registers) { return reg::width == 1 ? 1 : registers; }
inline constexpr std::size_t short_unroll = unroll_by(2);
inline constexpr std::size_t long_unroll = unroll_by(4);

/// For arithmetic on Quads.
LISSOM_INLINE Lanes<4> lanes_of(const reg::Quads& quads) {
  Lanes<4> lanes;
  for (std::size_t k = 0; k < 4; ++k) lanes.at[k] = quads.at[k];
  return lanes;
}
LISSOM_INLINE reg::Quads quads_of(const Lanes<4>& lanes) {
  return {{lanes.at[0], lanes.at[1], lanes.at[2], lanes.at[3]}};
}

LISSOM_INLINE reg::Quads in_each_plane(reg::Floats x) { return {{x, x, x, x}}; }

LISSOM_INLINE reg::Quads ready_for_bytes(const reg::Quads& channels, ByteRounding rounding) {
  return quads_of(rounding.before_truncation(math::clamp(lanes_of(channels), Lanes<4>(0), Lanes<4>(256))));
}

/// An array of one block for each plane.
template <std::size_t Planes = 1, std::size_t Size = block_size> struct alignas(64) Scratch {
  float at[Planes * Size];

  LISSOM_INLINE operator float*() { return at; }
  LISSOM_INLINE float* plane(std::size_t index) { return at + index * Size; }
};

/// The elements of a job that are being worked on.
struct Block {
  std::size_t start;
  std::size_t count;

  [[nodiscard]] LISSOM_INLINE std::size_t padded() const { return (count + reg::width - 1) / reg::width * reg::width; }
};

/// For scratch whose first `count` floats are about to be written.
LISSOM_INLINE void pad_with_zeros(float* scratch, std::size_t count) {
  if constexpr (reg::width > 1) Lanes<1>(0).store(scratch + Block{0, count}.padded() - reg::width);
}

template <std::size_t Size = block_size, class Body>
LISSOM_INLINE void for_each_block(std::size_t count, const Body& body) {
  for (std::size_t start = 0; start < count; start += Size) body(Block{start, math::lesser(count - start, Size)});
}

LISSOM_INLINE const char* address_of(const Operand& operand, std::size_t index) {
  return static_cast<const char*>(operand.data) + index * operand.stride;
}

/// For an operand that was made from writable memory.
LISSOM_INLINE char* bytes_to_write(const Operand& operand, std::size_t index) {
  return const_cast<char*>(address_of(operand, index)); // NOLINT(*-const-cast)
}
LISSOM_INLINE float* floats_to_write(const Operand& operand, std::size_t index) {
  return reinterpret_cast<float*>(bytes_to_write(operand, index));
}

/// Values of more than one float go through the stages this many at a time, so that they fit a block's scratch.
inline constexpr std::size_t wide_block_size = block_size / 4;

/// Stages that run inside other stages take this many, so that a call needs under 8 KB of stack.
inline constexpr std::size_t half_block_size = block_size / 2;

// copies.cpp
/// Copies elements of `bytes` each.
void copy_strided(const void* from, std::size_t from_stride, void* to, std::size_t to_stride, std::size_t bytes,
                  std::size_t count);
/// Copies four bytes of each element to scratch.
void gather_words(const char* place, std::size_t stride, std::size_t count, float* scratch);
/// Stores the bits of Rgba8s from scratch, in the operand's order.
void store_words(const float* words, const Operand& operand, Block block);

// formats.cpp
/// Copies a block's values from any layout to packed floats, and converts any format but bytes of a color.
/// One value for all is repeated with `channels` floats.
void gather(const Operand& operand, Block block, std::size_t channels, float* scratch);
/// The reverse. It may overwrite the scratch.
void scatter(float* scratch, const Operand& operand, Block block);
void load_doubles(const Operand& operand, Block block, double* values);

/// The block's values as floats: where they lie if they are packed, or else copied to scratch.
LISSOM_INLINE const float* read(const Operand& operand, Block block, float* scratch, std::size_t channels = 1) {
  if (operand.is_packed()) return reinterpret_cast<const float*>(address_of(operand, block.start));
  gather(operand, block, channels, scratch);
  return scratch;
}

/// Whether an output and its ends need no scratch.
LISSOM_INLINE bool are_all_packed(const Destination& output) {
  return output.out.is_packed() && output.from.is_packed() && output.to.is_packed();
}

/// As for_each_vector, and also tells `body` what is known of the Sizes in some arrays. The scalar level looks through
/// them beforehand, because a test in the loop would keep the compiler from vectorizing it.
template <std::size_t Registers, class Body, class... Floats>
LISSOM_INLINE void for_each_sized_vector(std::size_t count, const Body& body,
                                         [[maybe_unused]] const Floats*... arrays) {
  using math::Sizes;
  if constexpr (reg::width == 1) {
    for_each_block(count, [&](Block block) {
      const auto run_block = [&](auto sizes) {
        for (std::size_t i = block.start; i < block.start + block.count; ++i) body(FullVector<1>{i}, sizes);
      };
      int huge_count = 0;
      for (std::size_t i = block.start; i < block.start + block.count; ++i)
        huge_count += (int{math::is_huge(arrays[i])} + ...);
      if (huge_count == 0)
        run_block(std::integral_constant<Sizes, Sizes::none_huge>{});
      else
        run_block(std::integral_constant<Sizes, Sizes::any>{});
    });
  } else {
    for_each_vector<Registers>(count, [&](auto vector) { body(vector, std::integral_constant<Sizes, Sizes::any>{}); });
  }
}

/// Lets `fill` write the block's values, in place if they are packed, or else through scratch.
template <class Fill> LISSOM_INLINE void write(const Operand& operand, Block block, float* scratch, const Fill& fill) {
  const bool direct = operand.is_packed();
  fill(direct ? floats_to_write(operand, block.start) : scratch);
  if (!direct) scatter(scratch, operand, block);
}

// times.cpp
/// Gives each element's t: in the caller's own array if it is there already, or else in `t`. It is not clamped unless
/// its kind is. `spare` is two planes of scratch. It takes start and count apart, because g++ stalls on copying a Block
/// that it has just stored.
using TimeKernel = const float*(const Times& times, std::size_t start, std::size_t count, float* t, float* spare);
TimeKernel* time_kernel_for(const Times& times);
/// For wide times, and wide_block_size elements at most.
void find_wide_times(const Times& times, std::size_t start, std::size_t count, double* t);

// life.cpp
/// Finds t in [0, 1], for at least one element, from floats that are not in `t`. A plain time has no lives.
void find_lives(Times::Kind kind, const Operand& clocks, const Operand& lives, std::size_t start, std::size_t count,
                float* t);

LISSOM_INLINE void find_simple_times(const Times& times, std::size_t start, std::size_t count, float* t) {
  find_lives(times.kind, times.first, times.kind == Times::Kind::plain ? times.first : times.second, start, count, t);
}

// fused.cpp
/// Runs those outputs of a pass over tables that are not staged. `t` is scratch, and is in [0, 1], padding and all.
/// `spare` is two blocks of scratch.
void fused_block(const Pass& pass, std::size_t start, std::size_t count, const float* t, float* spare);

// planes.cpp
/// Runs an output whose values are colors, or come from a table of vectors. `t` is the weights if it has ends, and
/// otherwise as for fused_block. `scratch` holds three blocks.
void write_planes(const Source& source, const Destination& output, std::size_t start, std::size_t count, const float* t,
                  float* scratch);

// curves.cpp
void ease_nested(CurveRef curve, const float* t, float* out, std::size_t count);
void fold_block(Mirror mirror, const float* t, float* folded, std::size_t count);
void unfold_block(Mirror mirror, const float* t, const float* y, float* out, std::size_t count);

// tables.cpp
void ease_table(CurveRef curve, const float* t, float* out, std::size_t count);

// blends.cpp. A vector blends as so many floats, so these take a weight for each float.
inline constexpr bool spreads_by_picks = reg::width <= reg::quick_picks && reg::width > 1;
/// Repeats each of `count` weights for the channels of its value, and gives where they then are.
const float* spread(const float* weights, std::size_t count, std::size_t channels, float* scratch);
/// For ends that are not huge.
void lerp_constants(float from, float to, const float* t, float* out, std::size_t count);
/// The same, to packed vectors of two or three floats, on a level that spreads by picks.
void lerp_constant_vectors(const Destination& output, const float* t, float* out, std::size_t count);
void lerp_modest_floats(const float* from, const float* to, const float* t, float* out, std::size_t count);
/// For any ends.
void lerp_floats(const float* from, const float* to, const float* t, float* out, std::size_t count);
/// See math::mend_step.
void lerp_steps(const float* from, const float* to, const float* t, float* out, std::size_t count);
void multiply_floats(const float* a, const float* b, float* out, std::size_t count);

// turns.cpp
void lerp_angles(const float* from, const float* to, const float* t, float* out, std::size_t count, Turning turning);

/// Of quaternions, with one t for each.
void slerp_all(const float* from, const float* to, const float* t, float* out, std::size_t count);

} // namespace lissom::detail::LISSOM_LEVEL_NAME
