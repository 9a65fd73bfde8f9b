#include "value/byte_table.hpp"

#include <lissom/value/detail/color_table.hpp>

#include "curve/table_owner.hpp"

#include <algorithm>

namespace lissom::detail {
namespace {

constexpr std::size_t channels = 4;

/// Whether a piece ends on the same byte as the last color, with room for rounding.
bool meets(const Piece& piece, const Piece& end) {
  const float reached = sum_terms(piece.terms, most_terms, 1, 1 - piece.start);
  return math::floor(reached - 2e-4F) == math::floor(end.terms[0]) &&
         math::floor(reached + 2e-4F) == math::floor(end.terms[0]);
}

/// Whether a piece could leave the range of 32-bit integers, or a term that of floats, once it is scaled.
bool is_too_bright(const Piece& piece, double width) {
  double reach = 0;
  for (int term = most_terms - 1; term >= 0; --term) {
    if (math::abs(piece.terms[term]) > 1e36F) return true;
    reach = reach * width + math::abs(piece.terms[term]);
  }
  return reach > 8e6;
}

} // namespace

std::uint32_t bytes_at(const Table& colors, const Table* bytes, float t) {
  return bytes != nullptr ? bytes_at(*bytes, t) : std::bit_cast<std::uint32_t>(to_rgba8(color_at(colors, t)));
}

SharedTable byte_table_of(const Table& layout, std::vector<Piece> pieces) {
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Piece& piece = pieces[i];
    const float end = i + channels < pieces.size() ? pieces[i + channels].start : 1;
    if (is_too_bright(piece, end - piece.start)) return {};
    for (float& term : piece.terms) term *= from_unit_scale.scale;
    piece.terms[0] += from_unit_scale.bias;
  }
  // Bytes need no exact last color, so unless there is a hard edge at 1 they do without its piece. That leaves the
  // usual five stops with four pieces, which the quickest permutes can pick.
  const std::span last = std::span(pieces).last(channels);
  const std::span before = std::span(pieces).last(2 * channels).first(channels);
  if (std::ranges::equal(before, last, meets)) pieces.resize(pieces.size() - channels);
  return TableOwner::share_with_cells(layout, pieces);
}

} // namespace lissom::detail
