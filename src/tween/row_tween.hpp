// A row as the Tween that it stands for, so that the pool needs no second copy of a tween's rules.
#pragma once

#include "tween/pool_state.hpp"

#include <array>
#include <cstring>

namespace lissom::detail {

/// Stands for one to four floats, so that the code exists once for all of them.
using FourFloats = std::array<float, 4>;

template <class T> class RowDriver final : public Driver {
public:
  RowDriver(const Tween<T>& row, RowKind kind, void* destination)
      : Driver(static_cast<std::uintptr_t>(kind), {destination, bytes_in(kind)}), tween(row) {}

  Playhead& playhead() override { return tween.playhead(); }

  void read(void* out) const override {
    const T value = tween.value();
    std::memcpy(out, &value, target.size);
  }

  void write() override {
    if (target.first != nullptr) read(target.first);
  }

  bool retarget(const void* to, bool smoothly) override {
    T end{};
    std::memcpy(static_cast<void*>(&end), to, target.size);
    smoothly ? tween.retarget_smoothly(end) : tween.retarget(end);
    return true;
  }

  Tween<T> tween;
};

/// Calls the visitor with a RowDriver that is a copy of the row.
template <class Visitor> void visit_row(const PoolState& state, std::uint32_t slot, const Visitor& visitor) {
  const Place place = state.slots[slot].place;
  const Chunk& chunk = state.rows.chunk(place.chunk());
  const std::size_t floats = floats_in(chunk.kind);
  const Playhead playhead = state.load_clock(slot);
  FourFloats from{};
  FourFloats to{};
  std::memcpy(from.data(), chunk.from + place.row() * floats, floats * sizeof(float));
  std::memcpy(to.data(), chunk.to + place.row() * floats, floats * sizeof(float));
  if (playhead.is_swapped()) from.swap(to);

  const auto as = [&]<class T>(const T& start, const T& end) {
    RowDriver<T> row({start, end, playhead, state.rows.curve_at(place)}, chunk.kind, chunk.target(place.row()));
    visitor(row);
  };
  const auto bytes = [](const FourFloats& color) {
    return Rgba8{from_byte_scale(color[0]), from_byte_scale(color[1]), from_byte_scale(color[2]),
                 from_byte_scale(color[3])};
  };
  if (chunk.kind == RowKind::rgba8) return as(bytes(from), bytes(to));
  if (chunk.kind == RowKind::angle) return as(Angle{from[0]}, Angle{to[0]});
  as(from, to);
}

} // namespace lissom::detail
