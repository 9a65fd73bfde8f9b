#pragma once

#include <lissom/curve/detail/table.hpp>
#include <lissom/curve/keyframes.hpp>

#include <atomic>
#include <span>
#include <vector>

namespace lissom::detail {

/// This many fitted pieces weigh as much as a key, so the limit on keys bounds the memory of nested keyframes too.
inline constexpr std::size_t pieces_per_key = 16;

/// The memory behind a SharedTable. The last reference deletes it.
class TableOwner {
public:
  /// `layout` gives terms, channels and all that lay_out does not work out.
  static SharedTable share(const Table& layout, std::span<const Piece> pieces, std::vector<Key> keys = {});
  /// For a track or a gradient, whose pieces start at 0. The table gets cells.
  static SharedTable share_with_cells(const Table& layout, std::span<const Piece> pieces);

  Table table;
  std::vector<Key> keys;  // What the table was made from, if it is Keyframes.
  std::size_t weight = 0; // Keys or pieces, with those of the curves inside.
  int nesting = 0;
  mutable std::atomic<std::size_t> references = 0;

private:
  TableOwner() = default;

  static TableOwner& make(const Table& layout, std::span<const Piece> pieces);

  std::vector<float> storage_;
  std::vector<float> starts_;
  std::vector<std::int32_t> cells_;
};

/// The pieces that a table was laid out from.
std::vector<Piece> pieces_of(const Table& table);

/// The terms that a table of these pieces needs.
int terms_used(std::span<const Piece> pieces);

inline const Table* table_of(CurveRef curve) {
  return curve.family == table_family ? static_cast<const Table*>(curve.object) : nullptr;
}

inline std::span<const Key> keys_of(const Table& table) {
  return table.owner != nullptr ? std::span<const Key>(table.owner->keys) : std::span<const Key>();
}

} // namespace lissom::detail
