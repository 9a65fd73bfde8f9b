// The stages of one SIMD level. Every file in a `kernels` folder is compiled once for each level.
//
// Scratch arrays hold a block, padded to whole registers. A stage that writes scratch fills the padding, so the next
// one can run on whole registers; only the stages that touch the caller's memory handle a short end.
#pragma once

#include <lissom/core/detail/lanes.hpp>

#include "batch/kernels.hpp"

/// Everything that a kernel calls is inlined into it: for speed, and so that no shared inline function is left
/// behind, compiled with this level's instructions, for the linker to pick.
#define LISSOM_KERNEL LISSOM_FLATTEN LISSOM_NOINLINE

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// How many registers to work on at a time: for a short formula, and for a long chain of dependent steps. The scalar
/// level leaves that to the compiler.
consteval std::size_t unroll_by(std::size_t registers) { return reg::width == 1 ? 1 : registers; }
inline constexpr std::size_t short_unroll = unroll_by(2);
inline constexpr std::size_t long_unroll = unroll_by(4);

/// An array of one block for each plane.
template <std::size_t Planes = 1> struct alignas(64) Scratch {
  float at[Planes * block_size];

  LISSOM_INLINE operator float*() { return at; }
  LISSOM_INLINE float* plane(std::size_t index) { return at + index * block_size; }
};

/// The elements of a job that are being worked on.
struct Block {
  std::size_t start;
  std::size_t count;

  [[nodiscard]] LISSOM_INLINE std::size_t padded() const { return (count + reg::width - 1) / reg::width * reg::width; }
};

template <std::size_t Size = block_size, class Body>
LISSOM_INLINE void for_each_block(std::size_t count, const Body& body) {
  for (std::size_t start = 0; start < count; start += Size) body(Block{start, math::lesser(count - start, Size)});
}

LISSOM_INLINE const char* address_of(const Operand& operand, std::size_t index) {
  return static_cast<const char*>(operand.data) + index * operand.stride;
}

/// For an operand that was made from writable memory.
LISSOM_INLINE float* floats_to_write(const Operand& operand, std::size_t index) {
  return reinterpret_cast<float*>(const_cast<char*>(address_of(operand, index))); // NOLINT(*-const-cast)
}

LISSOM_INLINE bool is_packed(const Operand& operand, std::size_t floats = 1) {
  return operand.stride == floats * sizeof(float) && operand.format != Format::double1;
}

// memory.cpp
/// Copies a block's values from any layout to packed floats, and back.
void gather(const Operand& operand, Block block, std::size_t floats, float* scratch);
void scatter(const float* scratch, const Operand& operand, Block block, std::size_t floats);
void load_doubles(const Operand& operand, Block block, double* values);
/// From four planes. `white` is a full channel, and is 255 only for an output of bytes. `packed` is scratch.
void store_colors(const float* planes, const Operand& operand, Block block, float white, float* packed);

/// The block's values, `floats` to an element: where they lie if they are packed, or else copied to scratch.
LISSOM_INLINE const float* read(const Operand& operand, Block block, float* scratch, std::size_t floats = 1) {
  if (is_packed(operand, floats)) return reinterpret_cast<const float*>(address_of(operand, block.start));
  gather(operand, block, floats, scratch);
  return scratch;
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
template <class Fill>
LISSOM_INLINE void write(const Operand& operand, Block block, float* scratch, std::size_t floats, const Fill& fill) {
  const bool direct = is_packed(operand, floats);
  fill(direct ? floats_to_write(operand, block.start) : scratch);
  if (!direct) scatter(scratch, operand, block, floats);
}

// times.cpp
/// For any kind but plain times, which need only be read.
void compute_times(const Times& times, std::size_t start, std::size_t count, float* t);

// curves.cpp
extern const EaseKernels ease_kernels;
void ease_nested(CurveRef curve, const float* t, float* out, std::size_t count);
void fold_block(Mirror mirror, const float* t, float* folded, std::size_t count);
void unfold_block(Mirror mirror, const float* t, const float* y, float* out, std::size_t count);

// tables.cpp
void ease_table(CurveRef curve, const float* t, float* out, std::size_t count);

// gradients.cpp
void sample_planes(const Table& gradient, const float* t, float* planes, std::size_t count);
void sample_bytes(const Table& byte_table, const float* t, float* rgba8, std::size_t count);

// blends.cpp
/// For ends that are not huge.
void lerp_constants(float from, float to, const float* t, float* out, std::size_t count);
void lerp_floats(const float* from, const float* to, const float* t, float* out, std::size_t count);
/// For packed values of any format that has a kernel. Bytes come and go as four floats.
void blend_values(const float* from, const float* to, const float* t, float* out, std::size_t count, Format format,
                  Finish finish);

// colors.cpp
/// `weights` is t for a gradient, and the eased t for two ends.
void finish_colors(const Job& job, Block block, const float* weights);

// followers.cpp
void follow_job(const FollowJob& job);
void spring_job(const SpringJob& job);

/// Four channels, each ready to be truncated, as the bits of Rgba8s.
template <class V> LISSOM_INLINE V pack_colors(V r, V g, V b, V a) {
  return V::make([&](std::size_t k) { return reg::pack_bytes({{r.at[k], g.at[k], b.at[k], a.at[k]}}); });
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
