#include "curve/table_owner.hpp"

#include <lissom/curve/detail/cells.hpp>

#include <algorithm>
#include <memory>

namespace lissom::detail {
namespace {

/// `starts` ends with one that is over 1.
std::vector<std::int32_t> cells_for(std::span<const float> starts) {
  constexpr std::int64_t cell_ticks = 1 << cell_bits;
  const auto tick_of = [starts](std::size_t piece) { return double{starts[piece]} * ticks_in_life; };
  std::vector<std::int32_t> cells(cell_count + 1, crowded_cell);
  std::size_t piece = 0;
  for (std::size_t cell = 0; cell <= cell_count; ++cell) {
    const auto first = static_cast<double>(cell << cell_bits);
    const double end = first + cell_ticks;
    while (tick_of(piece + 1) <= first) ++piece;
    const double carry_at = std::min(tick_of(piece + 1), end);
    const auto whole = static_cast<std::int64_t>(carry_at);
    const std::int64_t next = static_cast<std::int64_t>(piece + 1) * cell_ticks;
    const bool has_two_starts = carry_at < end && tick_of(piece + 2) < end;
    if (!has_two_starts && static_cast<double>(whole) == carry_at && next <= INT32_MAX)
      cells[cell] = static_cast<std::int32_t>(next - whole);
  }
  return cells;
}

} // namespace

TableOwner& TableOwner::make(const Table& layout, std::span<const Piece> pieces) {
  auto* owner = new TableOwner;
  Table& table = owner->table = layout;
  const std::size_t count = pieces.size() / static_cast<std::size_t>(table.channels);
  table.count = static_cast<int>(count);

  const std::size_t column_floats =
      count <= register_pieces ? static_cast<std::size_t>(table.rows()) * register_pieces : 0;
  constexpr std::size_t line_floats = 64 / sizeof(float);
  owner->storage_.resize(line_floats + pivot_count(count) + column_floats +
                         (count + 1) * static_cast<std::size_t>(table.stride()));
  // No row may straddle a cache line.
  void* start = owner->storage_.data();
  std::size_t room = owner->storage_.size() * sizeof(float);
  auto* pivots = static_cast<float*>(std::align(64, sizeof(float), start, room));
  float* columns = pivots + pivot_count(count);
  float* records = columns + column_floats;
  lay_out(table, pieces.data(), pivots, columns, records);
  table.pivots = pivots;
  table.columns = columns;
  table.records = records;
  table.owner = owner;
  owner->weight = count;
  return *owner;
}

SharedTable TableOwner::share(const Table& layout, std::span<const Piece> pieces, std::vector<Key> keys) {
  TableOwner& owner = make(layout, pieces);
  if (!keys.empty()) owner.weight = std::max(keys.size(), owner.weight / pieces_per_key);
  for (const Key& key : keys) {
    if (const Table* inner = table_of(key.curve.ref())) {
      owner.weight += inner->owner->weight;
      owner.nesting = std::max(owner.nesting, inner->owner->nesting + 1);
    }
  }
  owner.keys = std::move(keys);
  return SharedTable(owner.table);
}

SharedTable TableOwner::share_with_cells(const Table& layout, std::span<const Piece> pieces) {
  TableOwner& owner = make(layout, pieces);
  Table& table = owner.table;
  for (int piece = 0; piece < table.count; ++piece) owner.starts_.push_back(table.start_of(piece));
  if (table.channels == 1) {
    owner.starts_.push_back(1);
    owner.storage_[static_cast<std::size_t>(table.record_of(table.count) - owner.storage_.data())] = table.last;
  }
  // Kernels load whole registers of starts.
  owner.starts_.resize(std::max<std::size_t>(owner.starts_.size() + 1, register_pieces), 2);
  table.form = static_cast<unsigned char>(form_of(table));
  table.sums_to_last = table.count == 1 && sum_terms(table.records, table.terms, 1, 1.F) == table.last;
  owner.cells_ = cells_for(owner.starts_);
  table.starts = owner.starts_.data();
  table.cells = owner.cells_.data();
  return SharedTable(table);
}

std::uint32_t search_track(const Table& table, float t) {
  float start = 0;
  return static_cast<std::uint32_t>(t >= table.starts[table.count] ? table.count : search_pieces(table, t, start));
}

std::vector<Piece> pieces_of(const Table& table) {
  std::vector<Piece> pieces;
  for (int index = 0; index < table.count; ++index) {
    for (int channel = 0; channel < table.channels; ++channel) {
      Piece& piece = pieces.emplace_back(Piece{table.start_of(index)});
      for (int term = 0; term < table.terms; ++term)
        piece.terms[term] = table.record_of(index)[term * table.channels + channel];
    }
  }
  return pieces;
}

int terms_used(std::span<const Piece> pieces) {
  int terms = 1;
  for (const Piece& piece : pieces)
    for (int term = terms; term < most_terms; ++term)
      if (piece.terms[term] != 0) terms = term + 1;
  return terms;
}

SharedTable::SharedTable(const Table& table) {
  if (table.owner == nullptr) {
    *this = TableOwner::share(table, pieces_of(table));
  } else {
    table_ = &table.owner->table;
    retain();
  }
}

void SharedTable::retain() const { table_->owner->references.fetch_add(1, std::memory_order_relaxed); }

void SharedTable::release() const {
  if (table_->owner->references.fetch_sub(1, std::memory_order_acq_rel) == 1) delete table_->owner;
}

} // namespace lissom::detail
