#include "tween/row_store.hpp"

#include "curve/visit.hpp"
#include "tween/room.hpp"

#include <algorithm>
#include <utility>

namespace lissom::detail {
namespace {

constexpr std::size_t reserved_curves = 24;

/// A bucket costs a chunk. Past this many variants of one family, further ones share a bucket instead.
constexpr int most_variants = 16;
constexpr int most_tables = 64;

template <class... C> constexpr std::array<bool, table_family + 1> list_plain(const FamilyList<C...>& /*list*/) {
  return {std::is_empty_v<C>..., false};
}

template <class... C> constexpr std::array<bool, table_family + 1> list_parametric(const FamilyList<C...>& /*list*/) {
  return {HasParameters<C>..., false};
}

constexpr auto is_plain = list_plain(families);
constexpr auto has_parameters = list_parametric(families);

} // namespace

void set_own_curve(OwnCurves& own, std::size_t row, CurveRef curve, std::size_t rows) {
  own.curves[row] = AnyCurve(curve);
  if (!has_parameters[curve.family]) return;
  visit_family(curve, [&](const auto& family) {
    if constexpr (requires { family.coefficients(); }) {
      const auto coefficients =
          curve.innermost() == Mirror::in_out ? family.half_coefficients() : family.coefficients();
      for (std::size_t k = 0; k < coefficients.size; ++k)
        std::fill_n(own.coefficients + k * block_size + row, rows, static_cast<float>(coefficients.at[k]));
    }
  });
}

RowStore::RowStore(std::pmr::memory_resource* memory) : memory_(memory), chunks_(memory), buckets_(memory) {
  first_buckets_.fill(none);
}

RowStore::~RowStore() {
  for (Chunk* chunk : chunks_) {
    if (chunk->own != nullptr) memory_.delete_object(chunk->own);
    memory_.deallocate_object(chunk);
  }
  while (free_curves_ != nullptr) memory_.delete_object(std::exchange(free_curves_, free_curves_->next_free));
}

void RowStore::reserve(std::size_t rows, std::size_t floats) {
  const std::size_t chunks =
      rows / Chunk::rows_for(std::clamp<std::size_t>(floats, 1, 4)) + std::min(rows, reserved_curves);
  buckets_.reserve(reserved_curves);
  if (chunks <= chunks_.size()) return;
  while (chunks_.size() < chunks) add_free_chunk();
  order_free_chunks();
}

/// The lowest are used first, so that an update walks through memory in order.
void RowStore::order_free_chunks() {
  free_chunk_ = none;
  for (std::size_t index = chunks_.size(); index-- > 0;)
    if (chunks_[index]->count == 0)
      chunks_[index]->previous = std::exchange(free_chunk_, static_cast<std::uint32_t>(index));
}

void RowStore::add_free_chunk() {
  make_room(chunks_, chunks_.size() + 1);
  auto* chunk = new (memory_.allocate_object<Chunk>()) Chunk;
  chunk->previous = std::exchange(free_chunk_, static_cast<std::uint32_t>(chunks_.size()));
  chunks_.push_back(chunk);
}

std::uint32_t RowStore::add_bucket(std::uint32_t& first, CurveRef curve, RowKind kind, Bucket::Curves curves) {
  Bucket bucket{{}, curves, kind, false, none, first};
  bucket.set_curve(curve);
  buckets_.push_back(std::move(bucket));
  return first = static_cast<std::uint32_t>(buckets_.size() - 1);
}

std::uint32_t RowStore::find_bucket(CurveRef curve, RowKind kind) {
  std::uint32_t& first = first_bucket(curve.family, curve.innermost(), kind);
  std::uint32_t idle = none;
  int variants = 0;
  for (std::uint32_t index = first; index != none; index = buckets_[index].next) {
    const Bucket& bucket = buckets_[index];
    if (bucket.curves != Bucket::Curves::shared) continue;
    const CurveRef held = bucket.curve.ref();
    if (is_plain[curve.family] ? held.mirrors == curve.mirrors : same_curve(held, curve)) return index;
    if (bucket.last_chunk == none) idle = index;
    ++variants;
  }
  if (variants < (curve.family == table_family ? most_tables : most_variants))
    return add_bucket(first, curve, kind, Bucket::Curves::shared);
  if (idle == none) return find_own_bucket(curve, kind);
  buckets_[idle].set_curve(curve);
  return idle;
}

std::uint32_t RowStore::find_own_bucket(CurveRef curve, RowKind kind) {
  const auto curves = has_parameters[curve.family] && !curve.has_nested_mirrors() ? Bucket::Curves::own_coefficients
                                                                                  : Bucket::Curves::own_calls;
  std::uint32_t& first = first_bucket(curve.family, curve.innermost(), kind);
  for (std::uint32_t index = first; index != none; index = buckets_[index].next)
    if (buckets_[index].curves == curves) return index;
  return add_bucket(first, curve, kind, curves);
}

void RowStore::open_chunk(std::uint32_t bucket_index) {
  if (free_chunk_ == none) add_free_chunk();
  Bucket& bucket = buckets_[bucket_index];
  const bool has_own_curves = bucket.curves != Bucket::Curves::shared;
  if (has_own_curves && free_curves_ == nullptr) free_curves_ = memory_.new_object<OwnCurves>();
  const std::uint32_t index = std::exchange(free_chunk_, chunks_[free_chunk_]->previous);
  Chunk& chunk = *chunks_[index];
  chunk.previous = std::exchange(bucket.last_chunk, index);
  chunk.bucket = bucket_index;
  chunks_used_ = std::max<std::size_t>(chunks_used_, index + 1);
  chunk.kind = bucket.kind;
  chunk.limit = static_cast<float>(1 - shortfall - 4e-7);

  const std::size_t floats = floats_in(bucket.kind);
  const std::size_t rows = Chunk::rows_for(floats);
  chunk.capacity = static_cast<std::uint32_t>(rows);
  std::byte* free = chunk.storage;
  const auto carve = [&free]<class T>(T*& column, std::size_t count) {
    column = reinterpret_cast<T*>(free);
    free += count * sizeof(T);
  };
  carve(chunk.progress, rows);
  carve(chunk.speed, rows);
  carve(chunk.from, rows * floats);
  carve(chunk.to, rows * floats);
  carve(chunk.targets, rows);
  carve(chunk.slots, rows);
  carve(chunk.backward, rows);

  if (has_own_curves) chunk.own = std::exchange(free_curves_, free_curves_->next_free);
}

void RowStore::close_chunk(Bucket& bucket) {
  const std::uint32_t index = bucket.last_chunk;
  Chunk& chunk = *chunks_[index];
  bucket.last_chunk = std::exchange(chunk.previous, std::exchange(free_chunk_, index));
  if (chunk.own != nullptr) chunk.own->next_free = std::exchange(free_curves_, chunk.own);
  chunk.own = nullptr;
}

void RowStore::clear() {
  for (Bucket& bucket : buckets_) {
    while (bucket.last_chunk != none) {
      Chunk& chunk = *chunks_[bucket.last_chunk];
      if (chunk.own != nullptr) std::fill_n(chunk.own->curves, chunk.count, Linear{});
      chunk.count = chunk.backward_count = 0;
      close_chunk(bucket);
    }
  }
  order_free_chunks();
}

std::uint32_t RowStore::remove(Place place) {
  Chunk& chunk = *chunks_[place.chunk()];
  Bucket& bucket = buckets_[chunk.bucket];
  Chunk& source = *chunks_[bucket.last_chunk];
  const std::uint32_t row = place.row();
  const std::uint32_t last = --source.count;
  const bool moves = &source != &chunk || last != row;
  if (moves) {
    const std::size_t floats = floats_in(chunk.kind);
    for (std::size_t k = 0; k < floats; ++k) {
      chunk.from[row * floats + k] = source.from[last * floats + k];
      chunk.to[row * floats + k] = source.to[last * floats + k];
    }
    chunk.limit = std::min(chunk.limit, source.limit);
    chunk.progress[row] = source.progress[last];
    chunk.speed[row] = source.speed[last];
    chunk.targets[row] = source.target(last) != nullptr ? source.target(last) : chunk.sink;
    chunk.slots[row] = source.slots[last];
    chunk.set_backward(row, source.backward[last] != 0);
    if (chunk.own != nullptr) set_own_curve(*chunk.own, row, source.own->curves[last].ref(), 1);
  }
  source.set_backward(last, false);
  source.progress[last] = 0;
  source.speed[last] = 0;
  if (source.own != nullptr) source.own->curves[last] = Linear{}; // Lets go of a table.
  if (source.count == 0) close_chunk(bucket);
  return moves ? chunk.slots[row] : none;
}

void RowStore::park(Place place) const {
  Chunk& chunk = *chunks_[place.chunk()];
  chunk.progress[place.row()] = 0;
  chunk.speed[place.row()] = 0;
  chunk.targets[place.row()] = chunk.sink;
}

const AnyCurve& RowStore::curve_at(Place place) const {
  const Chunk& chunk = *chunks_[place.chunk()];
  return chunk.own != nullptr ? chunk.own->curves[place.row()] : buckets_[chunk.bucket].curve;
}

void RowStore::ease(const Chunk& chunk, const CurveKernels& kernels, float* t) const {
  const Bucket& bucket = buckets_[chunk.bucket];
  const CurveRef curve = bucket.curve.ref();
  if (bucket.curves == Bucket::Curves::shared)
    kernels.ease_with(curve, t, t, (chunk.count + row_group - 1) / row_group * row_group);
  else
    row_kernels_for(kernels).ease_each(curve, chunk.own->coefficients, t, std::size_t{chunk.count + 31} / 32 * 32);
}

} // namespace lissom::detail
