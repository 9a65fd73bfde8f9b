// The pool's stages: its clocks, curves with parameters for each row, and the writes through its pointers.
#include "batch/kernels/stages.hpp"
#include "tween/row_kernels.hpp"

#include <cstring>

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// These stores wait on the cache, so the next block's rows are fetched meanwhile.
template <std::size_t Bytes> LISSOM_INLINE void copy_to_targets(const void* values, const TweenRows& rows) {
  void* const* targets = rows.targets;
  const char* upcoming = rows.upcoming;
  const std::size_t count = rows.count;
  const auto copy = [&](std::size_t row) {
    std::memcpy(targets[row], static_cast<const char*>(values) + row * Bytes, Bytes);
  };
  std::size_t row = 0;
  for (; row + 4 <= count; row += 4) {
    LISSOM_PREFETCH(upcoming + 32 * row);
    LISSOM_PREFETCH(upcoming + 32 * row + 64);
    copy(row);
    copy(row + 1);
    copy(row + 2);
    copy(row + 3);
  }
  for (; row < count; ++row) copy(row);
}

template <class C> LISSOM_KERNEL void ease_by_coefficients(const float* coefficients, float* t, std::size_t count) {
  if constexpr (HasParameters<C>) {
    constexpr std::size_t size = decltype(C{}.coefficients())::size;
    static_assert(size <= most_coefficients);
    for (std::size_t index = 0; index < count; index += Lanes<2>::width) {
      const FullVector<2> vector{index};
      Lanes<2> own[size];
      for (std::size_t k = 0; k < size; ++k) own[k] = vector.load(coefficients + k * block_size);
      vector.store(t, apply_formula<C>(math::clamp_unit(vector.load(t)), own, std::make_index_sequence<size>{}));
    }
  }
}

template <class... C> constexpr auto list_kernels(const FamilyList<C...>& /*list*/) {
  struct {
    void (*at[sizeof...(C)])(const float* coefficients, float* t, std::size_t count);
  } by_family{{ease_by_coefficients<C>...}};
  return by_family;
}

LISSOM_KERNEL void ease_each(CurveRef curve, const float* coefficients, float* t, std::size_t count) {
  static constexpr auto by_family = list_kernels(families);
  Scratch y;
  fold_block(curve.innermost(), t, y, count);
  by_family.at[curve.family](coefficients, y, count);
  unfold_block(curve.innermost(), t, y, t, count);
}

// The loops on doubles and bytes are left to the compiler to vectorize.

LISSOM_KERNEL unsigned advance_rows(const TweenRows& rows, double dt, float limit, float* __restrict t) {
  double* __restrict progress = rows.progress;
  const double* __restrict speed = rows.speed;
  const std::size_t count = (rows.count + row_group - 1) / row_group * row_group;
  for (std::size_t first = 0; first < count; first += row_group) {
    for (std::size_t row = 0; row < row_group; ++row) {
      progress[first + row] += dt * speed[first + row];
      t[first + row] = static_cast<float>(progress[first + row]);
    }
  }
  if (count % 32 != 0) std::memset(t + count, 0, row_group * sizeof(float));
  using Group = Lanes<row_group / reg::width>;
  unsigned reached = 0;
  for (std::size_t group = 0; group * row_group < count; ++group)
    if (math::any(Group::load(t + group * row_group) >= Group(limit))) reached |= 1U << group;
  return reached;
}

LISSOM_KERNEL void orient_rows(const TweenRows& rows, float* __restrict t) {
  const unsigned char* __restrict backward = rows.backward;
  const std::size_t count = rows.count;
  for (std::size_t row = 0; row < count; ++row) {
    const float turned = backward != nullptr ? static_cast<float>(backward[row]) : 0;
    t[row] = math::abs(turned - math::clamp(t[row], 0.F, 1.F));
  }
}

/// Packs colors in place.
LISSOM_INLINE void round_to_bytes(float* colors, std::size_t count) {
  for_each_vector<1>(count, [&](auto vector) {
    reg::Quads records = reg::load_records([&](std::size_t lane) { return colors + 4 * vector.element(lane); });
    reg::store(colors + vector.index, reg::pack_records(ready_for_bytes(records, from_byte_scale)));
  });
}

LISSOM_KERNEL void deliver_rows(const TweenRows& rows, const float* eased, bool stepped) {
  Scratch<4> values;
  const std::size_t floats = floats_in(rows.kind);
  const float* weights = rows.kind == RowKind::rotation ? eased : spread(eased, rows.count, floats, values);
  if (rows.kind == RowKind::rotation)
    slerp_all(rows.from, rows.to, weights, values, rows.count);
  else if (rows.kind == RowKind::angle)
    lerp_angles(rows.from, rows.to, weights, values, rows.count, Turning::angles);
  else if (stepped)
    lerp_steps(rows.from, rows.to, weights, values, rows.count * floats);
  else
    lerp_floats(rows.from, rows.to, weights, values, rows.count * floats);
  if (rows.kind == RowKind::rgba8) round_to_bytes(values, rows.count);
  switch (bytes_in(rows.kind) / 4) {
  case 1: return copy_to_targets<4>(values, rows);
  case 2: return copy_to_targets<8>(values, rows);
  case 3: return copy_to_targets<12>(values, rows);
  default: return copy_to_targets<16>(values, rows);
  }
}

} // namespace

constinit const RowKernels row_kernels = {advance_rows, orient_rows, ease_each, deliver_rows};

} // namespace lissom::detail::LISSOM_LEVEL_NAME
