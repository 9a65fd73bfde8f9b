// The pool's hot data: tweens as rows of arrays, grouped by curve and by kind of value.
#pragma once

#include <lissom/curve/any_curve.hpp>
#include <lissom/tween/detail/any_tween.hpp>
#include <lissom/tween/detail/weight.hpp>

#include "tween/row_kernels.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <vector>

namespace lissom::detail {

inline constexpr std::uint32_t none = ~std::uint32_t{0};

/// For a chunk whose rows each have their own curve.
struct OwnCurves {
  alignas(64) float coefficients[most_coefficients * block_size]{};
  AnyCurve curves[block_size];
  OwnCurves* next_free = nullptr;
};

/// Sets the coefficients of `rows` rows from this one on. Kernels run on whole groups of 32, so spare rows need sound
/// ones too.
void set_own_curve(OwnCurves& own, std::size_t row, CurveRef curve, std::size_t rows);

/// Up to a block of rows from one bucket. All chunks have one size, so that any bucket can reuse any of them.
struct Chunk {
  static constexpr std::size_t fixed_bytes = 2 * sizeof(double) + sizeof(void*) + sizeof(std::uint32_t) + 1;
  static constexpr std::size_t bytes = block_size * (fixed_bytes + 2 * sizeof(float));
  static constexpr std::size_t rows_for(std::size_t floats) {
    return bytes / (fixed_bytes + 2 * floats * sizeof(float)) / 16 * 16;
  }

  double *progress = nullptr, *speed = nullptr;
  float *from = nullptr, *to = nullptr;
  void** targets = nullptr;
  std::uint32_t* slots = nullptr;
  unsigned char* backward = nullptr;
  OwnCurves* own = nullptr;
  std::uint32_t count = 0, capacity = 0, backward_count = 0;
  std::uint32_t bucket = none;
  std::uint32_t previous = none; // In its bucket, or among the free chunks.
  float limit = 1;               // No row ends a play short of this progress.
  RowKind kind = RowKind::none;
  bool has_ended = false;                             // Any row, in this update.
  std::array<std::uint64_t, block_size / 64> ended{}; // A bit for each row that finished in this update.
  float sink[4]{};                                    // What rows without a target write to.
  alignas(64) std::byte storage[bytes];

  [[nodiscard]] TweenRows rows(const Chunk* next = nullptr) const {
    return {progress, speed, backward_count > 0 ? backward : nullptr,
            from,     to,    targets,
            count,    kind,  reinterpret_cast<const char*>((next != nullptr ? next : this)->storage)};
  }
  [[nodiscard]] void* target(std::uint32_t row) const { return targets[row] == sink ? nullptr : targets[row]; }
  [[nodiscard]] double t_of(std::size_t row) const {
    return math::abs(backward[row] - math::clamp(progress[row], 0.0, 1.0));
  }
  void set_backward(std::uint32_t row, bool is_backward) {
    backward_count += static_cast<std::uint32_t>(is_backward) - backward[row];
    backward[row] = is_backward;
  }
};

/// The rows that share a curve, or else a family and a mirror. Only its last chunk may be partly filled.
struct Bucket {
  enum class Curves : unsigned char { shared, own_coefficients, own_calls };

  AnyCurve curve;
  Curves curves = Curves::shared;
  RowKind kind = RowKind::none;
  bool needs_care = false; // A curve does not take a tween's t as it is, or does not start at 0.
  std::uint32_t last_chunk = none, next = none;

  void set_curve(CurveRef ref) {
    curve = AnyCurve(ref);
    needs_care = curves == Curves::own_calls || !time_map_of(curve).is_identity() || curve(0.F) != 0;
  }
};

/// True if the bucket holds this curve, which is of its family. It may miss a match: it compares bytes, to avoid a
/// branch.
inline bool surely_shares(const Bucket& bucket, CurveRef curve) {
  static constexpr auto sizes = []<class... C>(const FamilyList<C...>&) {
    return std::array<std::size_t, table_family + 1>{(std::is_empty_v<C> ? 0 : sizeof(C))..., 64};
  }(families);
  static constexpr std::uint64_t nothing[4] = {};
  const CurveRef held = bucket.curve.ref();
  const std::size_t size = sizes[curve.family];
  if (size > sizeof nothing) return false;
  const void* const objects[2][2] = {{nothing, nothing}, {held.object, curve.object}};
  std::uint64_t difference = (held.mirrors ^ curve.mirrors) | static_cast<unsigned>(bucket.curves);
  for (std::size_t offset = 0; offset < sizeof nothing; offset += 8) { // NOLINT(*-sizeof-expression): in bytes
    std::uint64_t words[2];
    for (std::size_t k = 0; k < 2; ++k)
      std::memcpy(words + k, static_cast<const char*>(objects[offset < size][k]) + offset, 8);
    difference |= words[0] ^ words[1];
  }
  return difference == 0;
}

/// A chunk's index and a row in it.
struct Place {
  std::uint32_t bits = none;

  Place() = default;
  Place(std::uint32_t chunk, std::uint32_t row) : bits(chunk << 8 | row) { static_assert(block_size == 1 << 8); }
  [[nodiscard]] std::uint32_t chunk() const { return bits >> 8; }
  [[nodiscard]] std::uint32_t row() const { return bits & 255; }
};

class RowStore {
public:
  explicit RowStore(std::pmr::memory_resource* memory);
  RowStore(const RowStore&) = delete;
  RowStore& operator=(const RowStore&) = delete;
  ~RowStore();

  void reserve(std::size_t rows, std::size_t floats);

  /// A new row with its curve, slot and target set. The caller sets the rest.
  Place add(CurveRef curve, RowKind kind, std::uint32_t slot, void* target) {
    std::uint32_t bucket = first_bucket(curve.family, curve.innermost(), kind);
    if (bucket == none || !surely_shares(buckets_[bucket], curve)) bucket = find_bucket(curve, kind);
    if (const std::uint32_t last = buckets_[bucket].last_chunk;
        last == none || chunks_[last]->count == chunks_[last]->capacity)
      open_chunk(bucket);
    const std::uint32_t index = buckets_[bucket].last_chunk;
    Chunk& chunk = *chunks_[index];
    const std::uint32_t row = chunk.count;
    if (chunk.own != nullptr) set_own_curve(*chunk.own, row, curve, row % 32 == 0 ? 32 : 1);
    if (row % row_group == 0) {
      std::fill_n(chunk.progress + row, row_group, 0.0);
      std::fill_n(chunk.speed + row, row_group, 0.0);
    }
    ++chunk.count;
    chunk.slots[row] = slot;
    chunk.targets[row] = target != nullptr ? target : chunk.sink;
    chunk.backward[row] = 0;
    return {index, row};
  }

  void clear();

  /// It stands still, and writes nowhere.
  void park(Place place) const;

  /// Fills the gap with the bucket's last row, and returns that row's slot; `none` if it was this one.
  std::uint32_t remove(Place place);

  /// Up to the last that has ever had rows. Free chunks count too, and have none.
  [[nodiscard]] std::size_t chunk_count() const { return chunks_used_; }
  [[nodiscard]] Chunk& chunk(std::size_t index) const { return *chunks_[index]; }
  [[nodiscard]] const Bucket& bucket_of(const Chunk& chunk) const { return buckets_[chunk.bucket]; }
  [[nodiscard]] const AnyCurve& curve_at(Place place) const;

  /// Eases the t of a chunk's rows in place, where they share a curve or a family.
  void ease(const Chunk& chunk, const CurveKernels& kernels, float* t) const;

private:
  static constexpr auto kind_count = static_cast<std::size_t>(RowKind::rotation);

  std::uint32_t find_bucket(CurveRef curve, RowKind kind);
  std::uint32_t find_own_bucket(CurveRef curve, RowKind kind);
  std::uint32_t& first_bucket(std::uint32_t family, Mirror mirror, RowKind kind) {
    return first_buckets_[(std::size_t{family} * 4 + static_cast<std::size_t>(mirror)) * kind_count +
                          static_cast<std::size_t>(kind) - 1];
  }
  std::uint32_t add_bucket(std::uint32_t& first, CurveRef curve, RowKind kind, Bucket::Curves curves);
  void open_chunk(std::uint32_t bucket);
  void close_chunk(Bucket& bucket);
  void add_free_chunk();
  void order_free_chunks();

  std::pmr::polymorphic_allocator<> memory_;
  std::pmr::vector<Chunk*> chunks_;
  std::pmr::vector<Bucket> buckets_;
  std::array<std::uint32_t, std::size_t{table_family + 1} * 4 * kind_count> first_buckets_{};
  std::size_t chunks_used_ = 0;
  std::uint32_t free_chunk_ = none;
  OwnCurves* free_curves_ = nullptr;
};

} // namespace lissom::detail
